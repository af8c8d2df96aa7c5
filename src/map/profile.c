#include "map/profile.h"

#include "base/vec2.h"

#define SHARED_MARGIN 0.15 /* m between a vehicle and the edge of a lane that is used both ways */

void profile_measure(Profile *profile) {
    double across = 0;
    double left_kerb = INFINITY;
    double right_kerb = -INFINITY;
    profile->users = 0;
    array_each(lane, &profile->lanes) {
        if (!lane->raised) {
            left_kerb = lesser(left_kerb, across);
            right_kerb = across + lane->width;
        }
        lane->offset = across + lane->width / 2;
        across += lane->width;
        profile->users |= lane->flow == FLOW_NONE ? 0 : lane->users;
    }
    if (left_kerb > right_kerb) {
        left_kerb = 0;
        right_kerb = across;
    }
    double middle = (left_kerb + right_kerb) / 2;
    array_each(lane, &profile->lanes)
        lane->offset = middle - lane->offset;
    profile->half_width = right_kerb - middle;
    profile->left_edge = middle;
    profile->right_edge = across - middle;
}

double lane_track_width(const Lane *lane) {
    if (lane->flow != FLOW_BOTH)
        return lane->width;
    return clamp(lane->design.width + 2 * SHARED_MARGIN, lane->width / 2, lane->width);
}

double lane_track_offset(const Lane *lane, bool forward, bool left_hand) {
    double to_side = (lane->width - lane_track_width(lane)) / 2;
    return (forward ? lane->offset : -lane->offset) + (left_hand ? to_side : -to_side);
}

static unsigned mirrored_arrows(unsigned arrows) {
    return (arrows & ARROW_THROUGH) | (arrows & ARROW_LEFT ? ARROW_RIGHT : 0) | (arrows & ARROW_RIGHT ? ARROW_LEFT : 0);
}

void profile_mirror(Profile *profile) {
    Lane *lanes = profile->lanes.items;
    int count = profile->lanes.count;
    for (int i = 0; i < count / 2; i++) {
        Lane left = lanes[i];
        lanes[i] = lanes[count - 1 - i];
        lanes[count - 1 - i] = left;
    }
    for (int i = 0; i < count; i++) {
        lanes[i].arrows = mirrored_arrows(lanes[i].arrows);
        lanes[i].line = i + 1 < count ? lanes[i + 1].line : (LineStyle){0};
    }
    profile_measure(profile);
}

void profile_free(Profile *profile) {
    if (!profile)
        return;
    array_free(&profile->lanes);
    free(profile);
}

#include "map/ground.h"

#include "base/polygon.h"
#include "map/arm.h"
#include "map/kerb.h"

#define GROUND_STEP 1.0        /* m */
#define WIDEST_GROUND 12.0     /* m to either side */
#define OUTLINE_TOLERANCE 0.02 /* m */
#define LAYOUT_MARGIN 1.2      /* m beyond a turn's width in a rule's own layout, whose rings are wider than lanes */
#define APRON 1.3              /* m more on the inside of such a turn */
#define LANE_WIDE 1.2          /* m from which a strip that nobody drives on is kept for something else */
#define SIGHT_STEP 5.0         /* m */
#define OPEN_VERGE 1.5         /* m */

static bool can_be_driven_over(const Lane *lane) {
    return !lane->raised && (lane_is_driven(lane) || lane->width < LANE_WIDE);
}

/* From the road's frame. */
static Band seen_from(const Track *lane, Band band) {
    return band_moved(lane->forward ? band : band_reversed(band), -lane->aside);
}

static Band lane_ground(const Map *map, const Track *track) {
    const Profile *profile = map_road(map, track->owner)->profile;
    const Lane *left = &profile->lanes.items[track->lane];
    const Lane *right = left;
    while (left > profile->lanes.items && can_be_driven_over(left - 1))
        left--;
    while (right < &array_last(&profile->lanes) && can_be_driven_over(right + 1))
        right++;
    return seen_from(track, (Band){right->offset - right->width / 2, left->offset + left->width / 2});
}

static Vec2Array junction_outline(const Map *map, const Junction *junction) {
    Vec2Array outline = {0};
    for (int i = 0; i < junction->arms.count; i++) {
        const Arm *arm = &junction->arms.items[i];
        Path kerb = kerb_between(map, arm, &junction->arms.items[(i + 1) % junction->arms.count], NULL);
        if (kerb.length > 0)
            path_flatten(&kerb, 0, kerb.length, 0, OUTLINE_TOLERANCE, &outline);
        else
            array_push(&outline, arm_mouth(map, arm, map_road(map, arm->road)->profile->half_width).position);
        path_free(&kerb);
    }
    return outline;
}

/* Along the line square to the pose, as far as the outline. */
static Band span_within(const Vec2Array *outline, Pose pose) {
    Band span = {-WIDEST_GROUND, WIDEST_GROUND};
    Vec2 before = vec2_subtract(array_last(outline), pose.position);
    array_each(point, outline) {
        Vec2 here = vec2_subtract(*point, pose.position);
        double first = vec2_dot(pose.direction, before);
        double second = vec2_dot(pose.direction, here);
        if ((first > 0) != (second > 0)) {
            double offset = vec2_cross(pose.direction, vec2_lerp(before, here, first / (first - second)));
            span =
                offset > 0 ? (Band){span.low, lesser(span.high, offset)} : (Band){greater(span.low, offset), span.high};
        }
        before = here;
    }
    return span;
}

static Band layout_ground(const Map *map, const Track *turn) {
    Band ground = band_around(0, turn->width + 2 * LAYOUT_MARGIN);
    return band_hull(ground, band_moved(ground, map->left_hand ? -APRON : APRON));
}

/* A turn that strays from its junction's outline is paved by itself. */
static void survey_turn(const Map *map, Track *turn) {
    const Junction *junction = map_junction(map, turn->owner);
    Vec2Array outline =
        junction->own_layout || junction->arms.count < 2 ? (Vec2Array){0} : junction_outline(map, junction);
    int steps = 1 + (int)(turn->path.length / GROUND_STEP);
    for (int step = 0; step < steps; step++) {
        Pose pose = path_pose(&turn->path, turn->path.length * (step + 0.5) / steps, 0);
        Band ground = junction->own_layout ? layout_ground(map, turn) : band_around(0, turn->width);
        ground = band_hull(ground, body_band(map->bodies.items[turn->design], (Band){0, 0}, turn->bend));
        if (outline.count > 2 && ring_contains(outline.items, outline.count, pose.position))
            ground = band_hull(ground, span_within(&outline, pose));
        array_push(&turn->ground, ground);
    }
    array_free(&outline);
}

Band ground_beside(const Map *map, Track *track, double distance) {
    if (track->ground.count == 0 && track->retired)
        return band_around(0, track->width);
    if (track->ground.count == 0 && track->is_turn)
        survey_turn(map, track);
    else if (track->ground.count == 0)
        array_push(&track->ground, lane_ground(map, track));
    return track->ground
        .items[(int)clamp(distance / track->path.length * track->ground.count, 0, track->ground.count - 1)];
}

/* The two edges narrow the bearings that are in view, and the view ends where the road's middle leaves them. */
double ground_sight(const Map *map, const Track *lane, double distance, double furthest) {
    const Profile *profile = map_road(map, lane->owner)->profile;
    Band open = seen_from(lane, (Band){-profile->right_edge - OPEN_VERGE, profile->left_edge + OPEN_VERGE});
    Pose eye = path_pose(&lane->path, distance, 0);
    Band view = {-M_PI, M_PI};
    furthest = lesser(furthest, lane->path.length - distance);
    for (int step = 1; step * SIGHT_STEP < furthest; step++) {
        Pose pose = path_pose(&lane->path, distance + step * SIGHT_STEP, 0);
        const double offsets[] = {open.low, open.high, 0, -2 * lane->aside};
        double bearings[COUNT_OF(offsets)];
        for (int i = 0; i < COUNT_OF(offsets); i++)
            bearings[i] = vec2_turn(eye.direction, vec2_subtract(pose_beside(pose, offsets[i]).position, eye.position));
        view = (Band){greater(view.low, bearings[0]), lesser(view.high, bearings[1])};
        if (lesser(bearings[2], bearings[3]) < view.low || greater(bearings[2], bearings[3]) > view.high)
            return (step - 1) * SIGHT_STEP;
    }
    return furthest;
}

bool ground_has_solid_line(const Map *map, const Track *lane, Band band) {
    array_each(strip, &map_road(map, lane->owner)->profile->lanes) {
        Band line = seen_from(lane, band_around(strip->offset - strip->width / 2, 0));
        if (strip->line.width > 0 && strip->line.gap == 0 && band_covers(band_hull(band, (Band){0, 0}), line, 0))
            return true;
    }
    return false;
}

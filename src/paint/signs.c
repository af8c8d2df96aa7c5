#include "paint/signs.h"

#include "paint/looks.h"
#include "paint/markings.h"

#define KERB_TO_SIGN 1.0     /* m, to the middle of the first */
#define WIDEST_HALF_LANE 3.0 /* m */
#define SIGN_SPACING 1.2     /* m */

/* The signs of one arm. */
typedef struct {
    const Track *lane;  /* of the sign that is being placed */
    double distance;    /* along that lane */
    int count, to_left; /* of them all, and of those whose lanes are to the left of that one */
} Row;

/* `side` is 1 for the left of the road and -1 for its right, and `place` counts outwards from the kerb. */
static Pose row_pose(const Map *map, const Row *row, int side, double place, double scale) {
    const Track *lane = row->lane;
    const Profile *profile = map_road(map, lane->owner)->profile;
    double own_offset = (lane->forward ? 1 : -1) * profile->lanes.items[lane->lane].offset;
    double from_centre = profile->half_width + scale * (KERB_TO_SIGN + SIGN_SPACING * place);
    return path_pose(&lane->path, row->distance, side * from_centre - own_offset);
}

static bool row_is_in_the_way(const Map *map, const Row *row, int side) {
    Vec2 point = row_pose(map, row, side, row->count - 1, 1).position;
    IntArray near = {0};
    grid_collect(&map->track_grid, box_around(point, WIDEST_HALF_LANE), &near);
    bool in_the_way = false;
    for (int i = 0; i < near.count && !in_the_way; i++) {
        const Track *track = map->tracks.items[near.items[i]];
        Pose nearest = path_pose(&track->path, path_nearest(&track->path, point, 0, track->path.length), 0);
        in_the_way = track->levels[END] == row->lane->levels[END] &&
                     vec2_distance(nearest.position, point) < (track->width + SIGN_SPACING) / 2;
    }
    array_free(&near);
    return in_the_way;
}

bool sign_pose(Map *map, const Junction *junction, const EntryMark *mark, double scale, Pose *pose) {
    Track *lane = mark->lane;
    Row row = {lane, .distance = mark->sign && lane->levels[END] >= 0 ? entry_mark_distance(map, lane) : -1};
    if (row.distance < 0)
        return false;
    array_each(other, &junction->marks) {
        if (!other->sign || !lanes_run_together(other->lane, lane))
            continue;
        row.count++;
        row.to_left += other->lane->position < lane->position ||
                       (other->lane == lane && other != mark && (other < mark) != map->left_hand);
    }
    int side = map->left_hand ? 1 : -1;
    if (row_is_in_the_way(map, &row, side) && !row_is_in_the_way(map, &row, -side))
        side = -side;
    *pose = row_pose(map, &row, side, side > 0 ? row.count - 1 - row.to_left : row.to_left, scale);
    return true;
}

uint8_t sign_lamps(const Junction *junction, const EntryMark *mark) {
    const Track *lane = mark->lane;
    bool is_second = mark > junction->marks.items && mark[-1].lane == lane;
    static const Lamp LAMPS[] = {
        [ASPECT_OPEN] = LAMP_OPEN, [ASPECT_CLOSING] = LAMP_CLOSING, [ASPECT_CLOSED] = LAMP_CLOSED};
    unsigned lamps = 0;
    array_each(turn, &lane->next)
        lamps |= 1U << LAMPS[track_aspect(*turn, is_second ? (*turn)->early : 0)];
    return (uint8_t)lamps;
}

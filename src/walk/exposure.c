#include "walk/exposure.h"

#define SAMPLE_STEP 0.5   /* m */
#define CLEARANCE 0.35    /* m from a lane's edge to the middle of one who stands clear of it */
#define GRAZE 0.6         /* m within that */
#define WIDEST_REACH 4.0  /* m from a track's middle */
#define ALONGSIDE 0.85    /* the cosine of the angle within which a walk runs along a track, and not across it */
#define MARK_REACH 4.0    /* m from a road's end within which its painted crossing counts */
#define SIGNAL_REACH 12.0 /* m likewise, for its signals */
#define CORNER_ANGLE 0.7  /* rad through which a turn goes round a corner */

static bool is_marked_at(const Map *map, const Track *lane, bool at_its_end) {
    return map_road(map, lane->owner)->crossings[lane->forward == at_its_end ? END : START];
}

static bool is_marked(const Map *map, Crossed crossed) {
    const Track *track = crossed.track;
    bool is_at_start = crossed.distance < MARK_REACH;
    bool is_at_end = crossed.distance > track->path.length - MARK_REACH;
    if (track->is_turn)
        return (is_at_start && is_marked_at(map, turn_entry(track), true)) ||
               (is_at_end && is_marked_at(map, turn_exit(track), false));
    return (is_at_start && is_marked_at(map, track, false)) || (is_at_end && is_marked_at(map, track, true));
}

static bool heed_turn(const Track *turn, bool counts, Aspect *aspect) {
    if (turn->switched && counts && turn->aspect < *aspect)
        *aspect = turn->aspect;
    return turn->switched;
}

bool crossed_aspect(Crossed crossed, bool counts_turning, Aspect *aspect) {
    const Track *track = crossed.track;
    if (track->is_turn)
        return heed_turn(
            track, counts_turning || fabs(track->angle) < CORNER_ANGLE || crossed.distance < track->path.length / 2,
            aspect);
    bool is_switched = false;
    if (crossed.distance > track->path.length - SIGNAL_REACH)
        array_each(turn, &track->next)
            is_switched |= heed_turn(*turn, true, aspect);
    if (crossed.distance < SIGNAL_REACH)
        array_each(turn, &track->previous)
            is_switched |= heed_turn(*turn, counts_turning || fabs((*turn)->angle) < CORNER_ANGLE, aspect);
    return is_switched;
}

/* How far a point is from the ground that the track's everyday traffic takes; 0 or less when it is on it. */
static double distance_off(const Map *map, const Track *track, Vec2 point, double *distance, Vec2 *direction) {
    const Path *path = &track->path;
    *distance = path_nearest(path, point, 0, path->length);
    Pose pose = path_pose(path, *distance, 0);
    *direction = pose.direction;
    Vec2 relative = vec2_subtract(point, pose.position);
    double curvature = path->segments.items[path_segment_at(path, *distance)].curvature;
    double bend[2] = {greater(curvature, 0), greater(-curvature, 0)};
    Band band =
        band_hull(band_around(0, track->width), body_band(map->bodies.items[track->design], (Band){0, 0}, bend));
    double offset = vec2_cross(pose.direction, relative);
    double beyond_end = fabs(vec2_dot(pose.direction, relative)) - CLEARANCE;
    return greater(greater(band.low - offset, offset - band.high) - CLEARANCE, beyond_end > 0 ? beyond_end : -INFINITY);
}

/* The walk is from the pose, for so many metres. Returns the track's distance, or INFINITY unless it is crossed. One
 * that is only grazed, as at a tight corner or the door of a bus, is not. */
static double meet_track(const Map *map, const Track *track, Pose walk, double length, Exposure *exposure) {
    double first = INFINITY;
    double deepest = 0;
    double shared = 0;
    Place across = {INFINITY, 0};
    double along = 0;
    while (along < length + SAMPLE_STEP) {
        double distance;
        Vec2 direction;
        Vec2 point = vec2_advance(walk.position, walk.direction, lesser(along, length));
        double off = distance_off(map, track, point, &distance, &direction);
        if (off <= 0 && fabs(vec2_dot(direction, walk.direction)) > ALONGSIDE) {
            shared += off < -GRAZE ? SAMPLE_STEP : 0;
        } else if (off <= 0) {
            first = lesser(first, distance);
            deepest = greater(deepest, -off);
            across = (Place){lesser(across.from, along - SAMPLE_STEP), along + SAMPLE_STEP};
        }
        along += greater(off, SAMPLE_STEP);
    }
    exposure->shared = greater(exposure->shared, lesser(shared, length));
    if (deepest < GRAZE)
        return INFINITY;
    exposure->from = lesser(exposure->from, greater(across.from, 0));
    exposure->to = greater(exposure->to, lesser(across.to, length));
    return first;
}

Exposure exposure_along(const Map *map, Vec2 from, Vec2 to, int level, IntArray *near, CrossedArray *crossed) {
    Exposure exposure = {.from = INFINITY};
    Pose walk = {from, vec2_unit(vec2_subtract(to, from))};
    double length = vec2_distance(from, to);
    array_clear(near);
    if (length > 0)
        grid_collect(&map->track_grid, box_grow(box_between(from, to), WIDEST_REACH), near);
    grid_distinct(near);
    array_each(id, near) {
        Track *track = map->tracks.items[*id];
        if (track->retired || (track->levels[START] != level && track->levels[END] != level))
            continue;
        Crossed met = {track, meet_track(map, track, walk, length, &exposure)};
        if (isinf(met.distance))
            continue;
        Aspect aspect = ASPECT_CLOSED;
        exposure.speed_limit = greater(exposure.speed_limit, track->speed_limit);
        exposure.is_marked |= is_marked(map, met);
        exposure.is_signalled |= crossed_aspect(met, true, &aspect);
        if (crossed)
            array_push(crossed, met);
    }
    return exposure;
}

#include "map/kerb.h"

#include "map/arm.h"
#include "map/path_join.h"

#define NOSE_ANGLE 2.4  /* rad; a kerb that turns further goes round the nose of an island */
#define NOSE_RADIUS 2.5 /* m; a wider nose is blunt, so that it keeps out of the junction */

/* The arc that leaves a pose and just touches a ring from outside. */
typedef struct {
    double radius, sweep;
    Vec2 touch; /* the direction from the ring's centre to where they meet */
} Flare;

/* `side` is 1 for an arc to the left and -1 for one to the right. Its radius is 0 when there is no such arc. */
static Flare flare_to(const Disc *ring, Pose pose, double side) {
    Vec2 inwards = vec2_scale(vec2_left(pose.direction), side);
    Vec2 from_centre = vec2_subtract(pose.position, ring->centre);
    double beyond = vec2_dot(from_centre, from_centre) - square(ring->radius);
    double within = ring->radius - vec2_dot(inwards, from_centre);
    if (beyond <= 0 || within <= 0)
        return (Flare){0};
    double radius = beyond / (2 * within);
    Vec2 touch = vec2_unit(vec2_advance(from_centre, inwards, radius));
    double sweep = side * vec2_turn(inwards, touch);
    return sweep > 0 ? (Flare){radius, sweep, touch} : (Flare){0};
}

static double anticlockwise(Vec2 from, Vec2 to) {
    double turn = vec2_turn(from, to);
    return turn > 0 ? turn : turn + 2 * M_PI;
}

/* It fails where two arms are so close that their flares would cross. */
static bool join_round_ring(Path *path, Pose from, Pose to, const Disc *ring) {
    Flare first = flare_to(ring, from, -1);
    Flare last = flare_to(ring, pose_reversed(to), 1);
    double whole = anticlockwise(vec2_subtract(from.position, ring->centre), vec2_subtract(to.position, ring->centre));
    double along_ring = anticlockwise(first.touch, last.touch);
    if (first.radius == 0 || last.radius == 0 || along_ring > whole)
        return false;
    Pose pose = path_append(path, from, first.radius * first.sweep, -1 / first.radius);
    pose = path_append(path, pose, ring->radius * along_ring, 1 / ring->radius);
    path_append(path, pose, last.radius * last.sweep, -1 / last.radius);
    return true;
}

static bool is_wide_nose(Pose from, Pose to) {
    Vec2 chord = vec2_subtract(to.position, from.position);
    double width = lesser(vec2_cross(chord, from.direction), vec2_cross(to.direction, chord));
    return fabs(vec2_turn(from.direction, to.direction)) > NOSE_ANGLE && width > 2 * NOSE_RADIUS;
}

Path kerb_between(const Map *map, const Arm *arm, const Arm *next, const Disc *ring) {
    Pose from = pose_reversed(arm_mouth(map, arm, map_road(map, arm->road)->profile->half_width));
    Pose to = arm_mouth(map, next, -map_road(map, next->road)->profile->half_width);
    Vec2 chord = vec2_subtract(to.position, from.position);
    Path path = {0};
    if (ring && join_round_ring(&path, from, to, ring))
        return path;
    if (is_wide_nose(from, to))
        path_join_wide(&path, from, to, NOSE_RADIUS);
    else if (!path_join(&path, from, to))
        path_append(&path, (Pose){from.position, vec2_unit(chord)}, vec2_length(chord), 0);
    return path;
}

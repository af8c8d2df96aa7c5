#include "map/path_ease.h"

#include "map/path_join.h"

#define WINDOW_STEP 0.35 /* of the radius, by which the replaced stretch grows on each side */
#define SAME_RADIUS 0.9999
#define NO_LENGTH 1e-6 /* m */

enum { MOST_STEPS = 14, GREATEST_SKEW = 2, SAMPLES = 8 };

/* A stretch of the path and what could take its place. */
typedef struct {
    double from, to;
    Path bypass;
    double stray;
} Repair;

static double furthest_from(const Path *sampled, double from, double to, const Path *other, double other_from,
                            double other_to) {
    double furthest = 0;
    for (int i = 1; i < SAMPLES; i++) {
        Vec2 point = path_pose(sampled, from + (to - from) * i / SAMPLES, 0).position;
        furthest = greater(
            furthest,
            vec2_distance(point, path_pose(other, path_nearest(other, point, other_from, other_to), 0).position));
    }
    return furthest;
}

/* Takes `bypass`. One that turns a whole circle more or less than the stretch is no likeness of it. */
static void consider(const Path *path, double from, double to, Path bypass, Repair *best) {
    double stray = INFINITY;
    if (bypass.length > 0 &&
        fabs(path_total_turn(&bypass, 0, bypass.length) - path_total_turn(path, from, to)) < 1.5 * M_PI) {
        stray = furthest_from(&bypass, 0, bypass.length, path, from, to);
        if (stray < best->stray)
            stray = greater(stray, furthest_from(path, from, to, &bypass, 0, bypass.length));
    }
    path_free(stray < best->stray ? &best->bypass : &bypass);
    if (stray < best->stray)
        *best = (Repair){from, to, bypass, stray};
}

static Path bypass_between(Pose start, Pose end, double radius) {
    Path bypass = {0};
    if (path_join_radius(start, end) >= radius)
        path_join(&bypass, start, end);
    else
        path_join_wide(&bypass, start, end, radius);
    return bypass;
}

/* The direction at `free` that makes a single arc of the way between it and `fixed`. */
static Vec2 arc_direction(Vec2 free, Pose fixed) {
    Vec2 chord = vec2_unit(vec2_subtract(fixed.position, free));
    return vec2_subtract(vec2_scale(chord, 2 * vec2_dot(chord, fixed.direction)), fixed.direction);
}

static void try_stretch(const Path *path, double from, double to, double radius, Repair *best) {
    Pose start = path_pose(path, from, 0);
    Pose end = path_pose(path, to, 0);
    consider(path, from, to, bypass_between(start, end, radius), best);
    Vec2 chord = vec2_unit(vec2_subtract(end.position, start.position));
    bool starts_path = from == 0;
    bool ends_path = to == path->length;
    if (starts_path)
        start.direction = ends_path ? chord : arc_direction(start.position, end);
    if (ends_path)
        end.direction = starts_path ? chord : arc_direction(end.position, start);
    if (starts_path || ends_path)
        consider(path, from, to, bypass_between(start, end, radius), best);
}

static Repair find_repair(const Path *path, const Segment *tight, double radius) {
    Repair best = {.stray = INFINITY};
    for (int before = 0; before <= MOST_STEPS; before++)
        for (int after = before - GREATEST_SKEW; after <= before + GREATEST_SKEW; after += GREATEST_SKEW) {
            double from = greater(tight->distance - before * WINDOW_STEP * radius, 0);
            double to = lesser(tight->distance + tight->length + after * WINDOW_STEP * radius, path->length);
            if (after >= 0)
                try_stretch(path, from, to, radius, &best);
        }
    return best;
}

static void append_stretch(Path *path, const Path *source, double from, double to) {
    array_each(segment, &source->segments) {
        double start = greater(from, segment->distance);
        double length = lesser(to, segment->distance + segment->length) - start;
        if (length > 0)
            path_append(path, pose_advance(segment->start, start - segment->distance, segment->curvature), length,
                        segment->curvature);
    }
}

static void splice(Path *path, const Repair *repair) {
    Path mended = {0};
    append_stretch(&mended, path, 0, repair->from);
    append_stretch(&mended, &repair->bypass, 0, repair->bypass.length);
    append_stretch(&mended, path, repair->to, path->length);
    path_free(path);
    *path = mended;
}

void path_ease(Path *path, double radius) {
    for (int i = 0; i < path->segments.count; i++) {
        if (fabs(path->segments.items[i].curvature) * radius * SAME_RADIUS <= 1)
            continue;
        Repair repair = find_repair(path, &path->segments.items[i], radius);
        if (isinf(repair.stray))
            continue;
        splice(path, &repair);
        i = path_segment_at(path, repair.from + repair.bypass.length - NO_LENGTH);
        path_free(&repair.bypass);
    }
}

/* A line through the plane made of straights and circular arcs with no kink, so that length, tangent and offset are
 * exact and cheap. Distances are metres from its start, offsets are metres to its left, and curvature is positive to
 * the left. A zeroed path is empty. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 position;
    Vec2 direction; /* of unit length */
} Pose;

typedef struct {
    Pose start;
    double distance; /* of its start along the path */
    double length;
    double curvature;
} Segment;

typedef struct {
    ARRAY(Segment) segments;
    double length;
} Path;

static inline Pose pose_reversed(Pose pose) {
    return (Pose){pose.position, vec2_scale(pose.direction, -1)};
}

static inline Pose pose_beside(Pose pose, double offset) {
    return (Pose){vec2_advance(pose.position, vec2_left(pose.direction), offset), pose.direction};
}

/* Where a straight or an arc from `pose` leads. */
Pose pose_advance(Pose pose, double distance, double curvature);

/* Adds a segment at `start`, which is where the path ends so far, and returns its own end. */
Pose path_append(Path *path, Pose start, double length, double curvature);
void path_clear(Path *path);
void path_free(Path *path);

int path_segment_at(const Path *path, double distance);
/* Beyond either end, the end's segment carries on. */
Pose path_pose(const Path *path, double distance, double offset);
/* INFINITY for a straight path. */
double path_tightest_radius(const Path *path);
/* The angle through which it turns to the left, less that to the right. */
double path_total_turn(const Path *path, double from, double to);
/* The greatest curvature to the left, and then to the right. */
void path_bends(const Path *path, double from, double to, double bend[2]);
double path_greatest_curvature(const Path *path, double from, double to);
/* The distance along the path, between `from` and `to`, of the point nearest to `point`. */
double path_nearest(const Path *path, Vec2 point, double from, double to);
/* For two paths cut alike from one centre line: the distance on `other` that is level with `distance` on `path`. */
double path_abreast(const Path *path, double distance, const Path *other);
/* The same, where `other` has been reversed. */
double path_opposite(const Path *path, double distance, const Path *other);

/* The stretch between two distances, moved sideways. An offset past an arc's centre leaves a very tight arc there. */
Path path_parallel(const Path *path, double from, double to, double offset);
void path_reverse(Path *path);
/* Appends points that stay within `tolerance` of the path's parallel. */
void path_flatten(const Path *path, double from, double to, double offset, double tolerance, Vec2Array *points);
Box path_bounds(const Path *path, double from, double to);

/* Points and directions in space. x is east, y is north and z is up. */
#pragma once

#include "base/vec2.h"

typedef struct {
    double x, y, z;
} Vec3;

typedef struct {
    Vec3 low, high;
} Box3;

static inline Vec3 vec3_above(Vec2 point, double height) {
    return (Vec3){point.x, point.y, height};
}

/* Where it lies on the map. */
static inline Vec2 vec3_flat(Vec3 a) {
    return (Vec2){a.x, a.y};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* `from` plus `distance` times `direction`. */
static inline Vec3 vec3_advance(Vec3 from, Vec3 direction, double distance) {
    return vec3_add(from, vec3_scale(direction, distance));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_subtract(a, b));
}

static inline double vec3_distance_squared(Vec3 a, Vec3 b) {
    Vec3 offset = vec3_subtract(a, b);
    return vec3_dot(offset, offset);
}

/* Up when `a` has no length. */
static inline Vec3 vec3_unit(Vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : (Vec3){0, 0, 1};
}

/* Shortened to `most` if it is longer. */
static inline Vec3 vec3_limit(Vec3 a, double most) {
    double squared = vec3_dot(a, a);
    return squared > most * most ? vec3_scale(a, most / sqrt(squared)) : a;
}

static inline Box3 box3_empty(void) {
    return (Box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline Box3 box3_union(Box3 a, Box3 b) {
    return (Box3){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Box3 box3_include(Box3 box, Vec3 point) {
    return box3_union(box, (Box3){point, point});
}

static inline Box3 box3_grow(Box3 box, double margin) {
    Vec3 reach = {margin, margin, margin};
    return (Box3){vec3_subtract(box.low, reach), vec3_add(box.high, reach)};
}

static inline Box3 box3_around(Vec3 point, double reach) {
    return box3_grow((Box3){point, point}, reach);
}

/* With no branch, for the answer is hard to foretell. */
static inline bool box3_overlaps(Box3 a, Box3 b) {
    double x = lesser(b.high.x - a.low.x, a.high.x - b.low.x);
    double y = lesser(b.high.y - a.low.y, a.high.y - b.low.y);
    double z = lesser(b.high.z - a.low.z, a.high.z - b.low.z);
    return lesser(lesser(x, y), z) >= 0;
}

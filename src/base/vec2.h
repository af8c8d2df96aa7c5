/* Points, directions and boxes in the plane. x is east, y is north, and angles are anticlockwise from east. */
#pragma once

#include "base/array.h"

#include <math.h>
#include <stdbool.h>

#define DEGREE (M_PI / 180)

typedef struct {
    double x, y;
} Vec2;

typedef ARRAY(Vec2) Vec2Array;

typedef struct {
    Vec2 low, high;
} Box;

/* Unlike fmin and fmax these are one instruction, and give `b` when either is NaN. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline int at_most(int count, int most) {
    return count < most ? count : most;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double square(double value) {
    return value * value;
}

/* The same angle between -pi and pi. */
static inline double angle_wrap(double angle) {
    return fabs(angle) <= M_PI ? angle : remainder(angle, 2 * M_PI);
}

static inline bool vec2_equal(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool vec2_is_finite(Vec2 a) {
    return isfinite(a.x) && isfinite(a.y);
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, double factor) {
    return (Vec2){a.x * factor, a.y * factor};
}

/* `from` plus `distance` times `direction`. */
static inline Vec2 vec2_advance(Vec2 from, Vec2 direction, double distance) {
    return (Vec2){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double share) {
    return vec2_advance(a, vec2_subtract(b, a), share);
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` points to the left of `a`. */
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 a) {
    return sqrt(vec2_dot(a, a));
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_subtract(a, b));
}

/* East when `a` has no length. */
static inline Vec2 vec2_unit(Vec2 a) {
    double length = vec2_length(a);
    return length > 0 ? vec2_scale(a, 1 / length) : (Vec2){1, 0};
}

/* A quarter turn anticlockwise. */
static inline Vec2 vec2_left(Vec2 a) {
    return (Vec2){-a.y, a.x};
}

static inline Vec2 vec2_from_angle(double angle) {
    return (Vec2){cos(angle), sin(angle)};
}

static inline double vec2_angle(Vec2 a) {
    return atan2(a.y, a.x);
}

/* The anticlockwise turn from direction `a` to direction `b`, between -pi and pi. */
static inline double vec2_turn(Vec2 a, Vec2 b) {
    return atan2(vec2_cross(a, b), vec2_dot(a, b));
}

/* Turns `a` by the angle of the unit vector `rotation`. */
static inline Vec2 vec2_rotate(Vec2 a, Vec2 rotation) {
    return (Vec2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

static inline Box box_empty(void) {
    return (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline bool box_is_empty(Box box) {
    return box.low.x > box.high.x;
}

static inline Box box_union(Box a, Box b) {
    return (Box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Box box_include(Box box, Vec2 point) {
    return box_union(box, (Box){point, point});
}

static inline Box box_between(Vec2 a, Vec2 b) {
    return box_include((Box){a, a}, b);
}

/* They must overlap. */
static inline Box box_intersection(Box a, Box b) {
    return (Box){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                 {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
}

static inline Box box_grow(Box box, double margin) {
    return (Box){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline Box box_around(Vec2 point, double reach) {
    return box_grow((Box){point, point}, reach);
}

static inline Vec2 box_centre(Box box) {
    return vec2_lerp(box.low, box.high, 0.5);
}

static inline bool box_overlaps(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool box_contains(Box box, Vec2 point) {
    return box_overlaps(box, (Box){point, point});
}

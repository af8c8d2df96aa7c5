/* Rectangles at any angle. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 centre, direction;
    double half_length, half_width;
} Slab;

static inline Slab slab_between(Vec2 from, Vec2 to, double half_width) {
    return (Slab){vec2_lerp(from, to, 0.5), vec2_unit(vec2_subtract(to, from)), vec2_distance(from, to) / 2,
                  half_width};
}

static inline Slab slab_grow(Slab slab, double margin) {
    return (Slab){slab.centre, slab.direction, slab.half_length + margin, slab.half_width + margin};
}

/* From 0 to 3, not in order round it. */
static inline Vec2 slab_corner(const Slab *slab, int corner) {
    Vec2 arm = {corner & 1 ? slab->half_length : -slab->half_length, corner & 2 ? slab->half_width : -slab->half_width};
    return vec2_add(slab->centre, vec2_rotate(arm, slab->direction));
}

/* How far it extends from its centre along a unit vector. */
static inline double slab_reach(const Slab *slab, Vec2 axis) {
    return fabs(vec2_dot(axis, slab->direction)) * slab->half_length +
           fabs(vec2_cross(axis, slab->direction)) * slab->half_width;
}

static inline Box slab_bounds(const Slab *slab) {
    Vec2 size = {fabs(slab->direction.x), fabs(slab->direction.y)};
    Vec2 half = {size.x * slab->half_length + size.y * slab->half_width,
                 size.y * slab->half_length + size.x * slab->half_width};
    return (Box){vec2_subtract(slab->centre, half), vec2_add(slab->centre, half)};
}

/* By separating axes. It has no branches, for it runs millions of times while a map loads. */
static inline bool slabs_touch(const Slab *a, const Slab *b) {
    Vec2 apart = vec2_subtract(b->centre, a->centre);
    double along = fabs(vec2_dot(a->direction, b->direction));
    double across = fabs(vec2_cross(a->direction, b->direction));
    return (fabs(vec2_cross(a->direction, apart)) < a->half_width + across * b->half_length + along * b->half_width) &
           (fabs(vec2_cross(b->direction, apart)) < b->half_width + across * a->half_length + along * a->half_width) &
           (fabs(vec2_dot(a->direction, apart)) < a->half_length + along * b->half_length + across * b->half_width) &
           (fabs(vec2_dot(b->direction, apart)) < b->half_length + along * a->half_length + across * a->half_width);
}

/* In the slab's own frame: along it, and to its left. */
static inline Vec2 slab_local(const Slab *slab, Vec2 point) {
    Vec2 apart = vec2_subtract(point, slab->centre);
    return (Vec2){vec2_dot(slab->direction, apart), vec2_cross(slab->direction, apart)};
}

/* 0 inside. */
static inline double slab_distance(const Slab *slab, Vec2 point) {
    Vec2 local = slab_local(slab, point);
    return vec2_length(
        (Vec2){greater(fabs(local.x) - slab->half_length, 0), greater(fabs(local.y) - slab->half_width, 0)});
}

/* From the nearest of its sides, each carried on for ever; negative inside. */
static inline double slab_clearance(const Slab *slab, Vec2 point) {
    Vec2 local = slab_local(slab, point);
    return greater(fabs(local.x) - slab->half_length, fabs(local.y) - slab->half_width);
}

/* The direction in which that grows. */
static inline Vec2 slab_outwards(const Slab *slab, Vec2 point) {
    Vec2 local = slab_local(slab, point);
    if (fabs(local.x) - slab->half_length > fabs(local.y) - slab->half_width)
        return vec2_scale(slab->direction, copysign(1, local.x));
    return vec2_scale(vec2_left(slab->direction), copysign(1, local.y));
}

/* Towards its nearer side. */
static inline Vec2 slab_sideways(const Slab *slab, Vec2 point) {
    return vec2_scale(vec2_left(slab->direction), copysign(1, slab_local(slab, point).y));
}

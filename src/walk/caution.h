/* Drivers and walkers mind each other here. It is all worked out afresh in each step, from where bodies are. */
#pragma once

#include "traffic/obstacles.h"
#include "walk/walking.h"

#define BERTH 0.42 /* m from its middle that a walker keeps every vehicle */

/* After the drivers have decided: holds each short of walkers and their claims, and tells walkers of its shadow. */
void caution_drivers(Walking *walking);
/* Then tells them of whatever else stands or moves near. */
void caution_obstacles(Walking *walking);
/* And of the ground that trains, trams and boats are on, or soon will be. */
void caution_convoys(Walking *walking);
/* What a walker keeps its berth from: more of an obstacle that moves, and less of one that is parked. */
Slab caution_ground(const Obstacle *part);
/* For traffic_is_trodden. */
bool caution_is_trodden(void *context, const Slab *slab, int level, bool clears);

/* In the slab's own frame: along it, and to its left. */
static inline Vec2 slab_local(const Slab *slab, Vec2 point) {
    Vec2 apart = vec2_subtract(point, slab->centre);
    return (Vec2){vec2_dot(slab->direction, apart), vec2_cross(slab->direction, apart)};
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

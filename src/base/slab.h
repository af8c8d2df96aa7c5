/* Rectangles at any angle. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 centre, direction;
    double half_length, half_width;
} Slab;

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

/* Where the cells of a grid lie. Places in the grid are columns and rows from its top left corner. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 origin;       /* of the top left corner */
    Vec2 across, down; /* from one column to the next, and from one row */
} Affine;

/* Square cells, with north at the top. */
static inline Affine affine_upright(Vec2 top_left, double cell_size) {
    return (Affine){top_left, {cell_size, 0}, {0, -cell_size}};
}

static inline Vec2 affine_apply(const Affine *affine, Vec2 place) {
    return vec2_advance(vec2_advance(affine->origin, affine->across, place.x), affine->down, place.y);
}

static inline Vec2 affine_undo(const Affine *affine, Vec2 point) {
    Vec2 offset = vec2_subtract(point, affine->origin);
    double area = vec2_cross(affine->across, affine->down);
    return (Vec2){vec2_cross(offset, affine->down) / area, vec2_cross(affine->across, offset) / area};
}

static inline bool affine_is_sound(const Affine *affine) {
    return vec2_is_finite(affine->origin) && isnormal(vec2_cross(affine->across, affine->down));
}

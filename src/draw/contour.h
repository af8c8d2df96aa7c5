/* The first half of filling a polygon: its outline and holes become one anticlockwise ring, the contour, which visits
 * each hole along a bridge of no width. */
#pragma once

#include "draw/fill.h"

/* Only the 2,000 largest holes are kept. The caller frees the result. */
Vec2Array contour_join(const FillRing *rings, int ring_count);

/* Twice the triangle's area, positive when `point` is to the left of the line from `from` to `to`. */
static inline double contour_side(Vec2 from, Vec2 to, Vec2 point) {
    return vec2_cross(vec2_subtract(to, from), vec2_subtract(point, from));
}

/* The triangle is anticlockwise, and includes its edges. */
static inline bool contour_triangle_contains(Vec2 first, Vec2 second, Vec2 third, Vec2 point) {
    return contour_side(first, second, point) >= 0 && contour_side(second, third, point) >= 0 &&
           contour_side(third, first, point) >= 0;
}

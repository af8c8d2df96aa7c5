/* Quadratic and cubic Bézier curves. `share` runs from 0 at the start of a curve to 1 at its end. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 start, control, end;
} Quadratic;

typedef struct {
    Vec2 start, first_control, second_control, end;
} Cubic;

/* No curve is flattened into more pieces than this, however fine the tolerance. */
enum { CURVE_MOST_PIECES = 4096 };

Vec2 quadratic_point(Quadratic curve, double share);
Vec2 cubic_point(Cubic curve, double share);

void quadratic_split(Quadratic curve, double share, Quadratic *before, Quadratic *after);
void cubic_split(Cubic curve, double share, Cubic *before, Cubic *after);

/* Both append a polyline that strays at most `tolerance` from the curve. They leave out the start if `points` already
 * ends there, so that curves chain. A curve with a coordinate that is not finite appends nothing. */
void quadratic_flatten(Quadratic curve, double tolerance, Vec2Array *points);
void cubic_flatten(Cubic curve, double tolerance, Vec2Array *points);

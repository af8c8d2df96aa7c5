#include "base/curve.h"

#include "base/polygon.h"

/* How much a step along a cubic shrinks when the piece that it cuts off is not flat enough. */
static const double STEP_SHRINK = 0.85;

void quadratic_split(Quadratic curve, double share, Quadratic *before, Quadratic *after) {
    Vec2 early = vec2_lerp(curve.start, curve.control, share);
    Vec2 late = vec2_lerp(curve.control, curve.end, share);
    Vec2 cut = vec2_lerp(early, late, share);
    *before = (Quadratic){curve.start, early, cut};
    *after = (Quadratic){cut, late, curve.end};
}

void cubic_split(Cubic curve, double share, Cubic *before, Cubic *after) {
    Quadratic between = {vec2_lerp(curve.start, curve.first_control, share),
                         vec2_lerp(curve.first_control, curve.second_control, share),
                         vec2_lerp(curve.second_control, curve.end, share)};
    Quadratic early;
    Quadratic late;
    quadratic_split(between, share, &early, &late);
    *before = (Cubic){curve.start, early.start, early.control, early.end};
    *after = (Cubic){late.start, late.control, late.end, curve.end};
}

Vec2 quadratic_point(Quadratic curve, double share) {
    double rest = 1 - share;
    Vec2 point = vec2_scale(curve.start, rest * rest);
    point = vec2_advance(point, curve.control, 2 * rest * share);
    return vec2_advance(point, curve.end, share * share);
}

Vec2 cubic_point(Cubic curve, double share) {
    return vec2_lerp(quadratic_point((Quadratic){curve.start, curve.first_control, curve.second_control}, share),
                     quadratic_point((Quadratic){curve.first_control, curve.second_control, curve.end}, share), share);
}

static void begin_at(Vec2Array *points, Vec2 start) {
    if (points->count == 0 || !vec2_equal(array_last(points), start))
        array_push(points, start);
}

void quadratic_flatten(Quadratic curve, double tolerance, Vec2Array *points) {
    Vec2 leaving = vec2_subtract(curve.control, curve.start);
    Vec2 bend = vec2_subtract(vec2_subtract(curve.end, curve.control), leaving);
    if (!vec2_is_finite(bend))
        return;

    /* The second derivative is constant, so each of n equal steps strays by |bend| / 4n². */
    int pieces = (int)clamp(ceil(sqrt(vec2_length(bend) / (4 * tolerance))), 1, CURVE_MOST_PIECES);
    double step = 1.0 / pieces;
    Vec2 difference = vec2_advance(vec2_scale(leaving, 2 * step), bend, step * step);
    Vec2 second_difference = vec2_scale(bend, 2 * step * step);
    Vec2 point = curve.start;
    begin_at(points, point);
    for (int piece = 1; piece < pieces; piece++) {
        point = vec2_add(point, difference);
        difference = vec2_add(difference, second_difference);
        array_push(points, point);
    }
    array_push(points, curve.end);
}

/* The two controls together never weigh more than three quarters, which bounds how far they pull the curve. */
static bool is_flat(Cubic curve, double tolerance) {
    double first = segment_distance(curve.start, curve.end, curve.first_control);
    double second = segment_distance(curve.start, curve.end, curve.second_control);
    return 0.75 * greater(first, second) <= tolerance;
}

/* The share over which a parabola with the curvature of the curve's start strays by the tolerance. */
static double share_by_curvature(Cubic curve, double tolerance) {
    Vec2 tangent = vec2_unit(vec2_subtract(curve.first_control, curve.start));
    double sideways = fabs(vec2_cross(tangent, vec2_subtract(curve.second_control, curve.start)));
    return lesser(2 * sqrt(tolerance / (3 * sideways)), 1);
}

/* Returns what remains after the first flat piece. Curvature misleads near inflections and cusps, hence the check. */
static Cubic skip_flat_piece(Cubic curve, double tolerance, double least_share) {
    double share = share_by_curvature(curve, tolerance);
    for (;;) {
        Cubic piece;
        Cubic rest;
        cubic_split(curve, greater(share, least_share), &piece, &rest);
        if (share <= least_share || is_flat(piece, tolerance))
            return rest;
        share *= STEP_SHRINK;
    }
}

void cubic_flatten(Cubic curve, double tolerance, Vec2Array *points) {
    if (!vec2_is_finite(cubic_point(curve, 0.5)))
        return;
    begin_at(points, curve.start);
    for (int pieces_left = CURVE_MOST_PIECES; pieces_left > 1 && !is_flat(curve, tolerance); pieces_left--) {
        curve = skip_flat_piece(curve, tolerance, 1.0 / pieces_left);
        array_push(points, curve.start);
    }
    array_push(points, curve.end);
}

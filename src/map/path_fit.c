#include "map/path_fit.h"

#include "map/path_ease.h"

#define SAME_PLACE 0.05    /* m */
#define SHARPEST 3.1       /* rad; a sharper corner is rounded as if it were this sharp, and then eased */
#define STRAIGHT_ON 1e-6   /* rad */
#define LEAST_TANGENT 1e-3 /* m */

static void drop_repeats(Vec2Array *points) {
    Vec2 last = array_last(points);
    int kept = 1;
    for (int i = 1; i < points->count - 1; i++) {
        Vec2 point = points->items[i];
        bool before_last = i == points->count - 2;
        if (vec2_distance(point, points->items[kept - 1]) > SAME_PLACE &&
            (!before_last || vec2_distance(point, last) > SAME_PLACE))
            points->items[kept++] = point;
    }
    while (kept > 1 && vec2_distance(points->items[kept - 1], last) <= SAME_PLACE)
        kept--;
    points->items[kept++] = last;
    points->count = kept;
}

static bool is_end(const Vec2Array *points, int index) {
    return index == 0 || index == points->count - 1;
}

static Vec2 side_after(const Vec2Array *points, int index) {
    return vec2_subtract(points->items[index + 1], points->items[index]);
}

static double turn_at(const Vec2Array *points, int index) {
    return is_end(points, index) ? 0 : vec2_turn(side_after(points, index - 1), side_after(points, index));
}

/* How much of each side an arc of radius 1 takes. */
static double appetite(const Vec2Array *points, int index) {
    return tan(lesser(fabs(turn_at(points, index)), SHARPEST) / 2);
}

/* The widest arc at a corner, if each side is shared so that the arcs at its two ends could be equally wide. */
static double tangent_length(const Vec2Array *points, int index, Rounding rounding) {
    double turn = fabs(turn_at(points, index));
    if (turn < STRAIGHT_ON)
        return 0;
    double own = appetite(points, index);
    double radius = greater(rounding.greatest_cut / (1 / cos(turn / 2) - 1), rounding.least_radius);
    radius = lesser(radius, vec2_length(side_after(points, index - 1)) / (own + appetite(points, index - 1)));
    radius = lesser(radius, vec2_length(side_after(points, index)) / (own + appetite(points, index + 1)));
    return radius * own;
}

static Path round_corners(const Vec2Array *points, Rounding rounding) {
    Path path = {0};
    double used = 0;
    for (int i = 0; i < points->count - 1; i++) {
        Vec2 side = side_after(points, i);
        Vec2 direction = vec2_unit(side);
        double tangent = tangent_length(points, i + 1, rounding);
        Pose start = {vec2_advance(points->items[i], direction, used), direction};
        Pose corner = path_append(&path, start, vec2_length(side) - used - tangent, 0);
        if (tangent > 0) {
            double turn = turn_at(points, i + 1);
            double curvature = tan(turn / 2) / greater(tangent, LEAST_TANGENT);
            path_append(&path, corner, turn / curvature, curvature);
        }
        used = tangent;
    }
    return path;
}

Path path_fit(const Vec2Array *points, Rounding rounding) {
    Vec2Array corners = {0};
    array_each(point, points)
        array_push(&corners, *point);
    Path path = {0};
    if (corners.count >= 2) {
        drop_repeats(&corners);
        path = round_corners(&corners, rounding);
    }
    path_ease(&path, rounding.least_radius);
    array_free(&corners);
    return path;
}

#include "map/path_join.h"

#define PARALLEL 1e-9       /* sine of the angle below which two lines never meet */
#define SAME_PLACE 1e-6     /* m */
#define LONGEST_DETOUR 1.75 /* a direct path's length over its chord; a half circle has 1.57 */
#define PLAIN_BONUS 1.4     /* one arc is preferred to two unless they are this much gentler */

enum { MOST_PIECES = 3 };

/* Up to three straights or arcs, one after another. */
typedef struct {
    bool found;
    double length[MOST_PIECES];
    double curvature[MOST_PIECES];
} Shape;

static double shape_length(const Shape *shape) {
    return shape->found ? shape->length[0] + shape->length[1] + shape->length[2] : INFINITY;
}

static double shape_radius(const Shape *shape) {
    double curvature = 0;
    for (int i = 0; i < MOST_PIECES; i++)
        curvature = greater(curvature, fabs(shape->curvature[i]));
    if (!shape->found)
        return 0;
    return curvature > 0 ? 1 / curvature : INFINITY;
}

static void append_shape(Path *path, Pose from, const Shape *shape) {
    for (int i = 0; i < MOST_PIECES; i++)
        from = path_append(path, from, shape->length[i], shape->curvature[i]);
}

Corner path_corner(Pose from, Pose to) {
    Corner corner = {.angle = vec2_turn(from.direction, to.direction)};
    double sine = vec2_cross(from.direction, to.direction);
    if (fabs(sine) < PARALLEL)
        return corner;
    Vec2 chord = vec2_subtract(to.position, from.position);
    corner.before = vec2_cross(chord, to.direction) / sine;
    corner.after = vec2_cross(from.direction, chord) / sine;
    return corner;
}

static Shape rounded_corner(Pose from, Pose to) {
    Corner corner = path_corner(from, to);
    double tangent = lesser(corner.before, corner.after);
    if (tangent < SAME_PLACE)
        return (Shape){0};
    double curvature = tan(corner.angle / 2) / tangent;
    return (Shape){.found = true,
                   .length = {corner.before - tangent, corner.angle / curvature, corner.after - tangent},
                   .curvature = {0, curvature, 0}};
}

/* Makes piece `index` the arc that leaves `from` and passes through `target`. */
static void aim_piece(Shape *shape, int index, Pose from, Vec2 target) {
    Vec2 chord = vec2_subtract(target, from.position);
    double span = greater(vec2_length(chord), SAME_PLACE);
    double half_turn = vec2_turn(from.direction, chord);
    bool straight = fabs(half_turn) < PARALLEL;
    shape->length[index] = straight ? span : span * half_turn / sin(half_turn);
    shape->curvature[index] = straight ? 0 : 2 * sin(half_turn) / span;
}

/* Two arcs whose tangents are equally long. */
static Shape biarc(Pose from, Pose to) {
    Vec2 chord = vec2_subtract(to.position, from.position);
    double along = vec2_dot(chord, vec2_add(from.direction, to.direction));
    double spread = 2 * (1 - vec2_dot(from.direction, to.direction));
    double span_squared = vec2_dot(chord, chord);
    double divisor = along + sqrt(square(along) + greater(spread, 0) * span_squared);
    if (divisor < SAME_PLACE)
        return (Shape){0};
    double tangent = span_squared / divisor;
    Vec2 joint = vec2_lerp(vec2_advance(from.position, from.direction, tangent),
                           vec2_advance(to.position, to.direction, -tangent), 0.5);
    Shape shape = {.found = true};
    aim_piece(&shape, 0, from, joint);
    aim_piece(&shape, 1, pose_advance(from, shape.length[0], shape.curvature[0]), to.position);
    shape.found = shape_length(&shape) < LONGEST_DETOUR * sqrt(span_squared);
    return shape;
}

static Shape gentlest(Pose from, Pose to) {
    Shape plain = rounded_corner(from, to);
    Shape doubled = biarc(from, to);
    return plain.found && shape_radius(&plain) * PLAIN_BONUS >= shape_radius(&doubled) ? plain : doubled;
}

double path_join_radius(Pose from, Pose to) {
    Shape shape = gentlest(from, to);
    return shape_radius(&shape);
}

bool path_join(Path *path, Pose from, Pose to) {
    Shape shape = gentlest(from, to);
    if (shape.found)
        append_shape(path, from, &shape);
    return shape.found;
}

/* The length of an arc that turns from one direction to another, always to `side`: 1 for left, -1 for right. */
static double arc_length(Vec2 from, Vec2 to, int side, double radius) {
    double turn = side * vec2_turn(from, to);
    return radius * (turn < -PARALLEL ? turn + 2 * M_PI : greater(turn, 0));
}

static Shape arc_straight_arc(Pose from, Pose to, int first_side, int last_side, double radius) {
    Vec2 between =
        vec2_subtract(pose_beside(to, last_side * radius).position, pose_beside(from, first_side * radius).position);
    double shift = (first_side - last_side) * radius;
    double straight_squared = vec2_dot(between, between) - square(shift);
    if (straight_squared < 0)
        return (Shape){0};
    double straight = sqrt(straight_squared);
    Vec2 direction = vec2_rotate(vec2_unit(between), vec2_unit((Vec2){straight, shift}));
    return (Shape){.found = true,
                   .length = {arc_length(from.direction, direction, first_side, radius), straight,
                              arc_length(direction, to.direction, last_side, radius)},
                   .curvature = {first_side / radius, 0, last_side / radius}};
}

static Shape three_arcs(Pose from, Pose to, int side, double radius) {
    Vec2 first = pose_beside(from, side * radius).position;
    Vec2 last = pose_beside(to, side * radius).position;
    Vec2 between = vec2_subtract(last, first);
    double height_squared = square(2 * radius) - vec2_dot(between, between) / 4;
    if (height_squared < 0)
        return (Shape){0};
    Vec2 middle = vec2_advance(vec2_lerp(first, last, 0.5), vec2_left(vec2_unit(between)), side * sqrt(height_squared));
    Vec2 entering = vec2_scale(vec2_left(vec2_subtract(middle, first)), side);
    Vec2 leaving = vec2_scale(vec2_left(vec2_subtract(middle, last)), side);
    return (Shape){.found = true,
                   .length = {arc_length(from.direction, entering, side, radius),
                              arc_length(entering, leaving, -side, radius),
                              arc_length(leaving, to.direction, side, radius)},
                   .curvature = {side / radius, -side / radius, side / radius}};
}

void path_join_wide(Path *path, Pose from, Pose to, double radius) {
    Shape shortest = {0};
    for (int side = -1; side <= 1; side += 2) {
        Shape candidates[] = {arc_straight_arc(from, to, side, side, radius),
                              arc_straight_arc(from, to, side, -side, radius), three_arcs(from, to, side, radius)};
        for (int i = 0; i < COUNT_OF(candidates); i++)
            if (shape_length(&candidates[i]) < shape_length(&shortest))
                shortest = candidates[i];
    }
    append_shape(path, from, &shortest);
}

#include "map/rig.h"

#define LAYING_STEP 0.25 /* m */
#define NO_MOVE 1e-9     /* m */

Body rig_outline(const Rig *rig) {
    Body outline = rig->unit;
    double axle = 0;
    array_each(trailer, &rig->trailers) {
        axle += trailer->drawbar - trailer->hitch;
        outline.back = greater(outline.back, axle + trailer->body.back);
        outline.width = greater(outline.width, trailer->body.width);
    }
    return outline;
}

static bool body_equal(Body a, Body b) {
    return body_contains(a, b) && body_contains(b, a);
}

bool rig_equal(const Rig *a, const Rig *b) {
    bool equal = body_equal(a->unit, b->unit) && a->wheelbase == b->wheelbase && a->least_radius == b->least_radius &&
                 a->trailers.count == b->trailers.count && a->runs_on == b->runs_on;
    for (int i = 0; equal && i < a->trailers.count; i++) {
        const Trailer *one = &a->trailers.items[i];
        const Trailer *other = &b->trailers.items[i];
        equal = body_equal(one->body, other->body) && one->hitch == other->hitch && one->drawbar == other->drawbar;
    }
    return equal;
}

void rig_straighten(const Rig *rig, Pose unit, Pose *trailers) {
    array_each(trailer, &rig->trailers) {
        unit.position = vec2_advance(unit.position, unit.direction, trailer->hitch - trailer->drawbar);
        *trailers++ = unit;
    }
}

/* The tractrix: while the hitch moves in a straight line, the tangent of half the trailer's angle to it decays. */
static Pose dragged(Pose axle, Vec2 hitch, double drawbar) {
    Vec2 move = vec2_subtract(hitch, vec2_advance(axle.position, axle.direction, drawbar));
    double distance = vec2_length(move);
    if (distance < NO_MOVE)
        return axle;
    Vec2 along = vec2_scale(move, 1 / distance);
    double cosine = vec2_dot(along, axle.direction);
    Vec2 half = {1 + cosine, vec2_cross(along, axle.direction) * exp(-distance / drawbar)};
    Vec2 direction = cosine > NO_MOVE - 1 ? vec2_unit(vec2_rotate(along, vec2_rotate(half, half))) : axle.direction;
    return (Pose){vec2_advance(hitch, direction, -drawbar), direction};
}

void rig_drag(const Rig *rig, Pose unit, Pose *trailers) {
    array_each(trailer, &rig->trailers) {
        unit = dragged(*trailers, vec2_advance(unit.position, unit.direction, trailer->hitch), trailer->drawbar);
        *trailers++ = unit;
    }
}

void rig_lay_along(const Rig *rig, const Path *path, double distance, Pose *trailers) {
    int steps = rig->trailers.count > 0 ? (int)(lesser(distance, 3 * rig_outline(rig).back) / LAYING_STEP) : 0;
    rig_straighten(rig, path_pose(path, distance - steps * LAYING_STEP, 0), trailers);
    while (steps-- > 0)
        rig_drag(rig, path_pose(path, distance - steps * LAYING_STEP, 0), trailers);
}

#include "parking/manoeuvre.h"

#include "map/path_join.h"
#include "traffic/vehicle.h"

#define FORWARD_SPEED 2.5 /* m/s */
#define REVERSE_SPEED 1.5 /* m/s */
#define ACCELERATION 1.2  /* m/s2 */
#define BRAKING 1.5       /* m/s2 */
#define HELD_BRAKING 6.0  /* m/s2 */
#define GEAR_CHANGE 0.7   /* s */
#define SWEEP_STEP 0.25   /* m */
#define SHORTEST_ARC 1e-6 /* m */
#define CREEPING 0.15     /* m/s at which it covers the last centimetres */

void manoeuvre_clear(Manoeuvre *manoeuvre) {
    *manoeuvre = (Manoeuvre){.arcs = manoeuvre->arcs};
    array_clear(&manoeuvre->arcs);
}

void manoeuvre_free(Manoeuvre *manoeuvre) {
    array_free(&manoeuvre->arcs);
}

static Pose arc_end(const Arc *arc) {
    return pose_advance(arc->start, arc->length, arc->curvature);
}

Pose manoeuvre_add(Manoeuvre *manoeuvre, Pose start, double length, double curvature) {
    Arc arc = {start, length, curvature};
    if (fabs(length) > SHORTEST_ARC)
        array_push(&manoeuvre->arcs, arc);
    return arc_end(&arc);
}

void manoeuvre_add_path(Manoeuvre *manoeuvre, const Path *path, double from, double to) {
    int first = manoeuvre->arcs.count;
    array_each(segment, &path->segments) {
        double start = greater(segment->distance, lesser(from, to));
        double end = lesser(segment->distance + segment->length, greater(from, to));
        if (end > start)
            manoeuvre_add(manoeuvre, pose_advance(segment->start, start - segment->distance, segment->curvature),
                          end - start, segment->curvature);
    }
    if (to < from)
        manoeuvre_retrace(manoeuvre, first);
}

Pose manoeuvre_add_swing(Manoeuvre *manoeuvre, const Bay *bay, Pose from, double lock_radius) {
    double length = (bay_is_left_in_reverse(bay) ? -1 : 1) * fabs(bay->way.turn) * lock_radius;
    Pose pose = manoeuvre_add(manoeuvre, from, bay->way.lead, 0);
    return length == 0 ? pose : manoeuvre_add(manoeuvre, pose, length, bay->way.turn / length);
}

bool manoeuvre_add_join(Manoeuvre *manoeuvre, Pose from, Pose to, double radius, bool in_reverse) {
    Pose start = in_reverse ? to : from;
    Pose end = in_reverse ? from : to;
    Path path = {0};
    if (path_join_radius(start, end) < radius || !path_join(&path, start, end))
        return false;
    manoeuvre_add_path(manoeuvre, &path, in_reverse ? path.length : 0, in_reverse ? 0 : path.length);
    path_free(&path);
    return true;
}

bool manoeuvre_add_joining(Manoeuvre *manoeuvre, const Bay *bay, Pose from, const Track *lane, double radius) {
    Pose joint = path_pose(&lane->path, bay->way.joint, 0);
    return manoeuvre_add_join(manoeuvre, from, joint, radius, bay_is_left_in_reverse(bay));
}

void manoeuvre_retrace(Manoeuvre *manoeuvre, int first) {
    Arc *arcs = manoeuvre->arcs.items;
    for (int i = first; i < manoeuvre->arcs.count; i++)
        arcs[i] = (Arc){arc_end(&arcs[i]), -arcs[i].length, arcs[i].curvature};
    for (int low = first, high = manoeuvre->arcs.count - 1; low < high; low++, high--) {
        Arc swapped = arcs[low];
        arcs[low] = arcs[high];
        arcs[high] = swapped;
    }
}

void manoeuvre_sweep(const Manoeuvre *manoeuvre, Body body, double margin, SlabArray *slabs) {
    Body grown = {body.front + margin, body.back + margin, body.width + 2 * margin, 0};
    array_clear(slabs);
    array_each(arc, &manoeuvre->arcs) {
        int steps = 1 + (int)(fabs(arc->length) / SWEEP_STEP);
        for (int step = 0; step <= steps; step++)
            array_push(slabs, body_slab(grown, pose_advance(arc->start, arc->length * step / steps, arc->curvature)));
    }
}

static Band extent_along(const SlabArray *slabs, Vec2 axis) {
    Band extent = {INFINITY, -INFINITY};
    array_each(slab, slabs)
        extent = band_hull(extent, band_around(vec2_dot(axis, slab->centre), 2 * slab_reach(slab, axis)));
    return extent;
}

Slab slabs_enclose(const SlabArray *slabs, Vec2 direction) {
    Band along = extent_along(slabs, direction);
    Band across = extent_along(slabs, vec2_left(direction));
    Vec2 middle = {(along.low + along.high) / 2, (across.low + across.high) / 2};
    return (Slab){vec2_rotate(middle, direction), direction, (along.high - along.low) / 2,
                  (across.high - across.low) / 2};
}

static bool keeps_gear_after(const Manoeuvre *manoeuvre, int index) {
    const Arc *arcs = manoeuvre->arcs.items;
    return index + 1 < manoeuvre->arcs.count && (arcs[index].length < 0) == (arcs[index + 1].length < 0);
}

/* Moves on to the arc, in the same gear, on which `done` lies. */
static void find_arc(const Manoeuvre *manoeuvre, int *index, double *done) {
    while (*done > fabs(manoeuvre->arcs.items[*index].length) && keeps_gear_after(manoeuvre, *index))
        *done -= fabs(manoeuvre->arcs.items[(*index)++].length);
}

double manoeuvre_advance(Manoeuvre *manoeuvre, double last_speed, bool is_held) {
    if (manoeuvre->pause > 0) {
        manoeuvre->pause = greater(manoeuvre->pause - STEP_SECONDS, 0);
        return 0;
    }
    const Arc *arcs = manoeuvre->arcs.items;
    int last = manoeuvre->current;
    double left = fabs(arcs[last].length) - manoeuvre->done;
    while (keeps_gear_after(manoeuvre, last))
        left += fabs(arcs[++last].length);
    bool is_last_run = last == manoeuvre->arcs.count - 1;
    double end_speed = is_last_run && arcs[last].length > 0 ? last_speed : 0;
    double before = manoeuvre->speed;
    double stoppable = sqrt(square(end_speed) + 2 * BRAKING * greater(left - before * STEP_SECONDS, 0));
    double wanted = clamp(stoppable, CREEPING, arcs[last].length < 0 ? REVERSE_SPEED : FORWARD_SPEED);
    manoeuvre->speed = clamp(is_held ? 0 : wanted, greater(before - HELD_BRAKING * STEP_SECONDS, 0),
                             before + ACCELERATION * STEP_SECONDS);
    double distance = (before + manoeuvre->speed) / 2 * STEP_SECONDS;
    if (distance < left || end_speed > 0) {
        manoeuvre->done += distance;
        find_arc(manoeuvre, &manoeuvre->current, &manoeuvre->done);
        return distance;
    }
    manoeuvre->speed = 0;
    manoeuvre->current = is_last_run ? last : last + 1;
    manoeuvre->done = is_last_run ? fabs(arcs[last].length) : 0;
    manoeuvre->pause = GEAR_CHANGE;
    return left;
}

Pose manoeuvre_pose(const Manoeuvre *manoeuvre, double ahead) {
    int index = manoeuvre->current;
    double done = manoeuvre->done + ahead;
    find_arc(manoeuvre, &index, &done);
    const Arc *arc = &manoeuvre->arcs.items[index];
    return pose_advance(arc->start, copysign(lesser(done, fabs(arc->length)), arc->length), arc->curvature);
}

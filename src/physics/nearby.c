#include "physics/nearby.h"

#include "physics/filing.h"
#include "physics/free_vehicles.h"

#define WIDEST_SWERVE 8.0 /* m from its track */

bool nearby_may_reach(const Vehicle *vehicle, Box box, double seconds, Box *around) {
    Body body = vehicle->traveller.body;
    double reach = greater(body.front, body.back) + body.width + vehicle->speed * seconds;
    if (!box_overlaps(box, box_grow(vehicle_track(vehicle)->bounds, reach + WIDEST_SWERVE)))
        return false;
    *around = box_around(vehicle_placement(vehicle).pose.position, reach);
    return box_overlaps(box, *around);
}

bool nearby_runs_into(const Rigid *mover, double seconds, double margin, const Rigid *other) {
    for (int i = 0; i < mover->pieces.count && mover->level == other->level; i++) {
        Slab slab = piece_slab(&mover->pieces.items[i]);
        double travel = piece_speed(&mover->pieces.items[i]) * seconds;
        slab.centre = vec2_advance(slab.centre, slab.direction, travel / 2);
        slab.half_length += fabs(travel) / 2 + margin;
        slab.half_width += margin;
        if (rigid_touches(other, &slab))
            return true;
    }
    return false;
}

void nearby_visit(const Physics *physics, Box box, double seconds, BodyVisitor *visit, void *context) {
    IntArray slots = filing_candidates(physics, box);
    array_each(slot, &slots) {
        const Rigid *rigid = ecs_at(physics->rigids, *slot);
        if (box_overlaps(box, box_grow(rigid_bounds(rigid), rigid_greatest_speed(rigid) * seconds)))
            visit(context, rigid);
    }
    array_free(&slots);
    ecs_each(Vehicle, vehicle, physics->traffic->vehicles) {
        Box around;
        if (vehicle->legs.count > 0 && nearby_may_reach(vehicle, box, seconds, &around)) {
            Piece pieces[MOST_BODIES];
            Rigid rigid = free_vehicle_rigid(physics, vehicle, pieces);
            visit(context, &rigid);
        }
    }
}

typedef struct {
    const Physics *physics;
    const Rigid *rigid;
    Wariness wariness;
    bool clear;
} Clearing;

static void visit_for_room(void *context, const Rigid *other) {
    Clearing *clearing = context;
    Wariness wariness = clearing->wariness;
    if (other->id != clearing->rigid->id && (wariness.minds_props || !physics_prop(clearing->physics, other->entity)) &&
        nearby_runs_into(other, wariness.seconds, wariness.margin, clearing->rigid))
        clearing->clear = false;
}

bool nearby_is_clear(const Physics *physics, const Rigid *rigid, Wariness wariness) {
    Clearing clearing = {physics, rigid, wariness, true};
    nearby_visit(physics, box_grow(rigid_bounds(rigid), wariness.margin), wariness.seconds, visit_for_room, &clearing);
    return clearing.clear;
}

typedef struct {
    const Physics *physics;
    bool props;
    Vec2 point;
    double distance;
    Entity entity;
} Picking;

static void visit_for_pick(void *context, const Rigid *rigid) {
    Picking *picking = context;
    if (ecs_has(picking->physics->props, rigid->entity) != picking->props)
        return;
    for (int i = 0; i < rigid->pieces.count; i++) {
        Slab slab = piece_slab(&rigid->pieces.items[i]);
        double distance = slab_distance(&slab, picking->point);
        if (distance <= picking->distance) {
            picking->distance = distance;
            picking->entity = rigid->entity;
        }
    }
}

Entity nearby_pick(const Physics *physics, Vec2 point, double reach, bool props) {
    Picking picking = {physics, props, point, reach, {0}};
    nearby_visit(physics, box_around(point, reach), 0, visit_for_pick, &picking);
    return picking.entity;
}

#include "physics/casting.h"

#include "physics/filing.h"
#include "physics/free_vehicles.h"
#include "physics/nearby.h"

#define TOUCH_SKIN 0.02 /* m by which traffic must cut into a body at rest to wake it */

static void cast_rigid(Physics *physics, const Rigid *rigid) {
    array_each(actor, &physics->bout.actors)
        if (actor->rigid.id == rigid->id)
            return;
    Actor actor = {.role = ACTOR_VEHICLE, .rigid = rigid_copy(rigid), .active = !rigid->resting};
    const Prop *prop = physics_prop(physics, rigid->entity);
    if (prop) {
        const PropKind *kind = &physics->prop_kinds.items[prop->kind];
        actor.role = ACTOR_PROP;
        actor.chassis.grip = kind->friction;
        actor.toppling = kind->toppling;
        actor.flattens = kind->flattens;
        actor.fallen = prop->fallen;
    } else {
        actor.chassis = physics_vehicle(physics, rigid->entity)->chassis;
    }
    array_push(&physics->bout.actors, actor);
}

static void cast_traffic(Physics *physics, const Vehicle *vehicle) {
    Box around;
    if (!nearby_may_reach(vehicle, physics->filing.extent, STEP_SECONDS, &around))
        return;
    grid_find(&physics->filing.grid, around, &physics->found);
    if (physics->found.count == 0)
        return;
    Piece pieces[MOST_BODIES];
    Rigid own = free_vehicle_rigid(physics, vehicle, pieces);
    bool needed = false;
    array_each(slot, &physics->found) {
        const Rigid *rigid = ecs_at(physics->rigids, *slot);
        if (rigid->resting ? nearby_runs_into(&own, STEP_SECONDS, -TOUCH_SKIN, rigid)
                           : box_overlaps(filing_room(&own), filing_room(rigid))) {
            cast_rigid(physics, rigid);
            needed = true;
        }
    }
    if (needed)
        array_push(&physics->bout.actors, (Actor){.role = ACTOR_TRAFFIC,
                                                  .rigid = rigid_copy(&own),
                                                  .chassis = free_vehicle_chassis(physics, vehicle)});
}

void casting_fill_bout(Physics *physics) {
    bout_clear(&physics->bout);
    filing_catch_up(physics);
    ecs_each(Rigid, rigid, physics->rigids) {
        if (rigid->resting)
            continue;
        cast_rigid(physics, rigid);
        grid_find(&physics->filing.grid, filing_room(rigid), &physics->found);
        array_each(slot, &physics->found)
            cast_rigid(physics, ecs_at(physics->rigids, *slot));
        ground_add_walls(&physics->ground, physics->traffic->map, filing_room(rigid), &physics->bout.walls);
    }
    if (!box_is_empty(physics->filing.extent))
        ecs_each(Vehicle, vehicle, physics->traffic->vehicles)
            cast_traffic(physics, vehicle);
}

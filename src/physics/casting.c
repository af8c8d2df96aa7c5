#include "physics/casting.h"

#include "physics/free_vehicles.h"
#include "physics/nearby.h"

#define GRID_CELL 32.0    /* m */
#define STRIKING_ROOM 0.5 /* m round a moving body, besides twice what it covers in a step */
#define TOUCH_SKIN 0.02   /* m by which traffic must cut into a body at rest to wake it */

static Box room_of(const Rigid *rigid) {
    double margin = rigid->resting ? 0 : STRIKING_ROOM + 2 * rigid_greatest_speed(rigid) * STEP_SECONDS;
    return box_grow(rigid_bounds(rigid), margin);
}

static void file_rigids(Physics *physics) {
    grid_free(&physics->grid);
    physics->grid = (Grid){.cell_size = GRID_CELL};
    physics->extent = box_empty();
    physics->filed = true;
    for (int slot = 0; slot < ecs_count(physics->rigids); slot++) {
        const Rigid *rigid = ecs_at(physics->rigids, slot);
        if (physics_is_flat(physics, rigid->entity))
            continue;
        grid_insert(&physics->grid, slot, room_of(rigid));
        physics->extent = box_union(physics->extent, room_of(rigid));
    }
}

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
    if (!nearby_may_reach(vehicle, physics->extent, STEP_SECONDS, &around))
        return;
    grid_find(&physics->grid, around, &physics->found);
    if (physics->found.count == 0)
        return;
    Piece pieces[MOST_BODIES];
    Rigid own = free_vehicle_rigid(physics, vehicle, pieces);
    bool needed = false;
    array_each(slot, &physics->found) {
        const Rigid *rigid = ecs_at(physics->rigids, *slot);
        if (rigid->resting ? nearby_runs_into(&own, STEP_SECONDS, -TOUCH_SKIN, rigid)
                           : box_overlaps(room_of(&own), room_of(rigid))) {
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
    if (!physics->filed)
        file_rigids(physics);
    ecs_each(Rigid, rigid, physics->rigids) {
        if (rigid->resting)
            continue;
        cast_rigid(physics, rigid);
        grid_find(&physics->grid, room_of(rigid), &physics->found);
        array_each(slot, &physics->found)
            cast_rigid(physics, ecs_at(physics->rigids, *slot));
        ground_add_walls(&physics->ground, physics->traffic->map, room_of(rigid), &physics->bout.walls);
    }
    if (!box_is_empty(physics->extent))
        ecs_each(Vehicle, vehicle, physics->traffic->vehicles)
            cast_traffic(physics, vehicle);
}

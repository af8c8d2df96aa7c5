#include "physics/physics.h"

#include "physics/filing.h"
#include "physics/step.h"
#include "traffic/obstacles.h"

static void release_vehicle(void *data) {
    FreeVehicle *vehicle = data;
    free(vehicle->pilot);
    guide_free(&vehicle->guide);
}

Physics *physics_create(Schedule *schedule, Traffic *traffic) {
    Physics *physics = NEW(Physics);
    physics->traffic = traffic;
    physics->rigids = ecs_register(traffic->ecs, &(ComponentDef){"rigid", sizeof(Rigid), rigid_release});
    physics->vehicles =
        ecs_register(traffic->ecs, &(ComponentDef){"free_vehicle", sizeof(FreeVehicle), release_vehicle});
    physics->props = ecs_register(traffic->ecs, &(ComponentDef){.name = "prop", .size = sizeof(Prop)});
    physics->berths = ecs_register(traffic->ecs, &(ComponentDef){.name = "berth", .size = sizeof(Berth)});
    physics->sleepers = ecs_register(traffic->ecs, &(ComponentDef){.name = "sleeper"});
    const System systems[] = {
        {"pilots", PHASE_CONTROL, true, physics, step_pilots},
        {"free bodies", PHASE_DECIDE, true, physics, step_bodies},
        {"crashes", PHASE_TIDY, true, physics, step_aftermath},
    };
    for (int i = 0; i < COUNT_OF(systems); i++)
        schedule_add(schedule, &systems[i]);
    return physics;
}

void physics_free(Physics *physics) {
    array_each(kind, &physics->prop_kinds)
        free(kind->name);
    array_each(build, &physics->builds)
        free(build->pilot);
    array_free(&physics->prop_kinds);
    array_free(&physics->builds);
    array_free(&physics->scrapes);
    array_free(&physics->blows);
    array_free(&physics->found);
    array_free(&physics->listed);
    filing_free(&physics->filing);
    ground_free(&physics->ground);
    bout_free(&physics->bout);
    free(physics);
}

int physics_parts(const Physics *physics, Entity entity, Part parts[MOST_BODIES]) {
    const Vehicle *bound = traffic_vehicle(physics->traffic, entity);
    if (bound)
        return vehicle_parts(physics->traffic->map, bound, parts);
    const Rigid *rigid = physics_rigid(physics, entity);
    const FreeVehicle *vehicle = physics_vehicle(physics, entity);
    return rigid ? rigid_parts(rigid, vehicle ? vehicle->chassis.steer : 0, parts) : 0;
}

Build physics_build(const Physics *physics, int kind) {
    return kind < physics->builds.count ? physics->builds.items[kind] : (Build){.grip = USUAL_GRIP};
}

void physics_set_build(Physics *physics, int kind, const Build *build) {
    while (physics->builds.count <= kind)
        array_push(&physics->builds, (Build){.grip = USUAL_GRIP});
    Build *kept = &physics->builds.items[kind];
    free(kept->pilot);
    *kept = *build;
    kept->pilot = build->pilot ? memory_copy_text(build->pilot) : NULL;
}

void physics_note_move(Physics *physics, const Rigid *rigid) {
    filing_note_change(physics, rigid->entity);
    if (physics_is_flat(physics, rigid->entity)) {
        obstacles_remove(physics->traffic, rigid->entity);
        return;
    }
    const FreeVehicle *vehicle = physics_vehicle(physics, rigid->entity);
    bool is_lasting =
        rigid->resting && (!vehicle || vehicle->chassis.controls.hazards || ecs_has(physics->berths, rigid->entity));
    Obstacle parts[MOST_BODIES];
    for (int i = 0; i < rigid->pieces.count; i++) {
        const Piece *piece = &rigid->pieces.items[i];
        parts[i] = (Obstacle){.slab = piece_slab(piece),
                              .level = rigid->level,
                              .velocity = piece->motion.velocity,
                              .is_lasting = is_lasting};
    }
    obstacles_set(physics->traffic, rigid->entity, parts, rigid->pieces.count);
}

void physics_forget(Physics *physics, Entity entity) {
    filing_note_change(physics, entity);
    obstacles_remove(physics->traffic, entity);
    ecs_remove(physics->traffic->ecs, entity, physics->sleepers);
    ecs_remove(physics->traffic->ecs, entity, physics->rigids);
}

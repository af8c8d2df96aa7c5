#include "parking/parking.h"

#include "parking/excursion.h"
#include "parking/layout.h"
#include "parking/parkers.h"
#include "parking/stages.h"
#include "parking/turning.h"

#define LONGEST_HINDRANCE 60.0 /* s for which a parked car may hold a driver up */

enum { ROUND_STEPS = 20 };

static void release_bays(void *data) {
    array_free(&((RoadBays *)data)->bays);
}

static void release_parker(void *data) {
    manoeuvre_free(&((Parker *)data)->manoeuvre);
}

static void release_turner(void *data) {
    manoeuvre_free(&((Turner *)data)->manoeuvre);
}

void parking_meet_map(Parking *parking) {
    Map *map = parking->traffic->map;
    if (!parking->is_open || (parking->revision == map->revision && parking->areas == ecs_count(map->areas)))
        return;
    parking->revision = map->revision;
    parking->areas = ecs_count(map->areas);
    traffic_meet_map(parking->traffic);
    layout_refresh(parking);
    parkers_rehouse(parking);
}

/* Goes round those that stand, a few in each step, to find any that has been disturbed. */
static void do_rounds(Parking *parking) {
    const EntityArray *all = &parking->parkers->members.entities;
    for (int slot = (int)(parking->traffic->steps % ROUND_STEPS); slot < all->count; slot += ROUND_STEPS)
        if (!ecs_has(parking->physics->sleepers, all->items[slot]) &&
            parking_parker(parking, all->items[slot])->stage == PARKER_STANDING)
            ecs_add(parking->traffic->ecs, all->items[slot], parking->astir, NULL);
}

/* Spots leave room for the everyday bus, but a longer vehicle may swing further. */
static void clear_the_way(Parking *parking) {
    array_clear(&parking->listed);
    ecs_each(Vehicle, vehicle, parking->traffic->vehicles)
        if (vehicle->standing > LONGEST_HINDRANCE && vehicle->wait.reason == WAIT_OBSTACLE)
            array_push(&parking->listed, vehicle->wait.other);
    array_each(entity, &parking->listed) {
        Parker *parker = parking_parker(parking, *entity);
        if (!parker || !ecs_has(parking->physics->sleepers, *entity) || !bay_at(parking, parker->bay))
            continue;
        BayRef ref = parker->bay;
        if (parker_tow_off_road(parking, parker))
            parkers_close_bay(parking, ref);
    }
}

static void each_astir(Parking *parking, void (*visit)(Parking *parking, Parker *parker)) {
    array_clear(&parking->listed);
    array_each(entity, &parking->astir->members.entities)
        array_push(&parking->listed, *entity);
    array_each(entity, &parking->listed)
        visit(parking, parking_parker(parking, *entity));
}

static void think(void *context) {
    Parking *parking = context;
    parking_meet_map(parking);
    turning_think(parking);
    do_rounds(parking);
    if (parking->is_open && parking->traffic->steps % ROUND_STEPS == 0)
        clear_the_way(parking);
    if (ecs_count(parking->astir) == 0)
        return;
    parking->habits = parking->rules.habits(parking->rules.context);
    each_astir(parking, stage_think);
}

/* A goal is only a gate to one that is to park. */
static void forget_endings(void *context) {
    const Parking *parking = context;
    array_each(entity, &parking->astir->members.entities) {
        Vehicle *vehicle = traffic_vehicle(parking->traffic, *entity);
        if (vehicle && vehicle->ending && !parking_parker(parking, *entity)->goes_away)
            vehicle->ending = false;
    }
}

static void hold_places(void *context) {
    Parking *parking = context;
    turning_hold(parking);
    array_each(entity, &parking->astir->members.entities) {
        Vehicle *vehicle = traffic_vehicle(parking->traffic, *entity);
        if (vehicle && vehicle->excursion.is_on)
            excursion_hold_place(vehicle);
    }
}

static void move(void *context) {
    turning_move(context);
    each_astir(context, stage_move);
}

Parking *parking_create(Schedule *schedule, Physics *physics) {
    Parking *parking = NEW(Parking);
    Ecs *ecs = schedule->ecs;
    *parking = (Parking){.physics = physics, .traffic = physics->traffic, .revision = -1};
    parking->bays = ecs_register(ecs, &(ComponentDef){"bays", sizeof(RoadBays), release_bays});
    parking->parkers = ecs_register(ecs, &(ComponentDef){"parker", sizeof(Parker), release_parker});
    parking->turners = ecs_register(ecs, &(ComponentDef){"turner", sizeof(Turner), release_turner});
    parking->astir = ecs_register(ecs, &(ComponentDef){.name = "astir"});
    physics->traffic->map->bays = parking->bays;
    const System systems[] = {
        {"parkers", PHASE_CONTROL, true, parking, think},
        {"parkers' goals", PHASE_CLAIM, true, parking, forget_endings},
        {"parkers' places", PHASE_DECIDE, true, parking, hold_places},
        {"manoeuvres", PHASE_MOVE, true, parking, move},
    };
    for (int i = 0; i < COUNT_OF(systems); i++)
        schedule_add(schedule, &systems[i]);
    return parking;
}

void parking_free(Parking *parking) {
    array_free(&parking->cramped);
    array_free(&parking->listed);
    array_free(&parking->near);
    array_free(&parking->reached);
    array_free(&parking->distances);
    array_free(&parking->heap);
    array_free(&parking->slabs);
    free(parking);
}

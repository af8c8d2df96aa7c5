#include "parking/clearance.h"

#include "traffic/holds.h"

#define SWEEP_MARGIN 0.04  /* m round the body, for what lies between the steps of a sweep */
#define RUN_ON 0.8         /* m beyond the end of a manoeuvre in which a car that rolls on could stop */
#define STOPPING_ROOM 0.35 /* m short of a claim */
#define COURTESY_ROOM 1.5  /* m */
#define COURTESY_TIME 1.0  /* s */
#define PASSING_NOTICE 80  /* m within which one that is out to pass must first be through */

/* A claim, as it is put to those on one track. */
typedef struct {
    Traffic *traffic;
    Entity asker;
    const Obstacle *claim;
    bool asks;
    const Track *track;
    Blockage blockage;
} Hearing;

static bool stands_on(const Traffic *traffic, const Vehicle *vehicle, const Obstacle *claim) {
    Part parts[MOST_BODIES];
    int count = vehicle_parts(traffic->map, vehicle, parts);
    for (int i = 0; i < count; i++) {
        Slab slab = body_slab(parts[i].body, parts[i].pose);
        if (parts[i].level == claim->level && slabs_touch(&slab, &claim->slab))
            return true;
    }
    return false;
}

static void ask_to_stop(const Hearing *hearing, Vehicle *vehicle, double line) {
    double now = traffic_time(hearing->traffic);
    bool is_asked = vehicle->courtesy.until > now && entity_equal(vehicle->courtesy.favoured, hearing->asker);
    bool is_spare = vehicle->courtesy.until <= now && vehicle_can_stop(vehicle, line, vehicle->manner.braking);
    if (is_asked || is_spare)
        vehicle->courtesy = (Courtesy){hearing->asker, line, now + COURTESY_TIME};
}

static bool agrees(const Hearing *hearing, Vehicle *vehicle, double base) {
    if (stands_on(hearing->traffic, vehicle, hearing->claim))
        return false;
    const Blockage *blockage = &hearing->blockage;
    double from = base + blockage->from;
    if (base + blockage->to < vehicle->odometer - vehicle_tail(vehicle))
        return true;
    if (vehicle_is_passing(vehicle) && from < vehicle->odometer + PASSING_NOTICE)
        return false;
    /* A rig may swing anywhere across its lane, and beyond. */
    bool swings = vehicle->traveller.rig && vehicle->courses.count > 0 &&
                  (hearing->track->is_turn || blockage->from < 2 * vehicle->traveller.body.front);
    if (!swings && blockage_side_gap(vehicle, &vehicle->shift, base, blockage) >= LEAST_SIDE_GAP)
        return true;
    double touch = from - vehicle->traveller.body.front;
    if (hearing->asks)
        ask_to_stop(hearing, vehicle, touch - COURTESY_ROOM);
    return vehicle_can_stop(vehicle, touch - STOPPING_ROOM, AMBER_BRAKING);
}

static bool traffic_agrees(Parking *parking, Entity asker, const Obstacle *claim, bool asks) {
    Traffic *traffic = parking->traffic;
    Hearing hearing = {.traffic = traffic, .asker = asker, .claim = claim, .asks = asks};
    bool all_agree = true;
    array_clear(&parking->near);
    obstacle_find_tracks(traffic->map, claim, &parking->near);
    array_each(id, &parking->near) {
        hearing.track = traffic->map->tracks.items[*id];
        const HolderArray *holders = &track_state(traffic, hearing.track)->holders;
        if (holders->count == 0)
            continue;
        bool matters = obstacle_measure(hearing.track, claim, &hearing.blockage);
        array_each(holder, holders) {
            Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
            if (!entity_equal(holder->vehicle, asker))
                all_agree &= matters && !holder->is_guest ? agrees(&hearing, vehicle, holder->base)
                                                          : !stands_on(traffic, vehicle, claim);
        }
    }
    return all_agree;
}

static bool is_about_to_be_moved(const Parking *parking, Entity entity) {
    const Parker *parker = parking_parker(parking, entity);
    return parker && entity_is_none(parker->bay.road) && !ecs_has(parking->astir, entity) &&
           ecs_has(parking->physics->sleepers, entity);
}

/* The slabs lie within the claim. */
static GroundState state_of_ground(const Parking *parking, Entity asker, const Obstacle *claim,
                                   const SlabArray *slabs) {
    const Component *obstructions = parking->traffic->obstructions;
    GroundState state = GROUND_CLEAR;
    for (int slot = 0; slot < ecs_count(obstructions); slot++) {
        Entity entity = obstructions->members.entities.items[slot];
        const Obstruction *obstruction = ecs_at(obstructions, slot);
        array_each(part, &obstruction->parts) {
            if (part->level != claim->level || !slabs_touch(&part->slab, &claim->slab) || entity_equal(entity, asker) ||
                is_about_to_be_moved(parking, entity))
                continue;
            if (!part->is_lasting)
                state = GROUND_BUSY;
            array_each(slab, slabs)
                if (part->is_lasting && slabs_touch(slab, &part->slab))
                    return GROUND_BLOCKED;
        }
    }
    return state;
}

GroundState clearance_of_manoeuvre(Parking *parking, const Request *request, Obstacle *claim) {
    const Vehicle *vehicle = request->vehicle;
    SlabArray *slabs = &parking->slabs;
    manoeuvre_sweep(request->manoeuvre, vehicle->traveller.body, SWEEP_MARGIN, slabs);
    if (request->rolls_on && array_last(&request->manoeuvre->arcs).length > 0) {
        Slab beyond = array_last(slabs);
        beyond.centre = vec2_advance(beyond.centre, beyond.direction, RUN_ON);
        array_push(slabs, beyond);
    }
    *claim = (Obstacle){.slab = slabs_enclose(slabs, request->direction), .level = request->level, .is_claim = true};
    if (!traffic_agrees(parking, vehicle->entity, claim, request->asks) ||
        traffic_is_trodden(parking->traffic, &slabs->items[0], request->level))
        return GROUND_BUSY;
    return state_of_ground(parking, vehicle->entity, claim, slabs);
}

bool clearance_of_bay(Parking *parking, BayRef ref, Entity ignored) {
    const Track *lane = bay_lane(parking, ref);
    if (!lane)
        return false;
    Obstacle car = {.slab = body_slab(parking->design.body, bay_at(parking, ref)->axle), .level = lane->levels[START]};
    return traffic_agrees(parking, ignored, &car, false) &&
           state_of_ground(parking, ignored, &car, &(SlabArray){&car.slab, 1, 1}) == GROUND_CLEAR;
}

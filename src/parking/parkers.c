#include "parking/parkers.h"

#include "parking/search.h"
#include "physics/berths.h"
#include "traffic/demand.h"
#include "traffic/obstacles.h"
#include "traffic/release.h"

bool parker_fits(const Parking *parking, const Traveller *traveller) {
    const Traveller *design = &parking->design;
    return body_contains(design->body, traveller->body) && !traveller->rig && !traveller_is_narrow(traveller) &&
           traveller->least_radius <= design->least_radius && (traveller->users & design->users);
}

static void stand(Parking *parking, Parker *parker, Pose axle) {
    Vehicle *vehicle = ecs_get(parking->traffic->released, parker->entity);
    Spot spot = {bay_lane(parking, parker->bay), bay_at(parking, parker->bay)->way.joint};
    Route *route = &vehicle->route;
    if (parker->stage == PARKER_STANDING)
        route->goal = spot;
    route->start = route->goal;
    array_clear(&route->steps);
    array_push(&route->steps, step_onto(route->goal.lane));
    parker_drop_stop(vehicle);
    manoeuvre_clear(&parker->manoeuvre);
    parker->hindered = 0;
    berth_lull(parking->physics, parker->entity, axle, spot.lane->levels[START]);
}

Entity parker_place(Parking *parking, int kind, BayRef ref) {
    Traffic *traffic = parking->traffic;
    traffic->map->in_use = true; /* it names a lane, so an edit must now retire that and not free it */
    Vehicle vehicle = berth_prepare_vehicle(traffic, kind, ++traffic->demand->last_id);
    vehicle.entity = ecs_spawn(traffic->ecs);
    ecs_add(traffic->ecs, vehicle.entity, traffic->released, &vehicle);
    Pose axle = bay_at(parking, ref)->axle;
    ecs_add(traffic->ecs, vehicle.entity, parking->parkers, &(Parker){.entity = vehicle.entity, .goal = axle.position});
    Parker *parker = parking_parker(parking, vehicle.entity);
    bay_hold(parking, parker, ref);
    stand(parking, parker, axle);
    return vehicle.entity;
}

void parker_drop_stop(Vehicle *vehicle) {
    array_clear(&vehicle->stops);
    vehicle->stop_line = INFINITY;
}

void parker_begin_search(Parker *parker, const Vehicle *vehicle) {
    parker->stage = PARKER_SEARCHING;
    parker->search_from = vehicle->trip.distance;
    parker->shunned = (BayRef){0};
    parker->next_look = 0;
    parker->hindered = 0;
}

/* NULL unless it sleeps in a bay. */
static Parker *sleeper_of(const Parking *parking, Entity entity) {
    Parker *parker = parking_parker(parking, entity);
    bool sleeps = parker && parker_is_in_bay(parker) && ecs_has(parking->physics->berths, entity);
    return sleeps && bay_lane(parking, parker->bay) ? parker : NULL;
}

static void wait_for_gap(Parking *parking, Parker *parker, bool goes_away) {
    parker->stage = PARKER_WAITING;
    parker->goes_away = goes_away;
    parker->hindered = 0;
    ecs_add(parking->traffic->ecs, parker->entity, parking->astir, NULL);
}

/* Its route is changed in the next step in which that can be done. */
static bool send_moving(Parking *parking, Vehicle *vehicle, Vec2 goal) {
    Parker *parker = parking_parker(parking, vehicle->entity);
    Route route = {0};
    bool found = (parker || !vehicle->ending) && !(parker && parker->stage == PARKER_ENTERING) &&
                 search_route_towards(parking, vehicle, search_start(vehicle), goal, &route);
    route_free(&route);
    if (!found)
        return false;
    if (!parker)
        ecs_add(parking->traffic->ecs, vehicle->entity, parking->parkers, &(Parker){.entity = vehicle->entity});
    parker = parking_parker(parking, vehicle->entity);
    if (parker->stage != PARKER_LEAVING) {
        bay_hold(parking, parker, (BayRef){0});
        parker_drop_stop(vehicle);
        parker->stage = PARKER_DRIVING;
    }
    /* It will not end its trip, so one of a population must be replaced now. */
    demand_note_finish(parking->traffic->demand, vehicle);
    vehicle->trip.flow = vehicle->trip.flow == FROM_POPULATION ? FROM_ORDER : vehicle->trip.flow;
    parker->goal = goal;
    parker->goes_away = false;
    parker->is_redirected = true;
    ecs_add(parking->traffic->ecs, vehicle->entity, parking->astir, NULL);
    return true;
}

bool parker_send(Parking *parking, Entity entity, Vec2 goal) {
    Vehicle *vehicle = physics_any_vehicle(parking->physics, entity);
    if (vehicle->legs.count > 0)
        return send_moving(parking, vehicle, goal);
    Parker *parker = sleeper_of(parking, entity);
    if (!parker)
        return false;
    Spot start = {bay_lane(parking, parker->bay), bay_at(parking, parker->bay)->way.joint};
    if (!search_route_towards(parking, vehicle, start, goal, &vehicle->route))
        return false;
    parker->goal = goal;
    wait_for_gap(parking, parker, false);
    return true;
}

bool parker_send_away(Parking *parking, Entity entity, Endpoint to) {
    Parker *parker = sleeper_of(parking, entity);
    if (!parker)
        return false;
    Vehicle *vehicle = physics_any_vehicle(parking->physics, entity);
    const Track *lane = bay_lane(parking, parker->bay);
    double share = bay_at(parking, parker->bay)->way.joint / lane->path.length;
    Endpoint from = {lane->owner, lane->forward ? share : 1 - share, lane->forward ? FLOW_FORWARD : FLOW_BACKWARD, 0};
    if (!departure_route(parking->traffic, &vehicle->traveller, 0, from, to, &vehicle->route))
        return false;
    wait_for_gap(parking, parker, true);
    return true;
}

void parker_succeed(Parking *parking, Entity former, Entity heir) {
    Ecs *ecs = parking->traffic->ecs;
    Parker *parker = parking_parker(parking, former);
    obstacles_remove(parking->traffic, former);
    ecs_remove(ecs, former, parking->turners);
    if (!parker)
        return;
    bay_hold(parking, parker, (BayRef){0});
    Parker resumed = {.entity = heir,
                      .stage = parker->goes_away ? PARKER_PASSING : PARKER_DRIVING,
                      .goal = parker->goal,
                      .goes_away = parker->goes_away,
                      .is_redirected = true,
                      .alias = parker->alias};
    ecs_remove(ecs, former, parking->astir);
    ecs_remove(ecs, former, parking->parkers);
    if (entity_is_none(heir))
        return;
    parker_drop_stop(traffic_vehicle(parking->traffic, heir));
    ecs_add(ecs, heir, parking->parkers, &resumed);
    ecs_add(ecs, heir, parking->astir, NULL);
}

void parker_arrive(Parking *parking, Parker *parker, Pose axle) {
    Traffic *traffic = parking->traffic;
    const Vehicle *vehicle = traffic_release(traffic, parker->entity);
    traffic_count_end(traffic, vehicle->trip.kind, OUTCOME_ARRIVED);
    parking->totals.parkings++;
    if (parker->stage == PARKER_SEARCHING || parker->stage == PARKER_ENTERING)
        parker->searched = vehicle->trip.distance - parker->search_from;
    else
        parker->searched = 0;
    parking->totals.search_distance += parker->searched;
    parker->stage = PARKER_STANDING;
    stand(parking, parker, axle);
    ecs_remove(traffic->ecs, parker->entity, parking->astir);
    parking->rules.tell(parking->rules.context, parker, false);
}

/* It is lifted out of the very manoeuvre, so that trip never started. */
static void call_back(Parking *parking, Parker *parker) {
    const Vehicle *vehicle = traffic_release(parking->traffic, parker->entity);
    traffic_count_start(parking->traffic, vehicle->trip.kind, -1);
    parker->stage = PARKER_WAITING;
}

static bool tow_to(Parking *parking, Parker *parker, BayRef ref) {
    const Bay *bay = bay_at(parking, ref);
    if (!bay)
        return false;
    bay_hold(parking, parker, ref);
    parker->alias = ++parking->traffic->demand->last_id;
    parking->totals.towed++;
    if (parker->stage == PARKER_LEAVING)
        call_back(parking, parker);
    if (!parker_is_in_bay(parker)) {
        parker_arrive(parking, parker, bay->axle);
        return true;
    }
    stand(parking, parker, bay->axle);
    if (parker->stage == PARKER_STANDING) {
        ecs_remove(parking->traffic->ecs, parker->entity, parking->astir);
        parking->rules.tell(parking->rules.context, parker, true);
    }
    return true;
}

bool parker_tow(Parking *parking, Parker *parker, Vec2 point) {
    return tow_to(parking, parker, bays_nearest(parking, (BayWish){point, INFINITY, .ignored = parker->entity}));
}

bool parker_tow_off_road(Parking *parking, Parker *parker) {
    Vec2 point = bay_at(parking, parker->bay)->outline.centre;
    BayRef elsewhere = bays_nearest(parking, (BayWish){point, INFINITY, parker->entity, parker->bay.road});
    return tow_to(parking, parker, elsewhere) || parker_tow(parking, parker, point);
}

/* With no bay free, it stays where it is until one is. */
static void rehouse(Parking *parking, Parker *parker) {
    Vehicle *bound = traffic_vehicle(parking->traffic, parker->entity);
    const Track *lane = bay_lane(parking, parker->bay);
    if (parker_is_in_bay(parker) && !lane && ecs_has(parking->physics->berths, parker->entity)) {
        if (!parker_tow(parking, parker,
                        piece_slab(physics_rigid(parking->physics, parker->entity)->pieces.items).centre))
            ecs_add(parking->traffic->ecs, parker->entity, parking->astir, NULL);
    } else if (parker_is_manoeuvring(parker) && bound && bound->excursion.is_on && vehicle_track(bound) != lane) {
        Placement placement = bound->excursion.placement;
        bay_hold(parking, parker, (BayRef){0});
        if (parker_tow(parking, parker, placement.pose.position))
            return;
        call_back(parking, parker);
        berth_lull(parking->physics, parker->entity, placement.pose, placement.level);
    }
}

void parkers_rehouse(Parking *parking) {
    ecs_each(Parker, parker, parking->parkers)
        rehouse(parking, parker);
}

void parkers_close_bay(Parking *parking, BayRef ref) {
    Bay *bay = bay_at(parking, ref);
    Parker *parker = parking_parker(parking, bay->holder);
    bay->is_closed = true;
    ecs_add(parking->traffic->ecs, ref.road, parking->traffic->map->stale_picture, NULL);
    if (!parker)
        return;
    bay_hold(parking, parker, (BayRef){0});
    rehouse(parking, parker);
}

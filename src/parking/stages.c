#include "parking/stages.h"

#include "parking/clearance.h"
#include "parking/excursion.h"
#include "parking/parkers.h"
#include "parking/search.h"
#include "physics/berths.h"
#include "physics/free_vehicles.h"
#include "traffic/merging.h"
#include "traffic/motion.h"
#include "traffic/release.h"

#define LOOKING_PERIOD 2.0 /* s */
#define STOP_REACH 4.0     /* m short of its stop from which it may begin to park */
#define FIRM_BRAKING 4.0   /* m/s2 */
#define ASKING_AFTER 0.3   /* of its patience, before it asks others to stop for it */
#define HEMMED_IN 3.0      /* times its patience, after which a car that cannot get out is towed */
#define LONG_STOP 1e6      /* s */

enum { TRYING_STEPS = 3, TOWING_STEPS = 50 };

static void begin_manoeuvre(Parking *parking, Parker *parker, Vehicle *vehicle, const Obstacle *claim) {
    parker->hindered = 0;
    parker_drop_stop(vehicle);
    excursion_begin(parking->traffic, vehicle, &parker->manoeuvre, claim);
}

static bool add_way_out(const Parking *parking, Parker *parker, Pose from) {
    const Bay *bay = bay_at(parking, parker->bay);
    Pose swung = manoeuvre_add_swing(&parker->manoeuvre, bay, from, parking_radius(parking));
    return manoeuvre_add_joining(&parker->manoeuvre, bay, swung, bay_lane(parking, parker->bay),
                                 parking->design.least_radius);
}

/* It asks in turns, so that those who stop for it in vain are not held for ever. */
static bool may_ask(const Parking *parking, const Parker *parker) {
    return fmod(parker->hindered / parking->habits.patience, 1) > ASKING_AFTER;
}

static GroundState ask_for_ground(Parking *parking, const Parker *parker, const Vehicle *vehicle, Obstacle *claim) {
    const Bay *bay = bay_at(parking, parker->bay);
    const Track *lane = bay_lane(parking, parker->bay);
    bool is_leaving = parker->stage == PARKER_WAITING;
    Request request = {vehicle,
                       &parker->manoeuvre,
                       path_pose(&lane->path, (bay->stop + bay->way.joint) / 2, 0).direction,
                       lane->levels[START],
                       .rolls_on = is_leaving,
                       .asks = !is_leaving || may_ask(parking, parker)};
    return clearance_of_manoeuvre(parking, &request, claim);
}

static void start_trip(Traffic *traffic, Vehicle *vehicle) {
    free_vehicle_rehire(traffic, vehicle);
    vehicle->entered = traffic_time(traffic);
    vehicle->trip.ordered = traffic_time(traffic);
    vehicle->free_speed = 0;
    vehicle->lane_wait = 0;
    traffic_count_start(traffic, vehicle->trip.kind, 1);
}

static void try_pulling_out(Parking *parking, Parker *parker, Vehicle *vehicle) {
    Traffic *traffic = parking->traffic;
    Spot joint = {bay_lane(parking, parker->bay), bay_at(parking, parker->bay)->way.joint};
    Pose axle = piece_axle(physics_rigid(parking->physics, parker->entity)->pieces.items);
    Obstacle claim;
    GroundState state = GROUND_BLOCKED;
    manoeuvre_clear(&parker->manoeuvre);
    if (add_way_out(parking, parker, axle))
        state = ask_for_ground(parking, parker, vehicle, &claim);
    if (state == GROUND_BLOCKED && parker->hindered > HEMMED_IN * parking->habits.patience)
        parker_tow(parking, parker, axle.position);
    if (state != GROUND_CLEAR || vehicle->route.goal.lane->retired)
        return;
    vehicle->trip.diverted = false;
    if (!traffic_rejoin(traffic, parker->entity, joint, 0))
        return;
    vehicle = traffic_vehicle(traffic, parker->entity);
    berth_rouse(parking->physics, parker->entity);
    start_trip(traffic, vehicle);
    begin_manoeuvre(parking, parker, vehicle, &claim);
    parker->stage = PARKER_LEAVING;
}

static void think_in_bay(Parking *parking, Parker *parker, Vehicle *vehicle) {
    Traffic *traffic = parking->traffic;
    if (!ecs_has(parking->physics->sleepers, parker->entity))
        return;
    if (!bay_lane(parking, parker->bay)) {
        if (is_due(traffic, vehicle, TOWING_STEPS))
            parker_tow(parking, parker, physics_rigid(parking->physics, parker->entity)->pieces.items->motion.centre);
    } else if (parker->stage == PARKER_STANDING) {
        ecs_remove(traffic->ecs, parker->entity, parking->astir);
    } else {
        parker->hindered += STEP_SECONDS;
        if (is_due(traffic, vehicle, TRYING_STEPS))
            try_pulling_out(parking, parker, vehicle);
    }
}

static void give_up_bay(Parking *parking, Parker *parker, Vehicle *vehicle) {
    parker->shunned = parker->bay;
    parker->hindered = 0;
    parker->next_look = 0;
    parking->totals.given_up++;
    bay_hold(parking, parker, (BayRef){0});
    parker_drop_stop(vehicle);
}

static bool try_entering(Parking *parking, Parker *parker, Vehicle *vehicle) {
    const Bay *bay = bay_at(parking, parker->bay);
    const Track *lane = vehicle_track(vehicle);
    Manoeuvre *manoeuvre = &parker->manoeuvre;
    if (!shift_is_centred(&vehicle->shift) || vehicle->pass.stage != PASS_NONE || vehicle->held > 1 ||
        (vehicle->speed > 0 && vehicle_distance(vehicle) > bay->way.joint - STOP_PLAY / 4))
        return false;
    manoeuvre_clear(manoeuvre);
    manoeuvre_add_path(manoeuvre, &lane->path, vehicle_distance(vehicle), bay->way.joint);
    int first = manoeuvre->arcs.count;
    if (!add_way_out(parking, parker, bay->axle))
        return false;
    manoeuvre_retrace(manoeuvre, first);
    Obstacle claim;
    if (ask_for_ground(parking, parker, vehicle, &claim) != GROUND_CLEAR)
        return false;
    begin_manoeuvre(parking, parker, vehicle, &claim);
    parker->stage = PARKER_ENTERING;
    return true;
}

static bool holds_last_lane(const Vehicle *vehicle) {
    return vehicle_last_held(vehicle)->step == vehicle->route.steps.count - 1;
}

static void approach_bay(Parking *parking, Parker *parker, Vehicle *vehicle) {
    const Leg *last = vehicle_last_held(vehicle);
    const Track *lane = bay_lane(parking, parker->bay);
    double line = last->base + bay_at(parking, parker->bay)->stop;
    bool is_past = !vehicle_can_stop(vehicle, line + STOP_PLAY, FIRM_BRAKING) || line + STOP_PLAY < vehicle->clear;
    if (vehicle->route.goal.lane != lane || (holds_last_lane(vehicle) && (last->track != lane || is_past))) {
        give_up_bay(parking, parker, vehicle);
        return;
    }
    parker_drop_stop(vehicle);
    if (!holds_last_lane(vehicle))
        return;
    array_push(&vehicle->stops, (Stop){.seconds = LONG_STOP});
    vehicle->stop_line = line;
    if (vehicle->odometer < greater(line - STOP_REACH, vehicle->clear) || vehicle->speed > TAKING_OVER)
        return;
    if (is_due(parking->traffic, vehicle, TRYING_STEPS) && try_entering(parking, parker, vehicle))
        return;
    parker->hindered += STEP_SECONDS;
    if (parker->hindered > parking->habits.patience)
        give_up_bay(parking, parker, vehicle);
}

/* With no street left to drive to, it is towed; and with no bay to be towed to, it leaves the map. */
static void look_for_bay(Parking *parking, Parker *parker, Vehicle *vehicle) {
    double now = traffic_time(parking->traffic);
    parker_drop_stop(vehicle);
    bool runs_out = holds_last_lane(vehicle);
    if (now < parker->next_look && !(runs_out && is_due(parking->traffic, vehicle, TRYING_STEPS)))
        return;
    parker->next_look = now + LOOKING_PERIOD;
    if (search_for_bay(parking, parker, vehicle) || !runs_out || search_further(parking, parker, vehicle))
        return;
    bool is_trapped = vehicle->speed < STANDING_SPEED && vehicle->standing > parking->habits.patience;
    if (is_trapped && !parker_tow(parking, parker, parker->goal))
        traffic_finish(parking->traffic, vehicle, OUTCOME_DIVERTED);
}

static void drive_towards_goal(Parking *parking, Parker *parker, Vehicle *vehicle) {
    if (parker->is_redirected) {
        Route route = {0};
        if (search_route_towards(parking, vehicle, search_start(vehicle), parker->goal, &route))
            search_head_for(parking, vehicle, route.goal);
        route_free(&route);
        parker->is_redirected = false;
    }
    bool is_near = is_due(parking->traffic, vehicle, TRYING_STEPS) &&
                   vec2_distance(vehicle_placement(vehicle).pose.position, parker->goal) < parking->habits.look;
    bool runs_out = holds_last_lane(vehicle) &&
                    vehicle->reach - vehicle->odometer < parking->habits.look + stopping_distance(vehicle->speed, 1);
    if (is_near || runs_out)
        parker_begin_search(parker, vehicle);
}

static void think_on_tracks(Parking *parking, Parker *parker, Vehicle *vehicle) {
    /* An edit may have moved its goal to where it could not stand. */
    Route *route = &vehicle->route;
    if (route->goal.distance >= route->goal.lane->path.length || parking->traffic->map->retired.count > 0 ||
        parker->is_redirected)
        route->goal = search_gate_after(parking, vehicle, route->goal);
    bool can_replan = !shift_is_under_way(&vehicle->shift) && !vehicle_is_passing(vehicle);
    if (parker->stage == PARKER_DRIVING && can_replan)
        drive_towards_goal(parking, parker, vehicle);
    if (parker->stage != PARKER_SEARCHING)
        return;
    if (!bay_lane(parking, parker->bay) && can_replan)
        look_for_bay(parking, parker, vehicle);
    else if (bay_lane(parking, parker->bay))
        approach_bay(parking, parker, vehicle);
}

/* It has been knocked out of its bay or off its tracks, or somebody has taken its wheel. */
static void lose_control(Parking *parking, Parker *parker, Vehicle *vehicle) {
    bay_hold(parking, parker, (BayRef){0});
    parker_drop_stop(vehicle);
    parker->stage = parker->goes_away && parker->stage != PARKER_STANDING ? PARKER_PASSING : PARKER_DRIVING;
    parker->is_redirected = true;
}

void stage_think(Parking *parking, Parker *parker) {
    Vehicle *vehicle = physics_any_vehicle(parking->physics, parker->entity);
    bool is_bound = vehicle->legs.count > 0;
    bool is_in_hand = parker_is_in_bay(parker)        ? ecs_has(parking->physics->berths, parker->entity)
                      : parker_is_manoeuvring(parker) ? vehicle->excursion.is_on
                                                      : is_bound;
    if (parker->stage == PARKER_PASSING)
        ecs_remove(parking->traffic->ecs, parker->entity, parking->astir);
    else if (!is_in_hand)
        lose_control(parking, parker, vehicle);
    else if (parker_is_in_bay(parker))
        think_in_bay(parking, parker, vehicle);
    else if (!parker_is_manoeuvring(parker))
        think_on_tracks(parking, parker, vehicle);
}

void stage_move(Parking *parking, Parker *parker) {
    Vehicle *vehicle = traffic_vehicle(parking->traffic, parker->entity);
    if (!parker_is_manoeuvring(parker) || !vehicle || !vehicle->excursion.is_on)
        return;
    Manoeuvre *manoeuvre = &parker->manoeuvre;
    parker->search_from += excursion_advance(parking->traffic, vehicle, manoeuvre, parker->stage == PARKER_LEAVING);
    if (!manoeuvre_is_over(manoeuvre))
        return;
    if (parker->stage == PARKER_ENTERING) {
        parker_arrive(parking, parker, vehicle->excursion.placement.pose);
        return;
    }
    excursion_drive_on(parking->traffic, vehicle, manoeuvre, vehicle->odometer);
    bay_hold(parking, parker, (BayRef){0});
    manoeuvre_clear(manoeuvre);
    parker->stage = parker->goes_away ? PARKER_PASSING : PARKER_DRIVING;
}

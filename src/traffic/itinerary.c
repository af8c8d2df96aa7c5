#include "traffic/itinerary.h"

#include "base/hash.h"
#include "traffic/courses.h"
#include "traffic/holders.h"
#include "traffic/outlook.h"
#include "traffic/visits.h"

static void add_leg(Traffic *traffic, Vehicle *vehicle, Track *track, int step) {
    Leg leg = {.track = track, .base = leg_end(&array_last(&vehicle->legs)), .step = step};
    leg.body = track->design;
    leg.band = vehicle_claimed_band(traffic->map, vehicle, &leg);
    array_make_room(&vehicle->legs, 1);
    array_push(&vehicle->legs, leg);
    if (track->is_turn) {
        HolderArray *expected = &track_state(traffic, track)->expected;
        array_make_room(expected, 1);
        array_push(expected, (Holder){.vehicle = vehicle->entity, .base = leg.base});
    }
    outlook_forget(vehicle);
    vehicle->bends_known_until = -INFINITY;
}

static void drop_legs_from(Traffic *traffic, Vehicle *vehicle, int first) {
    for (int i = first; i < vehicle->legs.count; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        TrackState *state = track_state(traffic, leg->track);
        holders_drop(i < vehicle->held ? &state->holders : &state->expected, vehicle->entity, leg->base);
    }
    if (first < vehicle->legs.count)
        courses_drop_from(traffic, vehicle, first > 0 ? vehicle->reach : -INFINITY);
    vehicle->legs.count = first;
    outlook_forget(vehicle);
    vehicle->bends_known_until = -INFINITY;
}

static bool plan_from(Traffic *traffic, Vehicle *vehicle, int leg, RouteQuery query) {
    Spot goal = vehicle->route.goal;
    query.traveller = &vehicle->traveller;
    query.start_count = 1;
    query.goals = &goal;
    query.goal_count = 1;
    query.taste = hash_integer(vehicle->trip.luck, (uint64_t)++vehicle->plans);
    if (!route_find(&traffic->router, traffic->map, &query, &vehicle->route))
        return false;
    drop_legs_from(traffic, vehicle, leg + 1);
    for (int i = 0; i <= leg; i++)
        vehicle->legs.items[i].step = i - leg;
    vehicle->plan_wait = 0;
    vehicle->overdraws = false;
    return true;
}

bool itinerary_replan(Traffic *traffic, Vehicle *vehicle, bool in_lane, Track *const *avoided, int avoided_count) {
    const Leg *leg = &vehicle->legs.items[vehicle->held - 1];
    Spot start = {leg->track, in_lane ? leg->track->path.length : greater(vehicle->odometer - leg->base, 0)};
    RouteQuery query = {.starts = &start, .avoided = avoided, .avoided_count = avoided_count};
    return plan_from(traffic, vehicle, vehicle->held - 1, query);
}

/* With no way left to its goal, the vehicle ends its trip where its lane does. */
static void divert(Vehicle *vehicle) {
    Track *lane = array_last(&vehicle->legs).track;
    array_resize(&vehicle->route.steps, 1);
    vehicle->route.steps.items[0] = step_onto(lane);
    vehicle->route.goal = (Spot){lane, lane->path.length};
    for (int i = 0; i < vehicle->legs.count; i++)
        vehicle->legs.items[i].step = i - (vehicle->legs.count - 1);
    vehicle->trip.diverted = true;
    outlook_forget(vehicle);
}

static bool is_last_step(const Vehicle *vehicle, const Leg *leg) {
    return leg->step == vehicle->route.steps.count - 1 && !leg->track->is_turn;
}

bool itinerary_extend(Traffic *traffic, Vehicle *vehicle, bool insist) {
    Leg last = array_last(&vehicle->legs);
    if (is_last_step(vehicle, &last))
        return false;
    Track *turn = route_turn(traffic->map, &vehicle->route, last.step, last.track, &vehicle->traveller);
    if (turn) {
        add_leg(traffic, vehicle, turn, last.step);
        add_leg(traffic, vehicle, turn_exit(turn), last.step + 1);
        return true;
    }
    if (!insist)
        return false;
    Spot start = {last.track, last.track->path.length};
    if (plan_from(traffic, vehicle, vehicle->legs.count - 1, (RouteQuery){.starts = &start}))
        return itinerary_extend(traffic, vehicle, false);
    divert(vehicle);
    return false;
}

bool itinerary_leads_on(const Map *map, const Vehicle *vehicle) {
    const Leg *last = &array_last(&vehicle->legs);
    if (is_last_step(vehicle, last))
        return false;
    return last->step < 0 || last->track->retired ||
           changes_leaving(map, &vehicle->route.steps.items[last->step], last->track) != NO_WAY_ON;
}

void itinerary_look_ahead(Traffic *traffic, Vehicle *vehicle) {
    while (leg_end(&array_last(&vehicle->legs)) < itinerary_horizon(vehicle))
        if (!itinerary_extend(traffic, vehicle, false))
            return;
}

void itinerary_trim(Traffic *traffic, Vehicle *vehicle) {
    drop_legs_from(traffic, vehicle, vehicle->held);
    if (array_last(&vehicle->legs).step < 0 && !itinerary_replan(traffic, vehicle, false, NULL, 0))
        divert(vehicle);
}

void itinerary_abandon(Traffic *traffic, Vehicle *vehicle) {
    visits_end(traffic, vehicle);
    drop_legs_from(traffic, vehicle, 0);
    vehicle->held = 0;
    outlook_note_move(vehicle);
}

void itinerary_pass(Traffic *traffic, Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[0];
    if (vehicle->traveller.rig)
        visits_leave_tail(traffic, vehicle);
    else
        holders_drop(&track_state(traffic, leg->track)->holders, vehicle->entity, leg->base);
    array_remove(&vehicle->legs, 0);
    vehicle->held--;
    outlook_note_move(vehicle);
    outlooks_note_newcomer(traffic, vehicle_track(vehicle), holders_own_slot(traffic, vehicle) + 1);
}

double itinerary_goal_on(const Vehicle *vehicle, const Leg *leg) {
    if (!is_last_step(vehicle, leg))
        return INFINITY;
    Spot goal = vehicle->route.goal;
    return leg->base + path_abreast(&goal.lane->path, goal.distance, &leg->track->path);
}

/* How a driver minds obstacles, oncoming passers, and the stops that it has to make. */
#include "traffic/decision.h"
#include "traffic/holds.h"

#define CRAWLING 2.0       /* m/s below which an obstacle may be about to stop for good */
#define NOSE_CLEARANCE 0.3 /* m */

static void hold_at(Decision *decision, double line, Wait wait) {
    decision_stop_at(decision, line, wait);
    decision->vehicle->hold = lesser(decision->vehicle->hold, line);
}

/* True when it must stop for it, so that those beyond do not matter. */
static bool mind_blockage(Decision *decision, const Leg *leg, const Blockage *blockage) {
    const Vehicle *vehicle = decision->vehicle;
    double side_gap;
    double touch = blockage_touch(decision->traffic, vehicle, leg, blockage, &side_gap);
    if (isinf(touch)) {
        decision_squeeze_by(decision, side_gap, blockage->speed,
                            leg->base + blockage->from - vehicle->traveller.body.front - vehicle->odometer);
        return false;
    }
    Wait wait = {WAIT_OBSTACLE, blockage->entity};
    decision->stop_by =
        lesser(decision->stop_by, touch - NOSE_CLEARANCE + stopping_distance(blockage->speed, HARDEST_BRAKING));
    double line =
        clamp(vehicle->clear + SHORTEST_PLACE / 2, blockage_line(vehicle, leg, blockage, touch), touch - LEAST_GAP);
    if (blockage_is_still(blockage)) {
        hold_at(decision, line, wait);
        return true;
    }
    double gap = (blockage->speed < CRAWLING ? line + vehicle->manner.standing_gap : touch) - vehicle->odometer;
    decision_ask(decision, gap, blockage->speed, -INFINITY, wait);
    return false;
}

static void mind_leg(Decision *decision, const Leg *leg) {
    const Vehicle *vehicle = decision->vehicle;
    const TrackState *state = track_state(decision->traffic, leg->track);
    array_each(blockage, &state->blockages)
        if (mind_blockage(decision, leg, blockage))
            break;
    if (state->passers.count == 0)
        return;
    Hold hold = holds_by_passers(decision->traffic, vehicle, leg, home_band(vehicle, leg));
    if (isfinite(hold.line))
        hold_at(decision, hold.line, hold.wait);
    if (hold.is_firm)
        decision->stop_by = lesser(decision->stop_by, hold.line + NOSE_CLEARANCE);
}

/* Its next stop is where it could first stand from the point asked for, once that lane is among its legs. */
static double find_stop_line(const Traffic *traffic, const Vehicle *vehicle) {
    const Stop *stop = &vehicle->stops.items[0];
    double soonest = vehicle->odometer + stopping_distance(vehicle->speed, vehicle->manner.braking);
    if (entity_is_none(stop->road))
        return greater(soonest, vehicle->clear);
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held; leg++) {
        if (!entity_equal(leg->track->owner, stop->road))
            continue;
        double distance = (leg->track->forward ? stop->share : 1 - stop->share) * leg->track->path.length;
        const PlaceArray *places = places_on(traffic->map, leg->track, &vehicle->traveller, vehicle->body);
        const Place *place = places_from(places, distance);
        if (place || places->count > 0)
            distance = place ? greater(distance, place->from + STOP_PLAY) : array_last(places).to;
        return greater(leg->base + distance, soonest);
    }
    return INFINITY;
}

static bool route_leads_to_stop(const Vehicle *vehicle) {
    const Route *route = &vehicle->route;
    for (int step = vehicle->legs.items[0].step; step < route->steps.count; step++)
        if (step >= 0 && entity_equal(route->steps.items[step].lane->owner, vehicle->stops.items[0].road))
            return true;
    return false;
}

/* A stop that an edit or a detour has taken off its route must not keep it from those after. */
static void look_for_stop(const Traffic *traffic, Vehicle *vehicle) {
    while (vehicle->stops.count > 0) {
        map_follow_heirs(traffic->map, &vehicle->stops.items[0].road, &vehicle->stops.items[0].share);
        vehicle->stop_line = find_stop_line(traffic, vehicle);
        if (isfinite(vehicle->stop_line) || traffic->map->retired.count > 0 || route_leads_to_stop(vehicle))
            return;
        array_remove(&vehicle->stops, 0);
    }
}

static void mind_stop(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    if (isinf(vehicle->stop_line))
        look_for_stop(decision->traffic, vehicle);
    if (vehicle->stop_line > vehicle->reach + STOP_PLAY / 2)
        return;
    hold_at(decision, lesser(vehicle->stop_line, vehicle->reach - (vehicle->ending ? STOP_PLAY / 2 : 0)),
            (Wait){.reason = WAIT_STOP});
    if (!vehicle_is_at_stop(vehicle))
        return;
    decision_heed(decision, -HARDEST_BRAKING / 8, (Wait){.reason = WAIT_STOP});
    vehicle->stops.items[0].seconds -= STEP_SECONDS;
    if (vehicle->stops.items[0].seconds > 0)
        return;
    array_remove(&vehicle->stops, 0);
    vehicle->stop_line = INFINITY;
}

void decision_mind_hindrances(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    vehicle->hold = INFINITY;
    if (vehicle->stops.count > 0)
        mind_stop(decision);
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held; leg++) {
        const TrackState *state = track_state(decision->traffic, leg->track);
        if (state->blockages.count + state->passers.count > 0)
            mind_leg(decision, leg);
    }
}

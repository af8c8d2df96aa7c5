#include "traffic/stops.h"

#include "traffic/agenda.h"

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

static bool route_leads_to_stop(const Map *map, const Vehicle *vehicle) {
    const Route *route = &vehicle->route;
    for (int step = vehicle->legs.items[0].step; step < route->steps.count; step++)
        if (step >= 0 && entity_equal(route_lane(map, route, step)->owner, vehicle->stops.items[0].road))
            return true;
    return false;
}

/* A stop that an edit or a detour has taken off its route must not keep it from those after. */
static void look_for_stop(const Traffic *traffic, Vehicle *vehicle) {
    while (vehicle->stops.count > 0) {
        map_follow_heirs(traffic->map, &vehicle->stops.items[0].road, &vehicle->stops.items[0].share);
        vehicle->stop_line = find_stop_line(traffic, vehicle);
        if (isfinite(vehicle->stop_line) || traffic->map->retired.count > 0 ||
            route_leads_to_stop(traffic->map, vehicle))
            return;
        array_remove(&vehicle->stops, 0);
    }
}

static void attend(Traffic *traffic, Vehicle *vehicle) {
    if (vehicle->stops.count > 0 && stop_is_within_reach(vehicle) && vehicle_is_at_stop(vehicle)) {
        vehicle->stops.items[0].seconds -= STEP_SECONDS;
        if (vehicle->stops.items[0].seconds > 0)
            return;
        array_remove(&vehicle->stops, 0);
        vehicle->stop_line = INFINITY;
    }
    if (isinf(vehicle->stop_line))
        look_for_stop(traffic, vehicle);
}

void stops_make(void *context) {
    agenda_attend(context, agenda_vehicles(context, CHORE_STOP), FETCH_NOTHING, attend);
}

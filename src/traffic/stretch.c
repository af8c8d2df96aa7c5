#include "traffic/stretch.h"

#include "map/places.h"
#include "map/zones.h"
#include "traffic/itinerary.h"

static Stretch reach_next_place(Traffic *traffic, Vehicle *vehicle) {
    Stretch stretch = {.vehicle = vehicle, .from = vehicle->reach, .last_leg = vehicle->held - 1};
    for (;; stretch.last_leg += 2) {
        Leg leg = vehicle->legs.items[stretch.last_leg];
        BodyId body = track_body(traffic->map, leg.track, vehicle->body);
        const Place *place =
            places_from(track_clearance(traffic->map, leg.track, body), stretch.from + PAST_GATE - leg.base);
        stretch.clear = place ? leg.base + place->from : INFINITY;
        stretch.to = place ? leg.base + place->to : INFINITY;
        if (!place && stretch.last_leg == vehicle->legs.count - 1)
            itinerary_extend(traffic, vehicle, true);
        double goal = itinerary_goal_on(vehicle, &vehicle->legs.items[stretch.last_leg]);
        stretch.ending = isfinite(goal) && goal <= stretch.to;
        stretch.to = lesser(stretch.to, goal);
        stretch.clear = lesser(stretch.clear, goal);
        if (isfinite(stretch.to))
            return stretch;
    }
}

static bool crosses_nothing(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        if (leg->track->switched || leg->track->keep_clear || (i < stretch->last_leg && leg->track->next.count > 1))
            return false;
        BodyId body = track_body(traffic->map, leg->track, vehicle->body);
        array_each(zone, &track_clearance(traffic->map, leg->track, body)->zones)
            if (stretch_enters(stretch, leg, zone) && zone_bars_standing(zone, body))
                return false;
    }
    return true;
}

Stretch stretch_next(Traffic *traffic, Vehicle *vehicle) {
    Stretch stretch = reach_next_place(traffic, vehicle);
    stretch.is_free = crosses_nothing(traffic, &stretch);
    if (stretch.is_free)
        stretch.clear = vehicle->clear;
    return stretch;
}

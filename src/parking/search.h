/* The way to a goal, and the search for a bay near it. */
#pragma once

#include "parking/parking.h"

/* Where a new route of one that is on its tracks begins. */
Spot search_start(const Vehicle *vehicle);
/* Replaces the route with one from the spot to the street nearest the point. */
bool search_route_towards(Parking *parking, const Vehicle *vehicle, Spot start, Vec2 point, Route *route);
/* Reserves the best free bay that it can drive to, and heads for it. */
bool search_for_bay(Parking *parking, Parker *parker, Vehicle *vehicle);
/* Heads for some other street; false if there is none that it can get to. */
bool search_further(Parking *parking, const Parker *parker, Vehicle *vehicle);
/* Gives a vehicle on its tracks that goal. */
bool search_head_for(Parking *parking, Vehicle *vehicle, Spot goal);
/* The gate at or after the spot. A car that is to park has its goal there, and so never runs out of its trip. */
Spot search_gate_after(const Parking *parking, const Vehicle *vehicle, Spot spot);

static inline const Leg *vehicle_last_held(const Vehicle *vehicle) {
    return &vehicle->legs.items[vehicle->held - 1];
}

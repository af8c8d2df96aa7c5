/* Putting a vehicle on the road: finding its route, and a gap to start in. */
#pragma once

#include "base/error.h"
#include "traffic/traffic.h"

/* Where trips begin or end: at a node, or somewhere along a road. */
typedef struct {
    Entity place;
    double share; /* of the way along a road */
    Flow flow;    /* which of a road's directions will do */
    double stop;  /* s for which one that goes by way of it stops there */
} Endpoint;

/* A vehicle that is not yet on the road. Give it to departure_enter or to departure_cancel. */
Vehicle departure_prepare(Traffic *traffic, Trip trip);
void departure_cancel(Traffic *traffic, Vehicle *vehicle);

/* `route` is replaced on success. */
bool departure_route(Traffic *traffic, const Traveller *traveller, uint64_t taste, Endpoint from, Endpoint to,
                     Route *route);

/* The nearest point of the lane where the vehicle could stand; false if there is none. */
bool departure_snap(Traffic *traffic, const Vehicle *vehicle, Spot *spot);
/* Makes the spot its only leg, on its route's road of `step`. Nobody else knows of it yet. */
void departure_stand_at(Vehicle *vehicle, Spot spot, int step);
/* The speed at which it could start at `spot` now without troubling anybody; negative if it cannot.
 * `speed` is the most that it wants, and it waits for a better gap rather than start much slower than those ahead. */
double departure_speed(Traffic *traffic, Vehicle *vehicle, Spot spot, double speed);
/* Starts it at a spot and speed just approved, which is on its route's road of `step`. It is moved into the ECS. */
Entity departure_enter(Traffic *traffic, Vehicle *vehicle, Spot spot, int step, double speed);
/* Starts it as near to its route's start as it can stand, in the best lane that has a gap. No entity if none has. */
Entity departure_try(Traffic *traffic, Vehicle *vehicle, double speed);

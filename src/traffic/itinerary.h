/* A vehicle's legs: laying them out along its route, giving them up, and choosing another route. */
#pragma once

#include "traffic/traffic.h"

#define LOOK_AHEAD_TIME 10.0     /* s */
#define LOOK_AHEAD_DISTANCE 70.0 /* m */

/* The odometer reading up to which it wants legs. */
static inline double itinerary_horizon(const Vehicle *vehicle) {
    return vehicle->odometer + greater(LOOK_AHEAD_TIME * vehicle->speed, LOOK_AHEAD_DISTANCE);
}

/* False if its last leg ends its route, or is a lane that does not lead its way. */
bool itinerary_leads_on(const Map *map, const Vehicle *vehicle);
/* Adds the next turn and lane, on which the vehicle is then expected. False at the goal's road, and where it must first
 * change lane; but with `insist` it takes another route from the lane that it will be in. */
bool itinerary_extend(Traffic *traffic, Vehicle *vehicle, bool insist);
/* Extends it far enough for others to see it coming. */
void itinerary_look_ahead(Traffic *traffic, Vehicle *vehicle);
/* Gives up the legs that it does not hold. */
void itinerary_trim(Traffic *traffic, Vehicle *vehicle);
/* Gives up all of them. */
void itinerary_abandon(Traffic *traffic, Vehicle *vehicle);
/* Leaves the first leg behind. */
void itinerary_pass(Traffic *traffic, Vehicle *vehicle);

/* Finds a new route from the last leg that it holds. With `in_lane` it will not count on changing lane there.
 * It keeps the old route when there is no other. */
bool itinerary_replan(Traffic *traffic, Vehicle *vehicle, bool in_lane, Track *const *avoided, int avoided_count);

/* The odometer reading of the goal if it lies on this leg, and otherwise INFINITY. */
double itinerary_goal_on(const Vehicle *vehicle, const Leg *leg);

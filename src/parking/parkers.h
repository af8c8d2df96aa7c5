/* What can be done to a car that parks. None of it may be done while the ECS is deferring. */
#pragma once

#include "parking/parking.h"
#include "traffic/departure.h"

/* Whether it can use the bays. */
bool parker_fits(const Parking *parking, const Traveller *traveller);
/* A new car, in a bay that is free. */
Entity parker_place(Parking *parking, int kind, BayRef ref);
/* It goes to park near the point, from its bay or from wherever it drives. False if it has no way there. */
bool parker_send(Parking *parking, Entity entity, Vec2 goal);
/* It pulls out of its bay, and ends its trip there as any other does. */
bool parker_send_away(Parking *parking, Entity entity, Endpoint to);
/* Whoever holds it is moved, or looks again. */
void parkers_close_bay(Parking *parking, BayRef ref);

/* After a load in which the lanes were derived afresh: the vehicle that had the one entity now has the other, which is
 * no entity if it has found no gap yet. Any manoeuvre is forgotten. */
void parker_succeed(Parking *parking, Entity former, Entity heir);

/* The rest is for the layer's own systems. */

/* Ends its trip in the bay that it holds. */
void parker_arrive(Parking *parking, Parker *parker, Pose axle);
/* To the free bay nearest the point; false if there is none. One that is on its way to park has then arrived. */
bool parker_tow(Parking *parking, Parker *parker, Vec2 point);
/* For one in a bay that is in somebody's way, as the next bay of that road may be too. */
bool parker_tow_off_road(Parking *parking, Parker *parker);
/* Sees to those whose bays have gone. */
void parkers_rehouse(Parking *parking);
void parker_begin_search(Parker *parker, const Vehicle *vehicle);
/* Takes back the stop that it was to make for its bay. */
void parker_drop_stop(Vehicle *vehicle);

static inline bool parker_is_in_bay(const Parker *parker) {
    return parker->stage == PARKER_STANDING || parker->stage == PARKER_WAITING;
}

static inline bool parker_is_manoeuvring(const Parker *parker) {
    return parker->stage == PARKER_LEAVING || parker->stage == PARKER_ENTERING;
}

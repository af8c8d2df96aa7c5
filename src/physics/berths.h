/* Parked vehicles. Each is a free vehicle with nobody in it, so it is an obstacle to traffic, it can be struck or taken
 * over, and while it is left alone it costs Chipmunk nothing. */
#pragma once

#include "physics/physics.h"
#include "traffic/departure.h"

/* One that begins its life parked. It has no entity yet. */
Vehicle berth_prepare_vehicle(Traffic *traffic, int kind, uint64_t id);
/* At the kerb on the side of the place's direction, or in the parking lane there, with its middle at the place.
 * No entity on failure. */
Entity berth_place(Physics *physics, int kind, Endpoint place, Error *error);
/* Somebody gets in, so that its trip begins. Its goal is the end of the lane that it stood by. */
void berth_leave(Physics *physics, FreeVehicle *vehicle);
/* One that has been shoved from its place is given a pilot, and one whose street has changed is taken away. */
void berths_review(Physics *physics);
/* Stands a released vehicle that has no trailers there, as a sleeper. */
void berth_lull(Physics *physics, Entity entity, Pose axle, int level);
/* Takes away all that physics has of it. */
void berth_rouse(Physics *physics, Entity entity);

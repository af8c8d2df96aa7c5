/* Taking a vehicle off its tracks without ending its trip, so that something else can move it, and putting it back.
 * Neither may be done while the ECS is deferring. */
#pragma once

#include "traffic/traffic.h"

/* Moves it to the `released` component, where it keeps its driver, its trip and its goal. */
Vehicle *traffic_release(Traffic *traffic, Entity entity);
/* Its axle must be at the spot, and heading along the lane. False while there is no gap there.
 * Its trailers keep the poses that the caller has left in `trailers`. */
bool traffic_rejoin(Traffic *traffic, Entity entity, Spot spot, double speed);

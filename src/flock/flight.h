/* How birds steer and move. */
#pragma once

#include "flock/flock.h"

/* Moves each bird by what it has sensed. With `quarry`, those that roam chase the nearest of that flock. */
void flight_step(Flock *flock, const Habitat *habitat, const Flock *quarry);

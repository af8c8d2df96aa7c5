/* Whether a manoeuvre may begin: nothing is on the ground that it will sweep, and all who are coming can stop. */
#pragma once

#include "parking/parking.h"
#include "traffic/obstacles.h"

typedef enum { GROUND_CLEAR, GROUND_BUSY, GROUND_BLOCKED /* by something that is there to stay */ } GroundState;

/* Fills in the claim, which lies in that direction. With `asks`, those who could stop for it are asked to. */
GroundState clearance_of_manoeuvre(Parking *parking, const Parker *parker, Vec2 direction, int level, bool asks,
                                   Obstacle *claim);
/* Whether a car could be put in the bay now. */
bool clearance_of_bay(Parking *parking, BayRef ref, Entity ignored);

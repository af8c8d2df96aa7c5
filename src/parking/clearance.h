/* Whether a manoeuvre may begin: nothing is on the ground that it will sweep, and all who are coming can stop. */
#pragma once

#include "parking/parking.h"
#include "traffic/obstacles.h"

typedef enum { GROUND_CLEAR, GROUND_BUSY, GROUND_BLOCKED /* by something that is there to stay */ } GroundState;

typedef struct {
    const Vehicle *vehicle;
    const Manoeuvre *manoeuvre;
    Vec2 direction; /* of the street there */
    int level;
    bool rolls_on; /* it does not stop at the end */
    bool asks;     /* those who could stop for it are asked to */
} Request;

/* Fills in the claim. */
GroundState clearance_of_manoeuvre(Parking *parking, const Request *request, Obstacle *claim);
/* Whether a car could be put in the bay now. */
bool clearance_of_bay(Parking *parking, BayRef ref, Entity ignored);

/* Going ahead of an earlier holder can close a ring of vehicles that each wait for the next. This looks for one. */
#pragma once

#include "traffic/encounters.h"

/* How far a vehicle must get for the asker to get where it is going. */
typedef struct Need {
    const Vehicle *vehicle;
    double odometer;
    bool followed;
} Need;

/* True if granting the stretch, with the answers and slots as they stand, might leave the asker stuck. */
bool foresight_finds_lock(Traffic *traffic, const Stretch *stretch);

/* Whether there is room for a vehicle at the end of a stretch, and nobody standing on the way there. */
#pragma once

#include "traffic/stretch.h"

typedef struct {
    Wait wait;
    Track *full_lane; /* NULL when there is room */
} Room;

/* `slots` says, by leg, where it would stand among the holders; without them it goes last. */
Room room_find(const Traffic *traffic, const Stretch *stretch, const int *slots);

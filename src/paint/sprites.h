/* Where and how each vehicle is shown at a moment between two steps. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Placement placement; /* its level is the highest that any of its body is on, so that no deck hides it */
    uint8_t lamps;
    double opacity;
} Sprite;

typedef struct {
    uint64_t trip;
    long step;
    Placement placement;
} Footprint;

/* Where the vehicles were, by entity index. Zeroed, it is empty. */
typedef ARRAY(Footprint) Footprints;

/* Call it just before a step. */
void footprints_take(Footprints *footprints, const Traffic *traffic);
/* `share` is how much of the last step is shown: at 1, the pose is exactly the trace's. */
Sprite sprite_of(const Traffic *traffic, const Footprints *footprints, const Vehicle *vehicle, double share);

/* Where and how each vehicle is shown at a moment between two steps. `share` is how much of the last step has passed:
 * at 1, a pose is exactly the trace's. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Placement placement; /* its level is the highest that any of its body is on, so that no deck hides it */
    int kind;
    uint64_t luck;
    uint8_t lamps;
    double opacity;
} Sprite;

/* A vehicle as it was before a step. */
typedef struct {
    Entity vehicle;
    long step;
    double speed;
    Sprite sprite;
} Footprint;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(Footprint) latest;   /* by entity index */
    ARRAY(Footprint) departed; /* the last of those that have just left the road, and are fading */
} Footprints;

/* Call the first just before a step, and the second just after. */
void footprints_take(Footprints *footprints, const Traffic *traffic);
void footprints_find_departed(Footprints *footprints, const Traffic *traffic);
void footprints_free(Footprints *footprints);

Sprite sprite_of(const Traffic *traffic, const Footprints *footprints, const Vehicle *vehicle, double share);
Sprite sprite_of_departed(const Traffic *traffic, const Footprint *footprint, double share);

/* What a vehicle asks for when it claims. */
#pragma once

#include "traffic/traffic.h"

#define PAST_GATE 0.01 /* m */

/* From a vehicle's reach to the next place where it can stand clear, in odometer readings. */
typedef struct {
    Vehicle *vehicle;
    int last_leg;
    double from, clear, to;
    bool ending;
    bool is_free; /* it crosses nothing, as where one road runs on into the next, so a queue may stand all along it */
} Stretch;

/* This may lay out legs and, where its lane leads astray, choose a new route. */
Stretch stretch_next(Traffic *traffic, Vehicle *vehicle);

/* The zones that a stretch adds on one of its legs are those that begin within it. */
static inline bool stretch_enters(const Stretch *stretch, const Leg *leg, const Zone *zone) {
    return leg->base + zone->from >= stretch->from && leg->base + zone->from < stretch->to;
}

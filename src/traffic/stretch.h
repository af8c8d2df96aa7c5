/* What a vehicle asks for when it claims. */
#pragma once

#include "traffic/traffic.h"

#define PAST_GATE 0.01 /* m */

/* From a vehicle's reach to the next place where it can stand clear, in odometer readings. */
typedef struct {
    Vehicle *vehicle;
    int last_leg;
    double from, clear, to;
    double place;   /* where the place at its end begins */
    Shift shift;    /* that a narrow vehicle must make on the way, or else the one that it has */
    Course *course; /* of a rig; good until it plans another */
    bool ending;
    bool is_free; /* it crosses nothing, as where one road runs on into the next, so a queue may stand all along it */
} Stretch;

/* This may lay out legs and, where its lane leads astray, choose a new route. */
Stretch stretch_next(Traffic *traffic, Vehicle *vehicle);

/* Only its readings, from a gate further on. `to` is INFINITY where it would first have to change lane. */
Stretch stretch_beyond(Traffic *traffic, Vehicle *vehicle, double gate);

/* Gives a rig's stretch its course. Where a trailer would not be back in its lane by the end of the place, the stretch
 * runs on to the next. */
void stretch_take_course(Traffic *traffic, Stretch *stretch, bool insist);

/* The zones that a stretch adds are those that begin within it. */
static inline bool stretch_enters(const Stretch *stretch, double base, const Zone *zone) {
    return base + zone->from >= stretch->from && base + zone->from < stretch->to;
}

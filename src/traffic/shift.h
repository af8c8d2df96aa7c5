/* A vehicle's offset from the middle of its track, and its move from one offset to another. The offset changes with
 * the odometer and never with time, so the wheels always roll. */
#pragma once

#include "map/track.h"

#define LEAST_SIDE_GAP 0.1 /* m; two that are nearer side by side than this are in each other's way */

#define PULLED_OUT 0.8 /* share of a move after which the axle is as good as over */

/* At rest, only `to` counts. */
typedef struct {
    double from, to;
    double start, length; /* odometer; 0 long at rest */
    double end;           /* from here on its trailers too are in line */
    float front, lag;     /* m by which its nose is ahead of the axle in the move, and its tail behind */
    float overshoot;      /* m that the nose swings beyond `to` */
    float bulge;          /* m that the tail swings back beyond `from` */
} Shift;

/* The offset, and its first and second derivatives by distance. */
typedef struct {
    double offset, slope, bend;
} Sideways;

Shift shift_make(const Traveller *traveller, double from, double to, double start, double length);
double shift_lag(const Traveller *traveller);
/* The shortest move over that width that its lock allows. */
double shift_shortest(const Traveller *traveller, double width);
/* The time that such a move takes when it is made with so much sideways acceleration. */
double shift_seconds(double width, double acceleration);

Sideways shift_at(const Shift *shift, double odometer);
/* The offsets of all of the body's middle line while the odometer goes from `from` to `to`. */
Band shift_offsets(const Shift *shift, double from, double to);
/* The offsets of whatever of it passes a stretch of the track, given by the readings that the axle has there. */
Band shift_offsets_beside(const Shift *shift, double from, double to);

static inline bool shift_is_under_way(const Shift *shift) {
    return shift->length > 0;
}

static inline bool shift_is_centred(const Shift *shift) {
    return shift->length == 0 && shift->to == 0;
}

static inline Shift shift_at_rest(double offset) {
    return (Shift){.from = offset, .to = offset};
}

static inline bool bands_clash(Band a, Band b) {
    return band_gap(a, b) < LEAST_SIDE_GAP;
}

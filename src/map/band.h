/* A band is a strip along a track, in metres to the left of its middle. */
#pragma once

#include "base/vec2.h"

typedef struct {
    double low, high;
} Band;

typedef ARRAY(Band) BandArray;

static inline Band band_around(double middle, double width) {
    return (Band){middle - width / 2, middle + width / 2};
}

static inline Band band_hull(Band a, Band b) {
    return (Band){lesser(a.low, b.low), greater(a.high, b.high)};
}

static inline Band band_moved(Band band, double offset) {
    return (Band){band.low + offset, band.high + offset};
}

/* As seen from the other direction. */
static inline Band band_reversed(Band band) {
    return (Band){-band.high, -band.low};
}

/* Negative where they overlap. */
static inline double band_gap(Band a, Band b) {
    return greater(a.low - b.high, b.low - a.high);
}

static inline bool band_covers(Band outer, Band inner, double slack) {
    return outer.low <= inner.low + slack && outer.high >= inner.high - slack;
}

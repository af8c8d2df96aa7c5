/* A rig tried along knots that are set off from its tracks' middle, to see where it leaves the carriageway.
 * line_plan improves a trial until it is the line. */
#pragma once

#include "map/line.h"

typedef struct {
    Pose middle; /* of the track */
    Band ground;
    Band lane; /* that it would rather keep to */
    bool is_corner;
    double offset;
    Pose pose; /* of the rear axle */
    double curvature;
} Knot;

/* A corner or a wheel of one part, with the rear axle at some knot. */
typedef struct {
    int knot, part;
    int level_with; /* the knot nearest to it */
    double ahead;   /* of its part's axle */
    double offset;
    Band ground;
    Vec2 kerb; /* the direction of the ground's edge on its side, as long as one metre of the track */
    bool is_wheel;
} Probe;

typedef struct {
    const LineQuery *query;
    double spacing;
    ARRAY(Knot) knots;
    int first, last;     /* the knots at `from` and `to`; there are more on both sides, for the nose and the tail */
    int last_tried;      /* it is tried no further */
    ARRAY(Probe) probes; /* those that are out of their lane, or near a kerb */
    LineFaults faults;
    int last_astray; /* the last knot at which a trailer is well off the middle */
} Trial;

#define KERB_COMFORT 0.25 /* m */

Trial trial_begin(const Map *map, const LineQuery *query, double tried_until);
/* After the offsets have changed. */
void trial_run(Trial *trial);
void trial_free(Trial *trial);

/* Signed, to the left; 0 within the band. */
static inline double beyond_band(Band band, double offset) {
    return offset - clamp(offset, band.low, band.high);
}

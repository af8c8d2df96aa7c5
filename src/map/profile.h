/* The cross-section of a road: its lanes from left to right, looking along it, and the lines painted between them. */
#pragma once

#include "base/array.h"
#include "base/colour.h"

#include <math.h>
#include <stdbool.h>

/* One bit for each group of road users. Scripts name the groups. */
typedef uint32_t Users;

enum { MOST_USER_GROUPS = 32, MOST_LANES_ONE_WAY = 8 };

/* A vehicle's outline, in metres from its rear axle. */
typedef struct {
    double front, back, width;
    double offset; /* of its middle to the left, when it stands for one that keeps to a side of its track */
} Body;

/* How a piece of ground looks. Of two that overlap on one level, the higher layer shows. */
typedef struct {
    Colour colour;
    int material;
    int layer;
    uint32_t source; /* stands for the script's definition of it */
} Surface;

enum { SURFACE_LAYERS = 16 };

/* A painted line; solid when `gap` is 0, and absent when `width` is. */
typedef struct {
    Colour colour;
    double width, dash, gap;
    uint32_t source; /* as for a surface */
} LineStyle;

typedef enum { FLOW_NONE, FLOW_FORWARD, FLOW_BACKWARD, FLOW_BOTH } Flow;

typedef enum { ARROW_LEFT = 1, ARROW_THROUGH = 2, ARROW_RIGHT = 4 } Arrow;

/* What a lane is to somebody on foot. A road with no footing of its own is walked beside, if all its lanes allow. */
typedef enum { FOOTING_NONE, FOOTING_BESIDE, FOOTING_ROUGH, FOOTING_PAVED } Footing;

typedef struct {
    double width;
    Flow flow;
    Users users;     /* none for ground that is only looked at */
    Body design;     /* the everyday vehicle here, which sets the stop lines */
    unsigned arrows; /* where its traffic may go at the junction ahead; 0 leaves that to the junction */
    bool raised;     /* beyond the kerb, like a pavement */
    Footing footing;
    Surface surface;
    LineStyle line; /* along its right edge */
    double offset;  /* of its middle, to the left of the road's centre line; profile_measure sets it */
} Lane;

typedef struct {
    ARRAY(Lane) lanes;
    Surface surface;      /* of the carriageway, and so of junctions */
    Surface kerb;         /* of its edge; transparent for none */
    double corner_radius; /* of the kerb at junctions */
    /* Set by profile_measure, in metres from the centre line, which is the middle of the carriageway. */
    double half_width, left_edge, right_edge;
    Users users;
} Profile;

void profile_measure(Profile *profile);
/* Swaps left and right, as for the other driving side. */
void profile_mirror(Profile *profile);
void profile_free(Profile *profile);

static inline bool body_contains(Body outer, Body inner) {
    return inner.front <= outer.front && inner.back <= outer.back &&
           inner.width + 2 * fabs(inner.offset - outer.offset) <= outer.width + 1e-9;
}

/* The width of a lane's track, and its offset to the left as its own traffic sees it. On a lane that is used both ways
 * each direction keeps to its side. */
double lane_track_width(const Lane *lane);
double lane_track_offset(const Lane *lane, bool forward, bool left_hand);

/* The tightest radius that the map gives a lane designed for this body: 5.2 m for a car. */
static inline double body_design_radius(Body body) {
    return 1.445 * body.front;
}

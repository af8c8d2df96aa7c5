/* A bay is a parking spot. Bays lie in rows along a road, and each is served by one of its lanes. */
#pragma once

#include "map/map.h"

typedef enum { BAY_PARALLEL, BAY_ANGLED, BAY_SQUARE } BayStyle;

enum { MOST_BAYS_ON_ROAD = 10000 };

/* A car leaves a bay straight, then on full lock, and then by the gentlest way to its lane. It comes in the same way.
 */
typedef struct {
    double lead;  /* m straight; negative in reverse */
    double turn;  /* rad on full lock, to the left */
    double joint; /* the distance on its lane at which it is in line */
} WayOut;

typedef struct {
    Pose axle;    /* of the car that it is made for */
    Slab outline; /* as painted */
    BayStyle style;
    int lane; /* among its road's lanes */
    int side; /* 1 for the left of that lane, -1 for the right */
    WayOut way;
    double stop; /* the distance on its lane at which a car that comes for it stands, short of all that it will sweep */
    bool is_off_road;
    bool is_closed;
    Entity holder; /* that is in it or has reserved it; one that is gone holds nothing */
} Bay;

/* The component, on every road. */
typedef struct {
    ARRAY(Bay) bays;
    uint64_t fingerprint; /* of all that they were laid out from */
    uint32_t served;      /* a bit for each lane that cars can both come to and leave */
    Box bounds;           /* round the road and its bays */
} RoadBays;

/* Zeroed, it is no bay. */
typedef struct {
    Entity road;
    int index;
} BayRef;

/* What a script asks for along a road. */
typedef struct {
    BayStyle style;
    int lane;         /* index in the profile; negative for a row beyond the road's edge */
    int side;         /* of such a row: 1 for the road's left, -1 for its right */
    uint32_t surface; /* the source of the surface that it must lie on; 0 for open ground */
    double share;     /* of its bays that are kept */
} BayRow;

typedef ARRAY(BayRow) BayRows;

/* A car is driven forwards into an angled bay, and reversed into the others. */
static inline bool bay_is_left_in_reverse(const Bay *bay) {
    return bay->style == BAY_ANGLED;
}

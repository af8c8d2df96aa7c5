/* Where the courses that a rig has planned would touch other rigs' plans, and the queues behind those rigs. */
#pragma once

#include "traffic/traffic.h"

/* Both stretches are odometer readings, each of its own vehicle. */
typedef struct {
    Vehicle *other;
    Place own, theirs;
} Clash;

typedef ARRAY(Clash) ClashArray;

static inline bool place_holds(Place place, double reading) {
    return place.from < reading && reading <= place.to;
}

/* With other rigs, and with those who queue behind them. The caller frees it. */
ClashArray clashes_find(Traffic *traffic, Vehicle *rig);
/* The last reading up to `gate` at which the rig would stand out of the other's way. */
double clashes_own_passing_place(const ClashArray *clashes, const Vehicle *other, double gate);
/* The same for the other, out of the rig's way. */
double clashes_their_passing_place(const ClashArray *clashes, const Vehicle *other, double gate);

/* Whether the follower has yet to drive where the leader is. */
bool is_queued_behind(const Vehicle *follower, const Vehicle *leader);
/* The reading at which it would stand if nobody got a further claim. */
double standing_point(const Traffic *traffic, const Vehicle *vehicle);

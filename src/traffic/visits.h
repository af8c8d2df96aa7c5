/* A vehicle's entries on tracks other than its legs. On a lane that runs its way it is a guest in the queue; on an
 * oncoming one it is among the passers. */
#pragma once

#include "traffic/traffic.h"

#define LANE_TOUCH 0.05 /* m */

/* Whether a band of `lane` reaches on to another lane of its road. */
static inline bool band_touches_lane(Band band, const Track *lane, const Track *other) {
    return band_gap(band_on_other(band, lane, other), band_around(0, other->width)) < LANE_TOUCH;
}

static inline bool visit_is_oncoming(const Vehicle *vehicle, const Visit *visit) {
    return isinf(visit->until) && visit->track->forward != vehicle_track(vehicle)->forward;
}

/* Enters it on every other lane that `band` touches; on the oncoming ones, or on those that run its way. */
void visits_begin(Traffic *traffic, Vehicle *vehicle, Band band, bool oncoming);
/* Its entry on its first leg becomes a guest's, for as long as anybody there could run into its tail. */
void visits_leave_tail(Traffic *traffic, Vehicle *vehicle);
/* Its first leg becomes a lane beside, and it a guest on the one that it was on. */
void visits_swap_lane(Traffic *traffic, Vehicle *vehicle, Track *lane);
/* Brings its band and its entries up to date, and ends the visits that are over. */
void visits_follow(Traffic *traffic, Vehicle *vehicle);
/* The same for one that keeps its slots. It changes only its own entries, and is false if there was more to do. */
bool visits_follow_in_place(const Traffic *traffic, Vehicle *vehicle);
void visits_end(Traffic *traffic, Vehicle *vehicle);

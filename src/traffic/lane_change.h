/* Changing lane. The vehicle belongs to the new lane at once, with an offset that falls to nothing as it drives, and
 * stays in the old lane's queue until it is out of it. The whole change lies where both lanes are free of claims. */
#pragma once

#include "traffic/traffic.h"

#define BRISK_SECONDS 3.0 /* that the quickest change takes */

enum { CHOICE_STEPS = 10 };

/* The system. */
void lane_changes_decide(void *context);
/* Who, in the lane that it is leaving, may stop it before it is out; no entity for nobody. */
Entity lane_change_hindrance(const Traffic *traffic, const Vehicle *vehicle);
/* The changes that its route needs after it leaves its road by that lane, or NO_WAY_ON. */
int lane_changes_after(const Map *map, const Vehicle *vehicle, const Track *lane);
/* Works out how far it can go before it must have left a lane that does not lead its way. */
void lane_change_note_deadline(Traffic *traffic, Vehicle *vehicle);

/* These are for the agenda, which has brought its outlook up to date. */
static inline bool lane_change_is_due(const Traffic *traffic, const Vehicle *vehicle) {
    double least = vehicle->outlook.least_change;
    double room = vehicle->reach - vehicle->odometer;
    bool has_room = (room >= least) & ((room >= BRISK_SECONDS * vehicle->speed) | (least == 0));
    bool may_choose = is_due(traffic, vehicle, CHOICE_STEPS) & (vehicle->held == 1) & has_room;
    return may_choose | ((vehicle->change_deadline < INFINITY) & (least < INFINITY));
}

typedef enum { LANES_IGNORED, LANES_WEIGHED_TOGETHER, LANES_CHOSEN_IN_TURN } LaneChore;

/* For one that is due. It also counts its wait at a deadline. */
LaneChore lane_change_chore(const Traffic *traffic, Vehicle *vehicle);

/* The queue of holders on each track, and the ledger of room that follows from it. */
#pragma once

#include "traffic/traffic.h"

#define LEDGER_SLACK 0.1 /* m more than its standing gap that each vehicle is allowed */

static inline double holder_distance(const Traffic *traffic, const Holder *holder) {
    return vehicle_of(traffic, holder->vehicle)->odometer - holder->base;
}

/* From its nose to the track's start. One that waits for a signal further back, for want of anywhere nearer to stand,
 * counts as being where it would be if its own line were the track's. */
static inline double holder_distance_short(const Traffic *traffic, const Holder *holder) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double distance = holder->base - vehicle->odometer - vehicle->traveller.body.front;
    bool is_held = vehicle->refusal.reason == WAIT_CLOSED && holder->base > vehicle->reach;
    return is_held ? lesser(distance, greater(vehicle->reach - vehicle->odometer, 0)) : distance;
}

/* For a `base`, to name the entry of a vehicle that is changing out of the lane. */
#define LEAVING NAN

/* -1 if it is not there. */
int holders_find(const HolderArray *holders, Entity vehicle, double base);
void holders_drop(HolderArray *holders, Entity vehicle, double base);
/* The index at which one at `distance` would stand in the queue. */
int holders_slot_at(const Traffic *traffic, const HolderArray *holders, double distance);

/* How a track's queue would stand if nobody got a further claim. */
typedef struct {
    double tail; /* the rear of the last to stand on it; INFINITY for none */
    Entity last;
    bool has_stander; /* somebody's reach ends on this track */
} Ledger;

/* What one more vehicle adds to a queue. */
static inline double ledger_length(const Vehicle *vehicle) {
    return vehicle->traveller.body.front + vehicle->traveller.body.back + vehicle->manner.standing_gap + LEDGER_SLACK;
}

/* For the holders ahead of `slot`. */
Ledger ledger_ahead(const Traffic *traffic, const Track *track, int slot);
/* The furthest that a vehicle's axle could get behind them. */
double ledger_room(const Ledger *ledger, const Vehicle *vehicle);
/* Counts a vehicle that will stop at `distance` at the latest. */
void ledger_add(Ledger *ledger, const Vehicle *vehicle, double distance);
/* Whether all from `slot` on would still get clear behind the ledger's queue, and none holds a claim beyond it. */
bool ledger_rest_fit(const Traffic *traffic, const Track *track, int slot, Ledger ledger);

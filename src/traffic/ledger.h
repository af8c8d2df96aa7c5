/* The ledger of room: how a track's queue would stand if nobody got a further claim. */
#pragma once

#include "traffic/holders.h"

#define LEDGER_SLACK 0.1 /* m more than its standing gap that each vehicle is allowed */

enum { MOST_FILES = 10 };

/* The end of a queue. */
typedef struct {
    double distance; /* of its rear; INFINITY for none */
    Entity last;
    bool has_stander; /* somebody's reach ends on this track */
} Tail;

/* Narrow vehicles queue side by side, so there is a tail for each band that is not hidden behind another. */
typedef struct {
    int count;
    Band bands[MOST_FILES];
    Tail tails[MOST_FILES];
} Ledger;

/* What one more vehicle adds to a queue. */
static inline double ledger_length(const Vehicle *vehicle) {
    return vehicle->traveller.body.front + vehicle_tail(vehicle) + vehicle->manner.standing_gap + LEDGER_SLACK;
}

/* The furthest that a vehicle's axle could get behind the tail. */
static inline double tail_room(Tail tail, const Vehicle *vehicle) {
    return tail.distance - vehicle->manner.standing_gap - LEDGER_SLACK - vehicle->traveller.body.front;
}

/* Fills it in for the holders ahead of `slot`. */
void ledger_ahead(const Traffic *traffic, const Track *track, int slot, Ledger *ledger);
Tail ledger_tail(const Ledger *ledger, Band band);
/* The tail ahead of `slot` for one in that band. */
Tail ledger_tail_ahead(const Traffic *traffic, const Track *track, int slot, Band band);
/* Counts a vehicle that will stop at `distance` at the latest. */
void ledger_add(Ledger *ledger, const Vehicle *vehicle, Band band, double distance);
/* Adds a newcomer at `slot`, and says whether all from there on would still get clear, and none that it is in the way
 * of holds a claim beyond the track. */
bool ledger_admits(const Traffic *traffic, const Track *track, int slot, Ledger *ledger, const Vehicle *vehicle,
                   Band band, double distance);

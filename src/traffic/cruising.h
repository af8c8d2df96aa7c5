/* Nine drivers in ten have only a kept leader and their own line to mind. They are decided here, together and with
 * hardly a branch, by the same rules as the rest. */
#pragma once

#include "traffic/decision.h"

enum { MOST_CRUISERS = MOST_WISHES / 2 };

typedef struct {
    Vehicle *vehicle;
    const Vehicle *leader; /* of its outlook; itself if that has none */
} Cruiser;

/* Its outlook must be up to date. */
static inline bool is_cruising(Cruiser cruiser, double now) {
    const Vehicle *vehicle = cruiser.vehicle;
    const Outlook *outlook = &vehicle->outlook;
    double gap = cruiser.leader->odometer - vehicle->odometer + outlook->lead_in;
    double first_line = lesser(lesser(vehicle->stop_line, cruiser.leader->stop_line), vehicle->change_deadline);
    bool has_more = outlook->holds_closed_turn | outlook->is_hindered | vehicle->ending | (vehicle->orders.count > 0);
    return (outlook->lead != LEAD_TANGLED) & !has_more & (gap >= LEAST_GAP / 2) & (first_line == INFINITY) &
           (vehicle->courtesy.until <= now);
}

void cruisers_decide(const Traffic *traffic, const Cruiser *cruisers, int count);

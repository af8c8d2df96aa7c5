#include "traffic/holders.h"

#define SAME_BASE 1e-6 /* m */

enum { DEEPEST_QUEUE = 6 };

int holders_find(const HolderArray *holders, Entity vehicle, double base) {
    for (int slot = 0; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        if (entity_equal(holder->vehicle, vehicle) &&
            (isnan(base) ? holder->leaving : fabs(holder->base - base) < SAME_BASE))
            return slot;
    }
    return -1;
}

void holders_drop(HolderArray *holders, Entity vehicle, double base) {
    int slot = holders_find(holders, vehicle, base);
    if (slot >= 0)
        array_remove(holders, slot);
}

int holders_slot_at(const Traffic *traffic, const HolderArray *holders, double distance) {
    int slot = holders->count;
    while (slot > 0 && holder_distance(traffic, &holders->items[slot - 1]) < distance)
        slot--;
    return slot;
}

double ledger_room(const Ledger *ledger, const Vehicle *vehicle) {
    return ledger->tail - vehicle->manner.standing_gap - LEDGER_SLACK - vehicle->traveller.body.front;
}

void ledger_add(Ledger *ledger, const Vehicle *vehicle, double distance) {
    ledger->tail = lesser(distance, ledger_room(ledger, vehicle)) - vehicle->traveller.body.back;
    ledger->last = vehicle->entity;
}

/* One that will drive on beyond the track, or reach its goal, takes no room. */
static void count_holder(const Traffic *traffic, const Track *track, const Holder *holder, Ledger *ledger) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double stop = vehicle->reach - holder->base;
    bool passes = stop > track->path.length || vehicle->ending;
    if (is_courteous(traffic, vehicle))
        stop = lesser(stop, vehicle->courtesy.line - holder->base);
    if (passes && !is_courteous(traffic, vehicle) && lesser(stop, track->path.length) <= ledger_room(ledger, vehicle))
        return;
    if (holder->leaving)
        stop = lesser(stop, vehicle->change.start + vehicle->change.length - holder->base);
    ledger->has_stander = ledger->has_stander || !passes;
    ledger_add(ledger, vehicle, stop);
}

/* It holds only free stretches beyond the track, so the queue further on may reach back to it. */
static bool may_queue_back(const Traffic *traffic, const Track *track, const Holder *holder) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double end = holder->base + track->path.length;
    return vehicle->clear < end && vehicle->reach > end && !holder->leaving;
}

static Ledger ledger_within(const Traffic *traffic, const Track *track, int slot, int depth);

/* The queue as far back as this holder, from the lane on which its reach ends. */
static Ledger ledger_beyond(const Traffic *traffic, const Holder *holder, int depth) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    const Leg *last = &vehicle->legs.items[vehicle->held - 1];
    int slot = holders_find(&track_state(traffic, last->track)->holders, vehicle->entity, last->base);
    Ledger ledger = ledger_within(traffic, last->track, slot + 1, depth);
    return (Ledger){.tail = ledger.tail + last->base - holder->base, .last = ledger.last};
}

static Ledger ledger_within(const Traffic *traffic, const Track *track, int slot, int depth) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    int first = depth < DEEPEST_QUEUE && track->next.count == 1 ? slot : 0;
    while (first > 0 && !may_queue_back(traffic, track, &holders->items[first - 1]))
        first--;
    Ledger ledger =
        first > 0 ? ledger_beyond(traffic, &holders->items[first - 1], depth + 1) : (Ledger){.tail = INFINITY};
    for (int i = first; i < slot; i++)
        count_holder(traffic, track, &holders->items[i], &ledger);
    return ledger;
}

Ledger ledger_ahead(const Traffic *traffic, const Track *track, int slot) {
    return ledger_within(traffic, track, slot, 0);
}

bool ledger_rest_fit(const Traffic *traffic, const Track *track, int slot, Ledger ledger) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    for (; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        if (!holder->leaving && vehicle->reach - holder->base > track->path.length)
            return false;
        bool on_its_way = vehicle->odometer < vehicle->clear && !holder->leaving;
        if (on_its_way && ledger_room(&ledger, vehicle) < vehicle->clear - holder->base)
            return false;
        count_holder(traffic, track, holder, &ledger);
    }
    return true;
}

#include "traffic/holders.h"

#define SAME_BASE 1e-6 /* m */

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
    bool held_back = vehicle->courtesy.until > traffic_time(traffic) && vehicle->courtesy.line >= vehicle->clear;
    if (held_back)
        stop = lesser(stop, vehicle->courtesy.line - holder->base);
    bool passes = stop > track->path.length || (vehicle->ending && !held_back);
    if (passes && lesser(stop, track->path.length) <= ledger_room(ledger, vehicle))
        return;
    if (holder->leaving)
        stop = lesser(stop, vehicle->change.start + vehicle->change.length - holder->base);
    ledger_add(ledger, vehicle, stop);
}

Ledger ledger_ahead(const Traffic *traffic, const Track *track, int slot) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    Ledger ledger = {.tail = INFINITY};
    for (int i = 0; i < slot; i++)
        count_holder(traffic, track, &holders->items[i], &ledger);
    return ledger;
}

bool ledger_rest_fit(const Traffic *traffic, const Track *track, int slot, Ledger ledger) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    for (; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        bool on_its_way = vehicle->odometer < vehicle->clear && !holder->leaving;
        if (on_its_way && ledger_room(&ledger, vehicle) < vehicle->clear - holder->base)
            return false;
        count_holder(traffic, track, holder, &ledger);
    }
    return true;
}

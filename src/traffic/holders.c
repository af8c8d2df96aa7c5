#include "traffic/holders.h"
#include "traffic/outlook.h"

#define SAME_BASE 1e-6 /* m */

int holders_find(const HolderArray *holders, Entity vehicle, double base) {
    for (int slot = 0; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        if (entity_equal(holder->vehicle, vehicle) &&
            (isnan(base) ? holder->is_guest : !holder->is_guest && fabs(holder->base - base) < SAME_BASE))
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

int holders_move_up(const Traffic *traffic, const Track *track, int slot) {
    HolderArray *holders = &track_state(traffic, track)->holders;
    Holder own = holders->items[slot];
    double distance = holder_distance(traffic, &own);
    int former = slot;
    for (; slot > 0 && holder_distance(traffic, &holders->items[slot - 1]) < distance; slot--)
        holders->items[slot] = holders->items[slot - 1];
    holders->items[slot] = own;
    if (slot < former)
        outlooks_note_newcomer(traffic, track, slot);
    return slot;
}

int holders_own_slot(const Traffic *traffic, Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[0];
    const HolderArray *holders = &track_state(traffic, leg->track)->holders;
    int guess = vehicle->slot;
    if (guess >= holders->count || !entity_equal(holders->items[guess].vehicle, vehicle->entity) ||
        holders->items[guess].base != leg->base)
        vehicle->slot = holders_find(holders, vehicle->entity, leg->base);
    return vehicle->slot;
}

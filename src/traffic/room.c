#include "traffic/room.h"

#include "traffic/favours.h"
#include "traffic/holders.h"

static Wait way_through(const Stretch *stretch, int index, const Ledger *ledger) {
    const Vehicle *vehicle = stretch->vehicle;
    const Leg *leg = &vehicle->legs.items[index];
    double room = leg->base + ledger_room(ledger, vehicle);
    if (stretch->is_free ? !ledger->has_stander : room >= stretch->clear)
        return (Wait){0};
    return (Wait){index < vehicle->held && room < stretch->from ? WAIT_LEADER : WAIT_ROOM, ledger->last};
}

static Wait room_at_end(const Traffic *traffic, const Stretch *stretch, int slot, Ledger ledger) {
    const Vehicle *vehicle = stretch->vehicle;
    const Leg *leg = &vehicle->legs.items[stretch->last_leg];
    const TrackState *state = track_state(traffic, leg->track);
    bool is_new = stretch->last_leg >= vehicle->held;
    double room = leg->base + ledger_room(&ledger, vehicle);
    if (stretch->is_free || (stretch->ending && room >= stretch->to))
        return (Wait){0};
    if (vehicle->overdraws && is_new && slot == state->holders.count && room + ledger_length(vehicle) >= stretch->clear)
        return (Wait){0};
    if (room < stretch->clear)
        return way_through(stretch, stretch->last_leg, &ledger);
    if (lesser(room, stretch->to) - favours_promised_length(traffic, vehicle, leg->track) < stretch->clear)
        return (Wait){WAIT_ROOM, state->promise.vehicle};
    ledger_add(&ledger, vehicle, stretch->to - leg->base);
    return !is_new || ledger_rest_fit(traffic, leg->track, slot, ledger) ? (Wait){0} : (Wait){WAIT_ROOM, ledger.last};
}

/* Lanes and turns alternate, and only lanes have places. */
Room room_find(const Traffic *traffic, const Stretch *stretch, const int *slots) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i += 2) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(traffic, leg->track)->holders;
        int last = i < vehicle->held ? holders_find(holders, vehicle->entity, leg->base) : holders->count;
        int slot = slots ? slots[i] : last;
        Ledger ledger = ledger_ahead(traffic, leg->track, slot);
        Wait wait =
            i < stretch->last_leg ? way_through(stretch, i, &ledger) : room_at_end(traffic, stretch, slot, ledger);
        if (wait.reason != WAIT_NONE)
            return (Room){wait, leg->track};
    }
    return (Room){.full_lane = NULL};
}

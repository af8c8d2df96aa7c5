#include "traffic/room.h"

#include "traffic/favours.h"
#include "traffic/holds.h"
#include "traffic/ledger.h"

static Wait way_through(const Stretch *stretch, int index, Tail tail) {
    const Vehicle *vehicle = stretch->vehicle;
    const Leg *leg = &vehicle->legs.items[index];
    double room = leg->base + tail_room(tail, vehicle);
    if (stretch->is_free ? !tail.has_stander : room >= stretch->clear)
        return (Wait){0};
    return (Wait){index < vehicle->held && room < stretch->from ? WAIT_LEADER : WAIT_ROOM, tail.last};
}

static Wait room_at_end(const Traffic *traffic, const Stretch *stretch, int slot, Ledger *ledger) {
    const Vehicle *vehicle = stretch->vehicle;
    const Leg *leg = &vehicle->legs.items[stretch->last_leg];
    const TrackState *state = track_state(traffic, leg->track);
    bool is_new = stretch->last_leg >= vehicle->held;
    Tail tail = ledger_tail(ledger, leg->band);
    double room = leg->base + tail_room(tail, vehicle);
    if (stretch->is_free || (stretch->ending && room >= stretch->to))
        return (Wait){0};
    if (vehicle->overdraws && is_new && slot == state->holders.count && room + ledger_length(vehicle) >= stretch->clear)
        return (Wait){0};
    if (room < stretch->clear)
        return way_through(stretch, stretch->last_leg, tail);
    if (lesser(room, stretch->to) - favours_promised_length(traffic, vehicle, leg->track) < stretch->clear)
        return (Wait){WAIT_ROOM, extras_of(state)->promise.vehicle};
    bool fits =
        !is_new || ledger_admits(traffic, leg->track, slot, ledger, vehicle, leg->band, stretch->to - leg->base);
    return fits ? (Wait){0} : (Wait){WAIT_ROOM, tail.last};
}

/* Lanes and turns alternate, and only lanes have places. */
Room room_find(const Traffic *traffic, const Stretch *stretch, const int *slots) {
    const Vehicle *vehicle = stretch->vehicle;
    Room blocked = holds_on_stretch(traffic, stretch);
    if (blocked.full_lane)
        return blocked;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i += 2) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(traffic, leg->track)->holders;
        int last = i < vehicle->held ? holders_find(holders, vehicle->entity, leg->base) : holders->count;
        int slot = slots ? slots[i] : last;
        Ledger ledger;
        ledger_ahead(traffic, leg->track, slot, &ledger);
        Wait wait = i < stretch->last_leg ? way_through(stretch, i, ledger_tail(&ledger, leg->band))
                                          : room_at_end(traffic, stretch, slot, &ledger);
        if (wait.reason != WAIT_NONE)
            return (Room){wait, leg->track};
    }
    return (Room){.full_lane = NULL};
}

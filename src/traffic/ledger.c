#include "traffic/ledger.h"

enum { DEEPEST_QUEUE = 6 };

static Tail nearer_tail(Tail a, Tail b) {
    Tail tail = b.distance < a.distance ? b : a;
    tail.has_stander = a.has_stander || b.has_stander;
    return tail;
}

Tail ledger_tail(const Ledger *ledger, Band band) {
    Tail tail = {.distance = INFINITY};
    for (int i = 0; i < ledger->count; i++)
        if (bands_clash(ledger->bands[i], band))
            tail = nearer_tail(tail, ledger->tails[i]);
    return tail;
}

static void add_tail(Ledger *ledger, Band band, Tail tail) {
    int kept = 0;
    for (int i = 0; i < ledger->count; i++) {
        if (band_covers(band, ledger->bands[i], LEAST_SIDE_GAP / 2))
            continue;
        ledger->bands[kept] = ledger->bands[i];
        ledger->tails[kept++] = ledger->tails[i];
    }
    /* When it is full, the tail that is furthest ahead matters least. */
    int index = kept < MOST_FILES ? kept : 0;
    for (int i = 1; i < kept && kept == MOST_FILES; i++)
        index = ledger->tails[i].distance > ledger->tails[index].distance ? i : index;
    ledger->bands[index] = band;
    ledger->tails[index] = tail;
    ledger->count = kept + (kept < MOST_FILES);
}

static void add_behind(Ledger *ledger, Tail ahead, const Vehicle *vehicle, Band band, double distance) {
    double rear = lesser(distance, tail_room(ahead, vehicle)) - vehicle_tail(vehicle);
    add_tail(ledger, band, (Tail){rear, vehicle->entity, ahead.has_stander});
}

void ledger_add(Ledger *ledger, const Vehicle *vehicle, Band band, double distance) {
    add_behind(ledger, ledger_tail(ledger, band), vehicle, band, distance);
}

/* One that will drive on beyond the track, or reach its goal, takes no room. */
static void count_holder(const Traffic *traffic, const Track *track, const Holder *holder, Ledger *ledger) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double held_at = lesser(vehicle->hold, is_courteous(traffic, vehicle) ? vehicle->courtesy.line : INFINITY);
    double stop = lesser(vehicle->reach, held_at) - holder->base;
    double gone = track->path.length + (vehicle->traveller.rig ? vehicle_tail(vehicle) : 0);
    bool passes = vehicle->reach - holder->base > track->path.length || vehicle->ending;
    bool is_held = held_at < vehicle->reach && stop < gone;
    Tail ahead = ledger_tail(ledger, holder->band);
    if (passes && !is_held && lesser(stop, track->path.length) <= tail_room(ahead, vehicle))
        return;
    if (holder->is_guest && shift_is_under_way(&vehicle->shift) && !vehicle_is_passing(vehicle))
        stop = lesser(stop, vehicle->shift.end - holder->base);
    ahead.has_stander = ahead.has_stander || !passes;
    add_behind(ledger, ahead, vehicle, holder->band, stop);
}

/* It holds only free stretches beyond the track, so the queue further on may reach back to it. */
static bool may_queue_back(const Traffic *traffic, const Track *track, const Holder *holder) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    double end = holder->base + track->path.length;
    return vehicle->clear < end && vehicle->reach > end && !holder->is_guest;
}

static void ledger_within(const Traffic *traffic, const Track *track, int slot, int depth, Ledger *ledger);

/* The queue as far back as this holder, from the lane on which its reach ends. */
static void ledger_beyond(const Traffic *traffic, const Holder *holder, int depth, Ledger *ledger) {
    const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
    const Leg *last = &vehicle->legs.items[vehicle->held - 1];
    int slot = holders_find(&track_state(traffic, last->track)->holders, vehicle->entity, last->base);
    ledger_within(traffic, last->track, slot + 1, depth, ledger);
    for (int i = 0; i < ledger->count; i++)
        ledger->tails[i] = (Tail){ledger->tails[i].distance + last->base - holder->base, ledger->tails[i].last, false};
}

static void ledger_within(const Traffic *traffic, const Track *track, int slot, int depth, Ledger *ledger) {
    const HolderArray *holders = &track_state(traffic, track)->holders;
    int first = depth < DEEPEST_QUEUE && track->next.count == 1 ? slot : 0;
    while (first > 0 && !may_queue_back(traffic, track, &holders->items[first - 1]))
        first--;
    ledger->count = 0;
    if (first > 0)
        ledger_beyond(traffic, &holders->items[first - 1], depth + 1, ledger);
    for (int i = 0; i < slot; i++)
        if (i >= first || !may_queue_back(traffic, track, &holders->items[i]))
            count_holder(traffic, track, &holders->items[i], ledger);
}

void ledger_ahead(const Traffic *traffic, const Track *track, int slot, Ledger *ledger) {
    ledger_within(traffic, track, slot, 0, ledger);
}

Tail ledger_tail_ahead(const Traffic *traffic, const Track *track, int slot, Band band) {
    Ledger ledger;
    ledger_ahead(traffic, track, slot, &ledger);
    return ledger_tail(&ledger, band);
}

bool ledger_admits(const Traffic *traffic, const Track *track, int slot, Ledger *ledger, const Vehicle *vehicle,
                   Band band, double distance) {
    ledger_add(ledger, vehicle, band, distance);
    const HolderArray *holders = &track_state(traffic, track)->holders;
    for (; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        if (other == vehicle)
            continue;
        if (!holder->is_guest && other->reach - holder->base > track->path.length && bands_clash(holder->band, band))
            return false;
        bool on_its_way = other->odometer < other->clear && !holder->is_guest;
        if (on_its_way && tail_room(ledger_tail(ledger, holder->band), other) < other->clear - holder->base)
            return false;
        count_holder(traffic, track, holder, ledger);
    }
    return true;
}

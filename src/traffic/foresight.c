#include "traffic/foresight.h"

#include "traffic/holders.h"

#define BEYOND 0.5         /* m past a zone's end that one must be able to get, to be sure of leaving it */
#define LEAST_PROGRESS 2.0 /* m; a ring with less slack than this counts as locked */

enum { MOST_NEEDS = 96, MOST_ROUNDS = 1000 };

typedef struct {
    Traffic *traffic;
    const Stretch *stretch;
    double own_need; /* what comes back to the asker */
} Trace;

static void require(Trace *trace, const Vehicle *vehicle, double odometer) {
    if (vehicle == trace->stretch->vehicle) {
        trace->own_need = greater(trace->own_need, lesser(odometer, trace->stretch->to));
        return;
    }
    odometer = lesser(odometer, vehicle->reach);
    if (odometer <= vehicle->odometer)
        return;
    array_each(need, &trace->traffic->encounters->needs) {
        if (need->vehicle != vehicle)
            continue;
        if (odometer > need->odometer)
            *need = (Need){vehicle, odometer, false};
        return;
    }
    array_push(&trace->traffic->encounters->needs, (Need){vehicle, odometer, false});
}

static void follow_order(Trace *trace, const Order *order, const Vehicle *vehicle, double odometer) {
    const Vehicle *first = traffic_vehicle(trace->traffic, order->first);
    if (first && odometer > order->from)
        require(trace, first, lesser(order->first_to + BEYOND, odometer + order->lead + vehicle->manner.standing_gap));
}

static void follow_leader(Trace *trace, const Vehicle *vehicle, const Leg *leg, const Holder *ahead, double odometer) {
    const Vehicle *leader = vehicle_of(trace->traffic, ahead->vehicle);
    double spacing = vehicle->traveller.body.front + vehicle->manner.standing_gap + vehicle_tail(leader);
    double distance = lesser(odometer - leg->base, leg->track->path.length) + spacing;
    if (distance > 0)
        require(trace, leader, ahead->base + distance);
}

static void follow_queue(Trace *trace, const Vehicle *vehicle, int index, double odometer) {
    const Stretch *stretch = trace->stretch;
    const Leg *leg = &vehicle->legs.items[index];
    const HolderArray *holders = &track_state(trace->traffic, leg->track)->holders;
    const int *slots = trace->traffic->encounters->slots.items;
    int slot = index < vehicle->held ? holders_find(holders, vehicle->entity, leg->base) : slots[index];
    /* One that is visiting the lane, or ends its trip, or is narrower, does not stand for those ahead of it. */
    for (int ahead = slot - 1; ahead >= 0; ahead--) {
        const Holder *holder = &holders->items[ahead];
        if (!bands_clash(holder->band, leg->band))
            continue;
        follow_leader(trace, vehicle, leg, holder, odometer);
        if (!holder->is_guest && !vehicle_of(trace->traffic, holder->vehicle)->ending &&
            band_covers(holder->band, leg->band, LEAST_SIDE_GAP / 2))
            break;
    }
    for (int i = stretch->vehicle->held; i <= stretch->last_leg && vehicle != stretch->vehicle; i++) {
        const Leg *own = &stretch->vehicle->legs.items[i];
        if (own->track == leg->track && slots[i] <= slot && bands_clash(own->band, leg->band))
            follow_leader(trace, vehicle, leg, &(Holder){.vehicle = stretch->vehicle->entity, .base = own->base},
                          odometer);
    }
}

static void follow_waits(Trace *trace, const Vehicle *vehicle, double odometer) {
    const Encounters *encounters = trace->traffic->encounters;
    bool is_asker = vehicle == trace->stretch->vehicle;
    array_each(order, &vehicle->orders)
        follow_order(trace, order, vehicle, odometer);
    array_each(conflict, &encounters->conflicts) {
        const Encounter *encounter = &encounters->list.items[conflict->encounter];
        if (encounter->leads ? encounter->other == vehicle : is_asker)
            follow_order(trace, encounter->leads ? &conflict->leading : &conflict->following, vehicle, odometer);
    }
    for (int i = 0; i < (is_asker ? trace->stretch->last_leg + 1 : vehicle->held); i++)
        follow_queue(trace, vehicle, i, odometer);
}

static Need *next_need(const Encounters *encounters) {
    array_each(need, &encounters->needs)
        if (!need->followed)
            return need;
    return NULL;
}

/* How far the asker must already have got, by way of all whom it waits for, in order to get to `odometer`. */
static double need_returned(Traffic *traffic, const Stretch *stretch, double odometer) {
    Trace trace = {traffic, stretch, -INFINITY};
    Encounters *encounters = traffic->encounters;
    array_clear(&encounters->needs);
    follow_waits(&trace, stretch->vehicle, odometer);
    for (int round = 0; round < MOST_ROUNDS && encounters->needs.count < MOST_NEEDS; round++) {
        Need *need = next_need(encounters);
        if (!need)
            return trace.own_need;
        need->followed = true;
        follow_waits(&trace, need->vehicle, need->odometer);
    }
    return INFINITY;
}

bool foresight_finds_lock(Traffic *traffic, const Stretch *stretch) {
    double odometer = stretch->clear;
    array_each(encounter, &traffic->encounters->list)
        if (encounter->leads)
            odometer = greater(odometer, lesser(encounter->own_through + BEYOND, stretch->to));
    while (odometer > stretch->from) {
        double returned = need_returned(traffic, stretch, odometer);
        if (returned > odometer - LEAST_PROGRESS && returned > stretch->from)
            return true;
        odometer = returned;
    }
    return false;
}

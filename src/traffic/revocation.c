/* Taking claims back: when a turn closes, and from a rig that cannot use its own while another waits for it. */
#include "traffic/agenda.h"
#include "traffic/claims.h"
#include "traffic/ledger.h"
#include "traffic/outlook.h"

#define FOLLOWER_BRAKING 6.0 /* m/s2 that may be asked of those behind one that stops */

/* The first of the legs that were claimed together with this one. */
static int claim_start(const Vehicle *vehicle, int index) {
    while (index > 1 && vehicle->legs.items[index - 1].gate == vehicle->legs.items[index].gate)
        index--;
    return index;
}

/* Where a rig needs the ground before the gate, one that cannot stop short of that ground drives on at amber. */
static double stopping_line(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, Aspect aspect) {
    const Courtesy *courtesy = &vehicle->courtesy;
    bool is_set_back = aspect == ASPECT_CLOSING && courtesy->until > traffic_time(traffic) &&
                       courtesy->line >= leg->clear && courtesy->line < vehicle->clear;
    return is_set_back ? lesser(leg->gate, courtesy->line) : leg->gate;
}

/* The first leg of a claim of the vehicle's that runs through a closed turn and is still wholly ahead; else 0. */
static int revocable_leg(const Traffic *traffic, const Vehicle *vehicle) {
    for (int i = 1; i < vehicle->held; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        Aspect aspect = track_aspect(leg->track, vehicle->traveller.users);
        if (aspect != ASPECT_OPEN && !leg->is_later_line && vehicle->last_chance < traffic_time(traffic) &&
            vehicle_can_stop(vehicle, stopping_line(traffic, vehicle, leg, aspect), AMBER_BRAKING))
            return claim_start(vehicle, i);
    }
    return 0;
}

/* The leg after the one that this holder's entry stands for; 0 if it holds nothing further. */
static int onward_leg(const Vehicle *vehicle, const Track *lane, const Holder *holder) {
    for (int i = 0; i + 1 < vehicle->held && !holder->is_guest; i++)
        if (vehicle->legs.items[i].track == lane && vehicle->legs.items[i].base == holder->base)
            return i + 1;
    return 0;
}

static bool counts_on(const Vehicle *other, const Vehicle *vehicle, double gate) {
    array_each(order, &other->orders)
        if (entity_equal(order->first, vehicle->entity) && order->first_from < gate && order->first_to > gate)
            return true;
    return false;
}

/* Whether a rig that sweeps this lane counts on it driving on beyond its gate. */
static bool is_counted_on(Traffic *traffic, const Vehicle *vehicle, const Leg *lane, double gate) {
    array_each(sweeper, &track_extras(traffic, lane->track)->sweepers)
        if (counts_on(vehicle_of(traffic, sweeper->vehicle), vehicle, gate))
            return true;
    return false;
}

/* Whether the holders from `slot` on could all stop on the lane, and would all fit. */
static bool queue_can_stop(Traffic *traffic, Track *lane, int slot) {
    const HolderArray *holders = &track_state(traffic, lane)->holders;
    Ledger ledger;
    ledger_ahead(traffic, lane, slot, &ledger);
    for (; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        int onward = onward_leg(vehicle, lane, holder);
        double gate = onward ? vehicle->legs.items[onward].gate : vehicle->reach;
        double clear = onward ? vehicle->legs.items[onward].clear : vehicle->clear;
        if (onward && (gate < holder->base || !vehicle_can_stop(vehicle, gate, FOLLOWER_BRAKING)))
            return false;
        if (onward && is_counted_on(traffic, vehicle, &vehicle->legs.items[onward - 1], gate))
            return false;
        if (vehicle->odometer < clear && tail_room(ledger_tail(&ledger, holder->band), vehicle) < clear - holder->base)
            return false;
        ledger_add(&ledger, vehicle, holder->band, gate - holder->base);
    }
    return true;
}

static void take_back(Traffic *traffic, Vehicle *vehicle, int first, Wait why) {
    if (vehicle->courtesy.line < vehicle->clear && !vehicle_can_stop(vehicle, vehicle->courtesy.line, FOLLOWER_BRAKING))
        vehicle->courtesy = (Courtesy){0};
    vehicle->reach = vehicle->legs.items[first].gate;
    vehicle->clear = vehicle->legs.items[first].clear;
    vehicle->ending = false;
    vehicle->refusal = why;
    for (int i = first; i < vehicle->held; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        TrackState *state = track_state(traffic, leg->track);
        holders_drop(&state->holders, vehicle->entity, leg->base);
        if (leg->track->is_turn)
            array_push(&state->expected, (Holder){.vehicle = vehicle->entity, .base = leg->base});
    }
    vehicle->held = first;
    outlook_note_move(vehicle);
    if (shift_is_under_way(&vehicle->shift) && vehicle->shift.start >= vehicle->reach)
        vehicle->shift = shift_at_rest(vehicle->shift.from);
}

/* Nobody may keep a claim behind one who has lost theirs. */
static bool revoke_queue(Traffic *traffic, const Vehicle *vehicle, int first, Wait why) {
    Leg lane = vehicle->legs.items[first - 1];
    const HolderArray *holders = &track_state(traffic, lane.track)->holders;
    int slot = holders_find(holders, vehicle->entity, lane.base);
    if (!queue_can_stop(traffic, lane.track, slot))
        return false;
    for (; slot < holders->count; slot++) {
        Vehicle *behind = vehicle_of(traffic, holders->items[slot].vehicle);
        int onward = onward_leg(behind, lane.track, &holders->items[slot]);
        if (onward)
            take_back(traffic, behind, onward, why);
    }
    return true;
}

void claims_cut_short(Traffic *traffic, Vehicle *vehicle, double gate, Wait why) {
    while (vehicle->held > 1 && gate < greater(vehicle->clear, vehicle->legs.items[vehicle->held - 1].base)) {
        int first = claim_start(vehicle, vehicle->held - 1);
        if (!vehicle_can_stop(vehicle, vehicle->legs.items[first].gate, vehicle->manner.braking) ||
            !revoke_queue(traffic, vehicle, first, why))
            return;
    }
    if (gate < vehicle->clear || gate >= vehicle->reach)
        return;
    if (vehicle->ending && !revoke_queue(traffic, vehicle, vehicle->held, why))
        return;
    vehicle->reach = gate;
    vehicle->ending = false;
    vehicle->refusal = why;
}

static bool is_spent(const Traffic *traffic, const Vehicle *vehicle, const Order *order) {
    const Vehicle *first = traffic_vehicle(traffic, order->first);
    return !first || first->odometer > order->first_to || first->reach <= order->first_from ||
           vehicle->reach <= order->from || vehicle->odometer > order->to;
}

void claims_drop_spent_orders(const Traffic *traffic, Vehicle *vehicle) {
    for (int i = vehicle->orders.count - 1; i >= 0; i--)
        if (is_spent(traffic, vehicle, &vehicle->orders.items[i]))
            array_remove(&vehicle->orders, i);
}

bool claims_may_be_revoked(const Traffic *traffic, const Vehicle *vehicle) {
    return revocable_leg(traffic, vehicle) > 0;
}

static void revoke_if_closed(Traffic *traffic, Vehicle *vehicle) {
    int first = revocable_leg(traffic, vehicle);
    if (first > 0)
        revoke_queue(traffic, vehicle, first, (Wait){.reason = WAIT_CLOSED});
}

void claims_revoke(void *context) {
    agenda_attend(context, agenda_vehicles(context, CHORE_REVOKE), FETCH_PASSAGE, revoke_if_closed);
}

#include "traffic/outlook.h"

#include "traffic/holders.h"
#include "traffic/itinerary.h"
#include "traffic/passing.h"

#include <assert.h>

static bool is_closed_to(const Vehicle *vehicle, const Leg *leg) {
    return track_aspect(leg->track, vehicle->traveller.users) != ASPECT_OPEN;
}

static bool is_in_pass(const Vehicle *vehicle) {
    return vehicle->pass.stage != PASS_NONE || vehicle->pass.waited != 0;
}

static bool is_plain(const Traffic *traffic, const Vehicle *vehicle) {
    return !vehicle->traveller.rig && shift_is_centred(&vehicle->shift) && vehicle->visits.count == 0 &&
           !is_in_pass(vehicle) && !passing_overtaker(traffic, vehicle);
}

static float least_change(const Vehicle *vehicle) {
    const Track *own = vehicle_track(vehicle);
    if (vehicle->manner.weaves)
        return 0;
    return own->beside[LEFT] || own->beside[RIGHT] ? (float)shortest_lane_change(vehicle->traveller.body) : INFINITY;
}

void outlook_take(const Traffic *traffic, Vehicle *vehicle) {
    const Leg *legs = vehicle->legs.items;
    const Track *own = legs->track;
    Outlook outlook = {
        .is_plain = is_plain(traffic, vehicle),
        .faces_closed_turn = vehicle->held < vehicle->legs.count && is_closed_to(vehicle, legs + vehicle->held),
        .is_in_pass = is_in_pass(vehicle),
        .is_rig = vehicle->traveller.rig != 0,
        .is_narrow = traveller_is_narrow(&vehicle->traveller),
        .least_change = least_change(vehicle),
        .next_base = vehicle->held > 1 ? legs[1].base : INFINITY,
        .legs_end = itinerary_leads_on(traffic->map, vehicle) ? leg_end(&array_last(&vehicle->legs)) : INFINITY};
    for (int i = 0; i < vehicle->held; i++) {
        const TrackState *state = track_state(traffic, legs[i].track);
        outlook.holds_closed_turn |= i % 2 != own->is_turn && i > 0 && is_closed_to(vehicle, legs + i);
        outlook.is_hindered |= track_is_hindered(state);
    }
    /* Nothing says when an obstacle or an overtaker has gone. */
    outlook.is_known = !outlook.is_hindered && !passing_overtaker(traffic, vehicle);
    vehicle->outlook = outlook;
}

static void take_leader(const Traffic *traffic, Vehicle *vehicle, const Leg *leg, const Holder *ahead) {
    Outlook *outlook = &vehicle->outlook;
    const Vehicle *leader = vehicle_of(traffic, ahead->vehicle);
    if (leader == vehicle || !hides_the_rest(leader, ahead, leg->band)) {
        outlook->lead = LEAD_TANGLED;
        return;
    }
    outlook->lead = leg == vehicle->legs.items ? LEAD_ON_OWN_TRACK : LEAD_ON_LATER_TRACK;
    outlook->leader = leader->entity;
    outlook->leader_moves = leader->moves;
    outlook->leader_base = leg->base;
    outlook->lead_in = leg->base - ahead->base - vehicle->traveller.body.front - vehicle_tail(leader);
}

void outlook_find_leader(const Traffic *traffic, Vehicle *vehicle) {
    Outlook *outlook = &vehicle->outlook;
    outlook->leader = (Entity){0};
    outlook->leader_base = INFINITY;
    outlook->lead_in = OPEN_ROAD;
    outlook->lead = outlook->is_plain ? LEAD_NONE : LEAD_TANGLED;
    for (int i = 0; i < vehicle->legs.count && outlook->lead == LEAD_NONE; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(traffic, leg->track)->holders;
        int slot = i == 0 ? holders_own_slot(traffic, vehicle) : holders_slot_at(traffic, holders, 0);
        if (slot > 0)
            take_leader(traffic, vehicle, leg, &holders->items[slot - 1]);
    }
}

void outlook_verify(const Traffic *traffic, const Vehicle *vehicle) {
    const Outlook *kept = &vehicle->outlook;
    Vehicle twin = *vehicle;
    const Outlook *fresh = &twin.outlook;
    outlook_take(traffic, &twin);
    assert(kept->holds_closed_turn == fresh->holds_closed_turn && kept->faces_closed_turn == fresh->faces_closed_turn);
    assert(kept->is_plain == fresh->is_plain && kept->is_hindered == fresh->is_hindered);
    assert(kept->is_in_pass == fresh->is_in_pass);
    assert(kept->is_narrow == fresh->is_narrow && kept->least_change == fresh->least_change);
    assert(kept->next_base == fresh->next_base && kept->legs_end == fresh->legs_end);
    if (!outlook_keeps_lead(traffic, kept))
        return;
    outlook_find_leader(traffic, &twin);
    assert(kept->lead == fresh->lead && entity_equal(kept->leader, fresh->leader));
    assert(kept->lead_in == fresh->lead_in && kept->leader_base == fresh->leader_base);
}

static void forget_leaders(const Traffic *traffic, const HolderArray *holders, int slot) {
    for (; slot < holders->count; slot++) {
        Outlook *outlook = &vehicle_of(traffic, holders->items[slot].vehicle)->outlook;
        outlook->lead = LEAD_UNKNOWN;
        outlook->leader = (Entity){0};
    }
}

void outlooks_note_newcomer(const Traffic *traffic, const Track *track, int slot) {
    const TrackState *state = track_state(traffic, track);
    forget_leaders(traffic, &state->holders, slot);
    forget_leaders(traffic, &state->expected, 0);
    for (int i = 0; i < track->previous.count && !track->is_turn; i++)
        forget_leaders(traffic, &track_state(traffic, track->previous.items[i])->expected, 0);
}

void outlooks_note_track(const Traffic *traffic, const Track *track) {
    if (track->id >= traffic->tracks.count)
        return;
    array_each(holder, &track_state(traffic, track)->holders)
        outlook_forget(vehicle_of(traffic, holder->vehicle));
    array_each(expected, &track_state(traffic, track)->expected)
        outlook_forget(vehicle_of(traffic, expected->vehicle));
}

void outlooks_forget_all(const Traffic *traffic) {
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        outlook_forget(vehicle);
}

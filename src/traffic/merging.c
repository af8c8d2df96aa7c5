#include "traffic/merging.h"

#include "map/places.h"
#include "map/zones.h"
#include "traffic/claims.h"
#include "traffic/encounters.h"
#include "traffic/holders.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/works.h"

static void find_neighbours(const Traffic *traffic, const Vehicle *vehicle, Opening *opening, int follower_slot) {
    const HolderArray *holders = &track_state(traffic, opening->lane)->holders;
    opening->leader_gap = OPEN_ROAD;
    opening->follower_gap = OPEN_ROAD;
    if (opening->slot > 0) {
        const Holder *ahead = &holders->items[opening->slot - 1];
        opening->leader = vehicle_of(traffic, ahead->vehicle);
        opening->leader_gap = bumper_gap(vehicle, opening->leader, holder_distance(traffic, ahead) - opening->distance);
    }
    if (follower_slot < holders->count) {
        const Holder *behind = &holders->items[follower_slot];
        opening->follower = vehicle_of(traffic, behind->vehicle);
        opening->follower_gap =
            bumper_gap(opening->follower, vehicle, opening->distance - holder_distance(traffic, behind));
    }
}

bool opening_at(Traffic *traffic, const Vehicle *vehicle, Track *lane, double distance, Opening *opening) {
    const Place *place =
        places_from(track_clearance(traffic->map, lane, track_body(traffic->map, lane, vehicle->body)), distance);
    if (!place || place->from > distance || is_under_construction(traffic->map, lane))
        return false;
    int slot = holders_slot_at(traffic, &track_state(traffic, lane)->holders, distance);
    *opening = (Opening){.lane = lane, .distance = distance, .gate = place->to, .slot = slot};
    find_neighbours(traffic, vehicle, opening, slot);
    return true;
}

Opening opening_around(const Traffic *traffic, const Vehicle *vehicle) {
    const Leg *leg = &vehicle->legs.items[0];
    Opening opening = {.lane = leg->track,
                       .distance = vehicle_distance(vehicle),
                       .gate = vehicle->reach - leg->base,
                       .slot = holders_find(&track_state(traffic, leg->track)->holders, vehicle->entity, leg->base)};
    find_neighbours(traffic, vehicle, &opening, opening.slot + 1);
    return opening;
}

/* Those still on their way to the lane need not be in the order of their distances, so each is checked. */
static bool followers_can_stop(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    const HolderArray *holders = &track_state(traffic, opening->lane)->holders;
    for (int slot = opening->slot; slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        double gap = bumper_gap(other, vehicle, opening->distance - holder_distance(traffic, holder));
        bool passes_gate = other->clear - holder->base > opening->distance;
        if (passes_gate || !motion_is_safe(other->speed, gap, vehicle->speed))
            return false;
    }
    return true;
}

bool opening_is_safe(Traffic *traffic, const Vehicle *vehicle, const Opening *opening) {
    if (opening->leader && !motion_is_safe(vehicle->speed, opening->leader_gap, opening->leader->speed))
        return false;
    if (!motion_is_safe(vehicle->speed, opening->gate - opening->distance + LEAST_GAP, 0))
        return false;
    if (!followers_can_stop(traffic, vehicle, opening))
        return false;
    Ledger ledger = ledger_ahead(traffic, opening->lane, opening->slot);
    ledger_add(&ledger, vehicle, opening->gate);
    return ledger_rest_fit(traffic, opening->lane, opening->slot, ledger) &&
           encounters_none_on(traffic, vehicle, opening->lane, opening->distance, opening->gate);
}

void opening_take(Traffic *traffic, Vehicle *vehicle, const Opening *opening) {
    double base = vehicle->legs.items[0].base;
    Holder holder = {vehicle->entity, base, track_body(traffic->map, opening->lane, vehicle->body), false};
    array_insert(&track_state(traffic, opening->lane)->holders, opening->slot, holder);
    claims_settle_in(vehicle, base + opening->gate);
    vehicle->bends_known_until = -INFINITY;
    lane_change_note_deadline(traffic, vehicle);
}

#include "traffic/precedence.h"

#include "map/junction.h"

#define ROLLING_BEHIND 0.8    /* s that one who yields may have to hang back behind the last with priority */
#define LONGEST_BLOCKING 12.0 /* s that one may expect to wait within a junction, rather than at its line */
#define ZONES_JOIN 1.0        /* m */
#define EQUALS_GAP 2.5        /* s by which one must be sooner to go ahead of an equal who claimed first */
#define PRIORITY_GAP 1.0      /* s likewise, ahead of one who should yield */

/* Of those on its own lane, a driver gives way only to narrow ones that are beside it on the side that it turns to. */
static bool comes_up_beside(const Vehicle *vehicle, const Leg *turn, const Vehicle *other) {
    const Leg *lane = &vehicle->legs.items[vehicle->held - 1];
    Band theirs = other->legs.items[0].band;
    return vehicle_track(other) == lane->track && other->manner.weaves && !bands_clash(theirs, lane->band) &&
           (theirs.low > lane->band.low) == (turn->track->angle > 0);
}

/* The seconds for which nobody with priority may get to the zone. */
static double time_needed(const Vehicle *vehicle, const Leg *leg, const Zone *zone) {
    return vehicle_time_to(vehicle, leg->base + zone->from) + leg->track->gap * vehicle->manner.gap_factor;
}

static Wait expected_in_zone(Traffic *traffic, const Vehicle *vehicle, const Leg *leg, const Zone *zone) {
    double needed = time_needed(vehicle, leg, zone);
    bool shares_lane = turn_entry(leg->track) == turn_entry(zone->other);
    array_each(expected, &track_state(traffic, zone->other)->expected) {
        const Vehicle *other = vehicle_of(traffic, expected->vehicle);
        if (other == vehicle || other->stalled || (shares_lane && !comes_up_beside(vehicle, leg, other)))
            continue;
        if (vehicle_time_to(other, expected->base + zone->other_from) < needed)
            return (Wait){WAIT_PRIORITY, other->entity};
    }
    return (Wait){0};
}

static bool yields_on_own_lane(Map *map, const Vehicle *vehicle, const Track *turn, const Track *other) {
    return other->is_turn && turn_entry(turn) == turn_entry(other) && other != turn && !vehicle->manner.weaves &&
           junction_yields(map, turn, other);
}

static Wait expected_at_turn(Traffic *traffic, const Stretch *stretch, const Leg *leg) {
    const Vehicle *vehicle = stretch->vehicle;
    double sight = leg->track->sight;
    bool too_far = sight > 0 && stretch->from - vehicle->odometer > sight;
    array_each(kept, leg_zones(traffic, leg)) {
        if (!too_far && traffic->tracks.items[kept->other].expected.count == 0)
            continue;
        Zone zone = map_zone(traffic->map, *kept);
        const Track *other = zone.other;
        if ((other->aspect != ASPECT_OPEN && !other->early) || zone.other_body != other->design)
            continue;
        bool yields = zone_priority(traffic->map, leg->track, &zone) == PRIORITY_THEIRS;
        if (!yields && !yields_on_own_lane(traffic->map, vehicle, leg->track, other))
            continue;
        if (too_far && yields) {
            stretch->vehicle->sees_from = stretch->from - sight;
            return (Wait){.reason = WAIT_PRIORITY};
        }
        Wait wait = expected_in_zone(traffic, vehicle, leg, &zone);
        if (wait.reason != WAIT_NONE)
            return wait;
    }
    return (Wait){0};
}

Wait precedence_of_expected(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held; i < stretch->last_leg && !is_impatient(vehicle); i++) {
        if (!vehicle->legs.items[i].track->is_turn)
            continue;
        Wait wait = expected_at_turn(traffic, stretch, &vehicle->legs.items[i]);
        if (wait.reason != WAIT_NONE)
            return wait;
    }
    return (Wait){0};
}

/* NULL unless it is expected on an open one. */
static const Leg *next_open_turn(const Vehicle *vehicle) {
    const Leg *leg = vehicle->legs.items + vehicle->held;
    return vehicle->held < vehicle->legs.count && leg->track->aspect == ASPECT_OPEN ? leg : NULL;
}

bool precedence_still_bars(const Traffic *traffic, const Vehicle *vehicle) {
    const Vehicle *other = traffic_vehicle(traffic, vehicle->refusal.other);
    const Leg *own = next_open_turn(vehicle);
    const Leg *theirs = other && !other->stalled ? next_open_turn(other) : NULL;
    if (!own || !theirs || is_impatient(vehicle) || !zones_are_known(own->track, leg_zone_body(own)) ||
        turn_entry(own->track) == turn_entry(theirs->track))
        return false;
    array_each(kept, leg_zones(traffic, own)) {
        if (kept->other != theirs->track->id)
            continue;
        Zone zone = map_zone(traffic->map, *kept);
        if (zone.other_body == zone.other->design &&
            vehicle_time_to(other, theirs->base + zone.other_from) < time_needed(vehicle, own, &zone))
            return true;
    }
    return false;
}

static double gap_to_lead(const Vehicle *vehicle, const Encounter *encounter) {
    if (encounter->priority == PRIORITY_THEIRS)
        return encounter->gap * vehicle->manner.gap_factor;
    return encounter->priority == PRIORITY_MINE ? PRIORITY_GAP : EQUALS_GAP;
}

/* A zone that runs on from one claim into the next keeps the answer that it had. */
static bool already_waits(const Encounter *encounter, const Vehicle *vehicle) {
    array_each(order, &encounter->other->orders)
        if (entity_equal(order->first, vehicle->entity) && order->first_to > encounter->from - ZONES_JOIN &&
            order->from < encounter->other_to)
            return true;
    return false;
}

/* The other may come to stand in the zone, so whoever goes second must be able to wait where it is in nobody's way. */
static WaitReason answer_lingering(const Stretch *stretch, Encounter *encounter, bool bold) {
    const Vehicle *vehicle = stretch->vehicle;
    const Vehicle *other = encounter->other;
    bool clears = encounter->own_through <= stretch->clear || (stretch->ending && stretch->to <= stretch->clear);
    /* Two rigs would each be left in the other's way. */
    bool are_rigs = stretch->course && other->traveller.rig;
    bool can_wait = encounter->from >= greater(stretch->place, stretch->from) && !are_rigs;
    bool is_sooner =
        vehicle_time_to(other, encounter->other_from) > vehicle_time_to(vehicle, encounter->from) + EQUALS_GAP;
    bool may_lead = encounter->can_lead && (clears || (!are_rigs && encounter->other_from >= other->clear));
    encounter->leads = may_lead && (!can_wait || (bold && is_sooner));
    return encounter->leads || can_wait ? WAIT_NONE : WAIT_SWEEP;
}

static WaitReason answer(const Stretch *stretch, Encounter *encounter, bool bold) {
    const Vehicle *vehicle = stretch->vehicle;
    encounter->leads = false;
    if (!encounter->has_zone)
        return WAIT_NONE;
    if (encounter->can_lead && (encounter->is_behind || already_waits(encounter, vehicle))) {
        encounter->leads = true;
        return WAIT_NONE;
    }
    if (encounter->is_behind)
        return WAIT_CROSSING;
    if (!encounter_will_clear(encounter))
        return answer_lingering(stretch, encounter, bold);
    const Order *zone = &encounter->decisive;
    double own_time = vehicle_time_to(vehicle, zone->from);
    bool may_lead = bold && encounter->can_lead && encounter->own_through <= stretch->clear;
    encounter->leads =
        may_lead && (vehicle_closed_line(encounter->other) < zone->first_from ||
                     vehicle_time_to(encounter->other, zone->first_from) > own_time + gap_to_lead(vehicle, encounter));
    if (encounter->leads || is_impatient(vehicle))
        return WAIT_NONE;
    double lag = vehicle_time_to(encounter->other, lesser(zone->first_to, zone->from + zone->lead)) - own_time;
    if (encounter->priority == PRIORITY_THEIRS)
        return lag <= ROLLING_BEHIND ? WAIT_NONE : WAIT_PRIORITY;
    bool would_block = zone->from < stretch->clear && lag + encounter->other->standing > LONGEST_BLOCKING;
    return would_block ? WAIT_CROSSING : WAIT_NONE;
}

Wait precedence_decide(Traffic *traffic, const Stretch *stretch, bool bold) {
    Wait wait = {0};
    array_each(encounter, &traffic->encounters->list) {
        WaitReason reason = answer(stretch, encounter, bold);
        if (reason != WAIT_NONE && wait.reason != WAIT_SWEEP)
            wait = (Wait){reason, encounter->other->entity};
    }
    return wait;
}

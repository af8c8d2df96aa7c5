#include "traffic/precedence.h"

#include "map/zones.h"

#define ROLLING_BEHIND 0.8    /* s that one who yields may have to hang back behind the last with priority */
#define LONGEST_BLOCKING 12.0 /* s that one may expect to wait within a junction, rather than at its line */
#define EQUALS_GAP 2.5        /* s by which one must be sooner to go ahead of an equal who claimed first */
#define PRIORITY_GAP 1.0      /* s likewise, ahead of one who should yield */

static Wait expected_in_zone(Traffic *traffic, const Vehicle *vehicle, const Leg *leg, const Zone *zone) {
    double gap = leg->track->gap * vehicle->manner.gap_factor;
    double needed = vehicle_time_to(vehicle, leg->base + zone->from) + gap;
    array_each(expected, &track_state(traffic, zone->other)->expected) {
        const Vehicle *other = vehicle_of(traffic, expected->vehicle);
        if (other != vehicle && !other->stalled && vehicle_time_to(other, expected->base + zone->other_from) < needed)
            return (Wait){WAIT_PRIORITY, other->entity};
    }
    return (Wait){0};
}

static Wait expected_at_turn(Traffic *traffic, const Stretch *stretch, const Leg *leg) {
    const Vehicle *vehicle = stretch->vehicle;
    double sight = leg->track->sight;
    bool too_far = sight > 0 && stretch->from - vehicle->odometer > sight;
    BodyId body = track_body(traffic->map, leg->track, vehicle->body);
    array_each(zone, &track_clearance(traffic->map, leg->track, body)->zones) {
        const Track *other = zone->other;
        if (other->aspect != ASPECT_OPEN || zone->other_body != other->design)
            continue;
        if (!too_far && track_state(traffic, other)->expected.count == 0)
            continue;
        if (zone_priority(traffic->map, leg->track, zone) != PRIORITY_THEIRS)
            continue;
        Wait wait = too_far ? (Wait){.reason = WAIT_PRIORITY} : expected_in_zone(traffic, vehicle, leg, zone);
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

static double gap_to_lead(const Vehicle *vehicle, const Encounter *encounter) {
    if (encounter->priority == PRIORITY_THEIRS)
        return encounter->gap * vehicle->manner.gap_factor;
    return encounter->priority == PRIORITY_MINE ? PRIORITY_GAP : EQUALS_GAP;
}

static WaitReason answer(const Stretch *stretch, Encounter *encounter, bool bold) {
    const Vehicle *vehicle = stretch->vehicle;
    encounter->leads = false;
    if (!encounter->has_zone)
        return WAIT_NONE;
    if (!encounter_will_clear(encounter)) {
        encounter->leads = encounter->can_lead;
        return encounter->can_lead ? WAIT_NONE : WAIT_SWEEP;
    }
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

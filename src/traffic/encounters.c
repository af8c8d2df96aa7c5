#include "traffic/encounters.h"

#include "map/junction.h"
#include "map/zones.h"
#include "traffic/holders.h"
#include "traffic/works.h"

#define ONE_MEETING 6.0       /* m between two parts of it, on each vehicle's way */
#define GIVING_WAY_MARGIN 0.6 /* s of its speed that one who is asked to give way may drive on for */
#define CHAIN_REACH 40.0      /* m */

Priority zone_priority(Map *map, const Track *track, const Zone *zone) {
    const Track *other = zone->other;
    if (!track->is_turn || !other->is_turn || !entity_equal(track->owner, other->owner))
        return PRIORITY_NONE;
    if (turn_entry(track) == turn_entry(other))
        return PRIORITY_NONE;
    bool mine_yields = junction_yields(map, track, other);
    bool theirs_yields = junction_yields(map, other, track);
    if (mine_yields && theirs_yields)
        return zone->from < zone->other_from ? PRIORITY_THEIRS : PRIORITY_MINE;
    if (mine_yields)
        return PRIORITY_THEIRS;
    return theirs_yields ? PRIORITY_MINE : PRIORITY_NONE;
}

static bool holds_zone(const Traffic *traffic, const Holder *holder, const Zone *zone) {
    if (holder->body != zone->other_body)
        return false;
    const Vehicle *other = vehicle_of(traffic, holder->vehicle);
    return other->odometer - holder->base <= zone->other_to && other->reach - holder->base > zone->other_from;
}

static bool is_one_meeting(const Encounter *a, const Encounter *b) {
    return a->other == b->other && a->from < b->to + ONE_MEETING && b->from < a->to + ONE_MEETING &&
           a->other_from < b->other_to + ONE_MEETING && b->other_from < a->other_to + ONE_MEETING;
}

/* The encounter at `index` is taken off the list, and its parts go to the one that will be added next. */
static void absorb(Encounters *encounters, int index, Encounter *into) {
    const Encounter *known = &encounters->list.items[index];
    into->from = lesser(into->from, known->from);
    into->to = greater(into->to, known->to);
    into->other_from = lesser(into->other_from, known->other_from);
    into->other_to = greater(into->other_to, known->other_to);
    array_remove(&encounters->list, index);
    int added = encounters->list.count;
    array_each(conflict, &encounters->conflicts)
        conflict->encounter =
            conflict->encounter == index ? added : conflict->encounter - (conflict->encounter > index);
    array_each(sharing, &encounters->sharings)
        sharing->encounter = sharing->encounter == index ? added : sharing->encounter - (sharing->encounter > index);
}

/* A zone that runs from one track on to the next is two parts, which would be unsafe with different answers. */
static int encounter_for(Encounters *encounters, Vehicle *other, const Order *part) {
    Encounter encounter = {.other = other,
                           .from = part->from,
                           .to = part->to,
                           .other_from = part->first_from,
                           .other_to = part->first_to,
                           .other_through = -INFINITY,
                           .own_through = -INFINITY,
                           .can_lead = true};
    for (int i = encounters->list.count - 1; i >= 0; i--)
        if (is_one_meeting(&encounters->list.items[i], &encounter))
            absorb(encounters, i, &encounter);
    array_push(&encounters->list, encounter);
    return encounters->list.count - 1;
}

/* Whether `track` comes soon after the odometer reading `base` among a vehicle's first `count` legs. */
static bool goes_on_to(const Vehicle *vehicle, int count, double base, const Track *track, double length) {
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + count; leg++)
        if (leg->track == track && leg->base > base && leg->base < base + length + CHAIN_REACH)
            return true;
    return false;
}

static bool holds_track(const Vehicle *vehicle, const Track *track) {
    for (int i = 0; i < vehicle->held; i++)
        if (vehicle->legs.items[i].track == track)
            return true;
    return false;
}

static bool could_give_way(const Vehicle *vehicle, const Order *order, const Vehicle *first) {
    double stop = vehicle->odometer + stopping_distance(vehicle->speed, vehicle->manner.braking) +
                  GIVING_WAY_MARGIN * vehicle->speed;
    double behind_first = first->odometer - order->lead;
    return stop <= order->from || (vehicle->odometer <= behind_first &&
                                   stop <= behind_first + stopping_distance(first->speed, vehicle->manner.braking));
}

static Conflict make_conflict(const Vehicle *vehicle, double base, const Zone *zone, const Holder *holder) {
    Order following = {.first = holder->vehicle,
                       .from = base + zone->from,
                       .to = base + zone->to,
                       .lead = zone->lead + holder->base - base,
                       .first_from = holder->base + zone->other_from,
                       .first_to = holder->base + zone->other_to};
    Order leading = {.first = vehicle->entity,
                     .from = following.first_from,
                     .to = following.first_to,
                     .lead = zone->other_lead + base - holder->base,
                     .first_from = following.from,
                     .first_to = following.to};
    return (Conflict){.following = following, .leading = leading};
}

static void meet_in_zone(Traffic *traffic, const Stretch *stretch, const Leg *leg, const Zone *zone,
                         const Holder *holder) {
    const Vehicle *vehicle = stretch->vehicle;
    Vehicle *other = vehicle_of(traffic, holder->vehicle);
    if (zone->chain > 0 && goes_on_to(vehicle, stretch->last_leg + 1, leg->base, zone->other, leg->track->path.length))
        return;
    if (zone->chain < 0 && goes_on_to(other, other->held, holder->base, leg->track, zone->other->path.length))
        return;
    Conflict conflict = make_conflict(vehicle, leg->base, zone, holder);
    conflict.encounter = encounter_for(traffic->encounters, other, &conflict.following);
    /* One that is behind on the asker's own way already keeps its distance, however roughly its zone says so. */
    bool is_behind =
        zone->chain < 0 && other->odometer - holder->base < vehicle->odometer - leg->base + zone->other->path.length;
    bool is_ahead = zone->chain > 0 && leg->base < stretch->from && holds_track(other, leg->track);
    conflict.can_lead = is_behind || (!is_ahead && could_give_way(other, &conflict.leading, vehicle));
    if (leg->track->retired || zone->other->retired) {
        conflict.can_lead = conflict.can_lead && works_may_lead(stretch, other, &conflict.leading);
        conflict.is_queue = !conflict.can_lead && zone_runs_along(zone);
    }
    conflict.priority = zone_priority(traffic->map, leg->track, zone);
    if (conflict.priority != PRIORITY_NONE)
        conflict.gap = leg->track->gap;
    array_push(&traffic->encounters->conflicts, conflict);
}

static void sum_up(Encounter *encounter, const Conflict *conflict) {
    if (!conflict->is_queue)
        encounter->other_through = greater(encounter->other_through, conflict->following.first_to);
    encounter->own_through = greater(encounter->own_through, conflict->following.to);
    encounter->can_lead = encounter->can_lead && conflict->can_lead;
    if (!encounter->has_zone || (encounter->priority == PRIORITY_NONE && conflict->priority != PRIORITY_NONE)) {
        encounter->decisive = conflict->following;
        encounter->priority = conflict->priority;
        encounter->gap = conflict->gap;
    }
    encounter->has_zone = true;
}

static void meet_in_zones(Traffic *traffic, const Stretch *stretch, const Leg *leg) {
    BodyId body = track_body(traffic->map, leg->track, stretch->vehicle->body);
    array_each(zone, &track_clearance(traffic->map, leg->track, body)->zones) {
        const HolderArray *holders = &track_state(traffic, zone->other)->holders;
        if (holders->count == 0 || !stretch_enters(stretch, leg, zone))
            continue;
        array_each(holder, holders)
            if (!entity_equal(holder->vehicle, stretch->vehicle->entity) && holds_zone(traffic, holder, zone))
                meet_in_zone(traffic, stretch, leg, zone, holder);
    }
}

static void meet_on_track(Traffic *traffic, const Stretch *stretch, int index) {
    const Leg *leg = &stretch->vehicle->legs.items[index];
    const HolderArray *holders = &track_state(traffic, leg->track)->holders;
    for (int slot = holders_slot_at(traffic, holders, 0); slot < holders->count; slot++) {
        const Holder *holder = &holders->items[slot];
        Vehicle *other = vehicle_of(traffic, holder->vehicle);
        if (other == stretch->vehicle)
            continue;
        Order part = {.from = leg->base,
                      .to = leg_end(leg),
                      .first_from = holder->base,
                      .first_to = holder->base + leg->track->path.length};
        Sharing sharing = {encounter_for(traffic->encounters, other, &part), index, slot};
        array_push(&traffic->encounters->sharings, sharing);
    }
}

void encounters_find(Traffic *traffic, const Stretch *stretch) {
    Encounters *encounters = traffic->encounters;
    array_clear(&encounters->list);
    array_clear(&encounters->conflicts);
    array_clear(&encounters->sharings);
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        if (i >= vehicle->held)
            meet_on_track(traffic, stretch, i);
        meet_in_zones(traffic, stretch, &vehicle->legs.items[i]);
    }
    array_each(conflict, &encounters->conflicts)
        sum_up(&encounters->list.items[conflict->encounter], conflict);
}

bool encounters_place(Traffic *traffic, const Stretch *stretch) {
    Encounters *encounters = traffic->encounters;
    const Vehicle *vehicle = stretch->vehicle;
    array_resize(&encounters->slots, stretch->last_leg + 1);
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(traffic, leg->track)->holders;
        encounters->slots.items[i] =
            i < vehicle->held ? holders_find(holders, vehicle->entity, leg->base) : holders->count;
    }
    array_each(sharing, &encounters->sharings) {
        int *slot = &encounters->slots.items[sharing->leg];
        if (encounters->list.items[sharing->encounter].leads)
            *slot = sharing->slot < *slot ? sharing->slot : *slot;
        else if (sharing->slot >= *slot)
            return false;
    }
    return true;
}

bool encounters_none_on(Traffic *traffic, const Vehicle *vehicle, Track *lane, double from, double to) {
    array_each(zone, &track_clearance(traffic->map, lane, track_body(traffic->map, lane, vehicle->body))->zones) {
        if (zone->to < from || zone->from >= to)
            continue;
        array_each(holder, &track_state(traffic, zone->other)->holders)
            if (!entity_equal(holder->vehicle, vehicle->entity) && holds_zone(traffic, holder, zone))
                return false;
    }
    return true;
}

void encounters_free(Encounters *encounters) {
    array_free(&encounters->list);
    array_free(&encounters->conflicts);
    array_free(&encounters->sharings);
    array_free(&encounters->slots);
    array_free(&encounters->needs);
    free(encounters);
}

#include "traffic/encounters.h"

#include "map/junction.h"
#include "traffic/abreast.h"
#include "traffic/holders.h"
#include "traffic/rivals.h"
#include "traffic/works.h"

#define ONE_MEETING 6.0       /* m between two parts of it, on each vehicle's way */
#define GIVING_WAY_MARGIN 0.6 /* s of its speed that one who is asked to give way may drive on for */
#define CHAIN_REACH 40.0      /* m */
#define BEFORE_TRACK 0.05     /* m */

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

static bool is_turn_within(const Stage *stage, double from, double to) {
    return stage->track->is_turn && stage->base < to + CHAIN_REACH / 2 &&
           stage->base + stage->track->path.length > from - CHAIN_REACH / 2;
}

/* A course's zone takes its priority from the first turns of the two that lie in one junction, near the zone. */
static void find_priority(Map *map, const Stretch *stretch, const Rival *rival, Conflict *conflict) {
    const Order *order = &conflict->following;
    Stage own_track = {(Track *)rival->track, rival->base};
    Stage other_track = {rival->zone.other, rival->other_base};
    const StageArray *own = rival->track ? &(StageArray){&own_track, 1, 1} : &stretch->course->stages;
    const StageArray *theirs = rival->other_course ? &rival->other_course->stages : &(StageArray){&other_track, 1, 1};
    array_each(mine, own)
        array_each(other, theirs) {
            if (conflict->priority != PRIORITY_NONE || !is_turn_within(mine, order->from, order->to) ||
                !is_turn_within(other, order->first_from, order->first_to))
                continue;
            Zone zone = {other->track, .from = (float)(order->from - mine->base),
                         .other_from = (float)(order->first_from - other->base)};
            conflict->priority = zone_priority(map, mine->track, &zone);
            conflict->gap = conflict->priority == PRIORITY_NONE ? 0 : mine->track->gap;
        }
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

/* A zone that begins with its track goes on from the track before, so the very start is no place to wait. */
static double waiting_line(const Track *track, double from) {
    return track && from <= 0 ? -BEFORE_TRACK : from;
}

static Conflict make_conflict(const Vehicle *vehicle, const Rival *rival) {
    const Zone *zone = &rival->zone;
    Order following = {.first = rival->other->entity,
                       .from = rival->base + waiting_line(rival->track, zone->from),
                       .to = rival->base + zone->to,
                       .lead = zone->lead + rival->other_base - rival->base,
                       .first_from = rival->other_base + waiting_line(zone->other, zone->other_from),
                       .first_to = rival->other_base + zone->other_to};
    Order leading = {.first = vehicle->entity,
                     .from = following.first_from,
                     .to = following.first_to,
                     .lead = zone->other_lead + rival->base - rival->other_base,
                     .first_from = following.from,
                     .first_to = following.to};
    return (Conflict){.following = following, .leading = leading};
}

/* Whether the zone is only the one running into the other on a way that they share. */
static bool is_following(const Stretch *stretch, const Rival *rival) {
    const Zone *zone = &rival->zone;
    if (zone->chain > 0)
        return goes_on_to(stretch->vehicle, stretch->last_leg + 1, rival->base, zone->other, rival->track->path.length);
    return zone->chain < 0 &&
           goes_on_to(rival->other, rival->other->held, rival->other_base, rival->track, zone->other->path.length);
}

/* The leg that the other holds on the same track, where the two cannot pass; or NULL. */
static const Leg *leg_in_way(const Vehicle *other, const Leg *own) {
    for (const Leg *leg = other->legs.items; leg < other->legs.items + other->held; leg++)
        if (leg->track == own->track && bands_clash(leg->band, own->band))
            return leg;
    return NULL;
}

static bool is_further_on(const Vehicle *other, const Leg *leg, const Vehicle *vehicle, const Leg *own) {
    return other->odometer - leg->base > vehicle->odometer - own->base;
}

/* Where the other is on the asker's last lane, in the asker's way: 1 ahead of it, -1 behind, and otherwise 0. */
static int place_in_queue(const Vehicle *vehicle, const Vehicle *other) {
    const Leg *own = &vehicle->legs.items[vehicle->held - 1];
    const Leg *leg = leg_in_way(other, own);
    if (!leg)
        return 0;
    return is_further_on(other, leg, vehicle, own) ? 1 : -1;
}

/* One that is behind on the asker's own way already keeps its distance, however roughly its zone says so. */
static bool can_lead(const Stretch *stretch, const Rival *rival, const Conflict *conflict) {
    const Vehicle *vehicle = stretch->vehicle;
    const Vehicle *other = rival->other;
    const Zone *zone = &rival->zone;
    bool is_abreast = !shift_is_centred(&vehicle->shift) || !shift_is_centred(&other->shift);
    if (zone->chain < 0 &&
        other->odometer - rival->other_base < vehicle->odometer - rival->base + zone->other->path.length &&
        (!is_abreast || place_in_queue(vehicle, other) < 0))
        return true;
    bool is_ahead = zone->chain > 0 ? rival->base < stretch->from && holds_track(other, rival->track)
                                    : (stretch->course || rival->other_course) && place_in_queue(vehicle, other) > 0;
    return !is_ahead && could_give_way(other, &conflict->leading, vehicle);
}

/* One behind the asker can still go first in a zone that it passes short of the asker, as at the mouth of a dead end
 * from which the asker will come back. */
static bool is_stuck_behind(const Vehicle *vehicle, const Encounter *encounter) {
    const Vehicle *other = encounter->other;
    const Leg *own = &vehicle->legs.items[vehicle->held - 1];
    const Leg *leg = leg_in_way(other, own);
    if (!leg || is_further_on(other, leg, vehicle, own))
        return false;
    double asker = leg->base + vehicle->odometer - own->base;
    double queue = asker - vehicle_tail(vehicle) - other->traveller.body.front - other->manner.standing_gap;
    return encounter->other_through > lesser(other->clear, queue);
}

typedef struct {
    Traffic *traffic;
    const Stretch *stretch;
} Asking;

static void meet_in_zone(void *context, const Rival *rival) {
    const Asking *asking = context;
    if (is_following(asking->stretch, rival))
        return;
    Conflict conflict = make_conflict(asking->stretch->vehicle, rival);
    const Order *order = &conflict.following;
    if (abreast_part_ways(asking->stretch, rival->other, (Place){order->from, order->to},
                          (Place){order->first_from, order->first_to}))
        return;
    conflict.encounter = encounter_for(asking->traffic->encounters, rival->other, &conflict.following);
    conflict.can_lead = can_lead(asking->stretch, rival, &conflict);
    if (works_involve(asking->stretch->vehicle, rival)) {
        conflict.can_lead = conflict.can_lead && works_may_lead(asking->stretch, rival->other, &conflict.leading);
        conflict.is_queue = !conflict.can_lead && zone_runs_along(&rival->zone);
    }
    find_priority(asking->traffic->map, asking->stretch, rival, &conflict);
    array_push(&asking->traffic->encounters->conflicts, conflict);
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
    RivalSearch search = {
        traffic, vehicle, stretch->from, stretch->to, .visit = meet_in_zone, .context = &(Asking){traffic, stretch}};
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        if (i >= vehicle->held)
            meet_on_track(traffic, stretch, i);
        if (!stretch->course)
            rivals_on_track(&search, leg->track, leg->body, leg->base);
    }
    if (stretch->course)
        rivals_on_course(&search, stretch->course);
    array_each(conflict, &encounters->conflicts)
        sum_up(&encounters->list.items[conflict->encounter], conflict);
    array_each(encounter, &encounters->list)
        encounter->is_behind = stretch->course && is_stuck_behind(vehicle, encounter);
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

void encounters_free(Encounters *encounters) {
    array_free(&encounters->list);
    array_free(&encounters->conflicts);
    array_free(&encounters->sharings);
    array_free(&encounters->slots);
    array_free(&encounters->needs);
    free(encounters);
}

#include "traffic/interlock.h"

#include "traffic/claims.h"
#include "traffic/clashes.h"
#include "traffic/courses.h"
#include "traffic/favours.h"
#include "traffic/ledger.h"

#define LONG_RANGE 350.0 /* m */
#define SHORT_RANGE 30.0 /* m */
#define MARGIN 0.1       /* m */
#define HELD_UP 2.0      /* s of standing */

enum { REVIEW_STEPS = 7, IDLE_REVIEW_STEPS = 28 };

double interlock_range(const Map *map, const Vehicle *vehicle) {
    return rig_is_long(map_rig(map, vehicle->traveller.rig)) ? LONG_RANGE : SHORT_RANGE;
}

typedef struct {
    const Traffic *traffic;
    const Vehicle *vehicle;
    ClashArray clashes;
} Lookout;

static bool overlaps_place_at(Place stretch, double reading) {
    return stretch.from < reading + SHORTEST_PLACE + MARGIN && reading < stretch.to;
}

/* The first reading from `reading` on at which it could stand out of the other rig's way. */
static double way_out(const Lookout *lookout, const Vehicle *other, double reading) {
    const Vehicle *vehicle = lookout->vehicle;
    for (double before = -INFINITY; reading > before;) {
        before = reading;
        array_each(clash, &lookout->clashes)
            if (clash->other == other && overlaps_place_at(clash->own, reading))
                reading = clash->own.to + MARGIN;
        array_each(course, &vehicle->courses)
            if (overlaps_place_at((Place){course->line.from, course->clear}, reading))
                reading = greater(reading, course->clear);
    }
    return reading;
}

/* Whether the clash's vehicle can no longer be kept out of it, and stays in it for as long as `head` stands. */
static bool is_stuck_in(const Traffic *traffic, const Clash *clash, const Vehicle *head) {
    const Vehicle *other = clash->other;
    if (other != head && !is_queued_behind(other, head))
        return false;
    if (other == head && !other->ending && place_holds(clash->theirs, other->reach))
        return true;
    double point = standing_point(traffic, other);
    if (other->ending && point >= other->reach)
        return false;
    bool is_too_late = other->clear > clash->theirs.from ||
                       !vehicle_can_stop(other, clash->theirs.from + MARGIN, other->manner.braking);
    return place_holds(clash->theirs, point) && (point >= other->reach || is_too_late);
}

static bool blocks_way(const Lookout *lookout, const Vehicle *head, Place way) {
    array_each(clash, &lookout->clashes)
        if (clash->own.to > way.from + 2 * MARGIN && clash->own.from < way.to &&
            is_stuck_in(lookout->traffic, clash, head))
            return true;
    return false;
}

/* Whether its queue would stop it short of that reading, behind a rig that may have to wait for yet another. */
static bool is_hemmed_in(const Lookout *lookout, double reading) {
    const Vehicle *vehicle = lookout->vehicle;
    const Leg *leg = vehicle->legs.items;
    while (leg < &array_last(&vehicle->legs) && (leg->track->is_turn || leg_end(leg) < reading))
        leg++;
    const HolderArray *holders = &track_state(lookout->traffic, leg->track)->holders;
    int slot = holders_find(holders, vehicle->entity, leg->base);
    slot = slot < 0 ? holders->count : slot;
    bool follows_contender = false;
    for (int i = 0; i < slot; i++)
        follows_contender = follows_contender || vehicle_of(lookout->traffic, holders->items[i].vehicle)->has_rivals;
    Band band = band_around(0, leg->track->width);
    return follows_contender &&
           leg->base + tail_room(ledger_tail_ahead(lookout->traffic, leg->track, slot, band), vehicle) < reading;
}

/* A clash in which the asker, standing at that reading, would block a rig and might not get out of its way again. */
static const Clash *lock_at(const Lookout *lookout, double reading) {
    array_each(clash, &lookout->clashes) {
        const Vehicle *other = clash->other;
        if (!other->traveller.rig || !place_holds(clash->own, reading) ||
            clash->theirs.to <= standing_point(lookout->traffic, other) + 2 * MARGIN)
            continue;
        Place way = {reading, way_out(lookout, other, reading)};
        if (blocks_way(lookout, other, way) ||
            (!is_queued_behind(other, lookout->vehicle) && is_hemmed_in(lookout, way.to)))
            return clash;
    }
    return NULL;
}

static bool is_worth_moving_to(const Stretch *stretch, double gate) {
    return gate >= greater(stretch->place, stretch->from) + SHORTEST_PLACE;
}

/* The gate up to which another rig's way is kept for it: its own, or its next if it has waited long for others. */
static double kept_until(const Vehicle *vehicle, const Vehicle *other, double now) {
    bool has_turn = (other->refusal.reason == WAIT_SWEEP || other->refusal.reason == WAIT_COURTESY) &&
                    other->relents_until <= now &&
                    other->refused_time > greater(other->manner.patience / 2, vehicle->refused_time);
    array_each(course, &other->courses)
        if (has_turn && course->line.to > other->reach + MARGIN)
            return course->line.to;
    return other->reach;
}

/* Where another rig may stand in its way further along the stretch's place, or has the next turn there, it goes as far
 * as it can meanwhile. */
static Wait stop_short(Stretch *stretch, const ClashArray *clashes, double now) {
    array_each(clash, clashes) {
        const Vehicle *other = clash->other;
        double kept = kept_until(stretch->vehicle, other, now);
        bool lingers = clash->theirs.from + MARGIN < kept && clash->theirs.to - MARGIN > other->clear;
        if (!other->traveller.rig || !lingers || clash->own.from + MARGIN >= stretch->to ||
            clash->own.to <= stretch->from)
            continue;
        double gate = clashes_own_passing_place(clashes, other, clash->own.from);
        if (is_worth_moving_to(stretch, gate)) {
            stretch->to = gate;
            stretch->ending = false;
        } else if (kept > other->reach && clashes_own_passing_place(clashes, other, stretch->from) == stretch->from) {
            return (Wait){WAIT_COURTESY, other->entity};
        }
    }
    return (Wait){0};
}

/* A rig claims a whole place at once. One that is held up on the way gives back the part that the asker needs. */
static void take_unused_ground(Traffic *traffic, const Stretch *stretch, const ClashArray *clashes) {
    array_each(clash, clashes) {
        Vehicle *other = clash->other;
        bool is_needed = clash->own.from < stretch->to && clash->own.to > stretch->from;
        if (!other->traveller.rig || !is_needed || clash->theirs.from >= other->reach || other->standing < HELD_UP ||
            clash->theirs.from < other->odometer || vehicle_is_unsettled(other))
            continue;
        double gate =
            greater(clashes_their_passing_place(clashes, other, clash->theirs.from), other->odometer + MARGIN / 2);
        claims_cut_short(traffic, other, gate, (Wait){0});
    }
}

static Wait limit(Stretch *stretch, const Lookout *lookout) {
    Wait wait = stop_short(stretch, &lookout->clashes, traffic_time(lookout->traffic));
    if (wait.reason != WAIT_NONE)
        return wait;
    const Clash *first = stretch->ending ? NULL : lock_at(lookout, stretch->to);
    if (!first)
        return (Wait){0};
    double gate = stretch->to;
    for (const Clash *lock = first; lock; lock = lock_at(lookout, gate))
        gate = lock->own.from;
    if (is_worth_moving_to(stretch, gate)) {
        stretch->to = gate;
        return (Wait){0};
    }
    /* Waiting helps only where the other can get by. */
    bool is_in_vain = lock_at(lookout, stretch->from) || is_queued_behind(first->other, stretch->vehicle);
    return is_in_vain ? (Wait){0} : (Wait){WAIT_SWEEP, first->other->entity};
}

Wait interlock_limit(Traffic *traffic, Stretch *stretch) {
    Vehicle *vehicle = stretch->vehicle;
    int index = (int)(stretch->course - vehicle->courses.items);
    if (!stretch->ending)
        courses_plan(traffic, vehicle, stretch->to + interlock_range(traffic->map, vehicle));
    stretch->course = &vehicle->courses.items[index];
    Lookout lookout = {traffic, vehicle, clashes_find(traffic, vehicle)};
    if (vehicle->starved_time > 0)
        take_unused_ground(traffic, stretch, &lookout.clashes);
    Wait wait = limit(stretch, &lookout);
    array_free(&lookout.clashes);
    return wait;
}

static bool follows_a_rival(const Lookout *lookout, const Vehicle *follower) {
    array_each(clash, &lookout->clashes)
        if (clash->other->traveller.rig && is_queued_behind(follower, clash->other))
            return !is_queued_behind(follower, lookout->vehicle);
    return false;
}

/* Plans change, and others come into range, so a gate that was safe when it was claimed may not be any more. */
static void draw_back_gate(Traffic *traffic, Vehicle *vehicle, const Lookout *lookout) {
    if (vehicle->ending || vehicle_is_unsettled(vehicle))
        return;
    double gate = vehicle->reach;
    for (const Clash *lock = lock_at(lookout, gate); lock; lock = lock_at(lookout, gate))
        gate = lock->own.from;
    if (gate < vehicle->reach && vehicle_can_stop(vehicle, gate, AMBER_BRAKING))
        claims_cut_short(traffic, vehicle, gate, (Wait){0});
}

/* Those who queue behind another rig stop short of this one's way, rather than stand in it. */
static void keep_way_clear(const Lookout *lookout) {
    const Traffic *traffic = lookout->traffic;
    array_each(clash, &lookout->clashes) {
        Vehicle *other = clash->other;
        if (!follows_a_rival(lookout, other))
            continue;
        double point = standing_point(traffic, other);
        if (point >= other->reach || !place_holds(clash->theirs, point))
            continue;
        double line = clashes_their_passing_place(&lookout->clashes, other, point);
        if (line < other->clear || !vehicle_can_stop(other, line + MARGIN, other->manner.braking))
            line = clash->theirs.from;
        if (line >= other->clear && vehicle_can_stop(other, line + MARGIN, other->manner.braking))
            favours_hold_at(traffic, other, line, other->ahead);
    }
}

void interlock_review(Traffic *traffic, Vehicle *vehicle) {
    if (!is_due(traffic, vehicle, vehicle->has_rivals ? REVIEW_STEPS : IDLE_REVIEW_STEPS))
        return;
    Lookout lookout = {traffic, vehicle, clashes_find(traffic, vehicle)};
    vehicle->has_rivals = lookout.clashes.count > 0;
    draw_back_gate(traffic, vehicle, &lookout);
    keep_way_clear(&lookout);
    array_free(&lookout.clashes);
}

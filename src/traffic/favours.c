#include "traffic/favours.h"

#include "traffic/ledger.h"
#include "traffic/precedence.h"

#define URGING_RANGE 90.0  /* m from its gate */
#define FAVOUR_TIME 0.75   /* s for which a courtesy or a promise lasts unless renewed */
#define FAVOUR_CYCLE 130.0 /* s; favours lapse for the last part of each, in case they lock the traffic unseen */
#define FAVOUR_SHARE 0.9
#define LONGEST_RED 110.0 /* s; a queue that has moved since then is slow, not locked */

static double waiting_since(const Traffic *traffic, const Vehicle *vehicle) {
    return traffic_time(traffic) - vehicle->refused_time;
}

double favours_promised_length(const Traffic *traffic, const Vehicle *vehicle, const Track *lane) {
    const Promise *promise = &track_extras(traffic, lane)->promise;
    bool binds = promise->until > traffic_time(traffic) && !entity_equal(promise->vehicle, vehicle->entity) &&
                 promise->since < waiting_since(traffic, vehicle);
    return binds ? promise->length : 0;
}

static bool waits_for_slow_queue(const Traffic *traffic, const Vehicle *vehicle) {
    const Vehicle *last = traffic_vehicle(traffic, vehicle->refusal.other);
    return vehicle->refusal.reason == WAIT_ROOM && last && last->standing < LONGEST_RED;
}

static bool favours_apply(const Traffic *traffic, const Vehicle *vehicle) {
    bool have_lapsed = fmod(vehicle->refused_time, FAVOUR_CYCLE) >= FAVOUR_SHARE * FAVOUR_CYCLE;
    return vehicle->relents_until <= traffic_time(traffic) && (!have_lapsed || waits_for_slow_queue(traffic, vehicle));
}

static void promise_room(Traffic *traffic, const Vehicle *vehicle, const Track *lane, double length) {
    Promise *promise = &extras_to_change(track_state(traffic, lane))->promise;
    if (favours_promised_length(traffic, vehicle, lane) > 0)
        return;
    *promise = (Promise){vehicle->entity, length, waiting_since(traffic, vehicle), traffic_time(traffic) + FAVOUR_TIME};
}

void favours_keep_lane(Traffic *traffic, const Vehicle *vehicle) {
    double now = traffic_time(traffic);
    Promise *promise = &extras_to_change(track_state(traffic, vehicle_track(vehicle)))->promise;
    if (promise->until <= now || promise->since >= now - vehicle->standing - STEP_SECONDS)
        *promise = (Promise){vehicle->entity, INFINITY, now - vehicle->standing, now + FAVOUR_TIME};
}

/* Nobody else may stop on the lanes that it must pass, nor take the space that it needs beyond them. */
static void promise_stretch(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held + 1; i <= stretch->last_leg; i += 2) {
        const Leg *leg = &vehicle->legs.items[i];
        double beyond_cars = vehicle->traveller.rig ? stretch->clear - leg->base : 0;
        promise_room(traffic, vehicle, leg->track,
                     i < stretch->last_leg ? INFINITY : ledger_length(vehicle) + beyond_cars);
    }
}

void favours_hold_at(const Traffic *traffic, Vehicle *vehicle, double line, Entity favoured) {
    double now = traffic_time(traffic);
    if (vehicle->courtesy.until <= now || vehicle->courtesy.line >= line)
        vehicle->courtesy = (Courtesy){favoured, line, now + FAVOUR_TIME};
}

/* A lane that has drained for it stays empty until it has gone. */
static void renew_promises(Traffic *traffic, const Stretch *stretch) {
    double now = traffic_time(traffic);
    array_each(id, &stretch->course->near) {
        Promise *promise = &extras_to_change(&traffic->tracks.items[*id])->promise;
        if (entity_equal(promise->vehicle, stretch->vehicle->entity) && promise->until > now && isinf(promise->length))
            promise->until = now + FAVOUR_TIME;
    }
}

/* Those who would stand in the ground that it sweeps are asked to stop short, while those already there drain. */
static void hold_back_newcomers(Traffic *traffic, const Stretch *stretch, bool only_followers) {
    const Vehicle *vehicle = stretch->vehicle;
    array_each(encounter, &traffic->encounters->list) {
        Vehicle *other = encounter->other;
        bool would_face = stretch->course && other->traveller.rig && encounter->own_through > stretch->clear;
        if (!encounter->has_zone || (!encounter->is_behind && (only_followers || would_face)))
            continue;
        if (!encounter->is_behind && encounter_will_clear(encounter)) {
            /* A line within its claim binds it only if that claim is taken back. */
            if (is_impatient(vehicle) && encounter->other_from < other->clear && !is_courteous(traffic, other))
                favours_hold_at(traffic, other, encounter->other_from, vehicle->entity);
        } else if (encounter->other_from < other->clear) {
            if (vehicle->starved_time > 0)
                promise_room(traffic, vehicle, other->legs.items[other->held - 1].track, INFINITY);
        } else if (vehicle_can_stop(other, encounter->other_from, other->manner.braking)) {
            favours_hold_at(traffic, other, encounter->other_from, vehicle->entity);
        }
    }
}

/* Beyond a junction there may be room for only one or two. If each asked on only as it neared its gate, no more than
 * those could be crossing at a time. */
static void urge_on(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held + 1; i <= stretch->last_leg; i += 2) {
        const Track *lane = vehicle->legs.items[i].track;
        array_each(holder, &track_state(traffic, lane)->holders) {
            Vehicle *other = vehicle_of(traffic, holder->vehicle);
            if (other->reach - other->odometer < URGING_RANGE && other->clear - holder->base < lane->path.length)
                other->urged = true;
        }
    }
}

static bool turns_back(const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    const Track *from = vehicle->legs.items[vehicle->held - 1].track;
    const Track *to = vehicle->legs.items[stretch->last_leg].track;
    return stretch->course && entity_equal(from->owner, to->owner) && from->forward != to->forward;
}

void favours_ask(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    if (vehicle->refusal.reason == WAIT_ROOM)
        urge_on(traffic, stretch);
    bool is_starving = vehicle->starved_time > 0 && is_impatient(vehicle);
    if (vehicle->overdraws || (is_starving && favours_apply(traffic, vehicle)))
        promise_stretch(traffic, stretch);
    /* While it lacks room itself, holding others back would only keep them in its way. But its own queue cannot drain.
     */
    WaitReason reason = vehicle->refusal.reason;
    bool swings = reason == WAIT_SWEEP || (stretch->course && reason != WAIT_ROOM && reason != WAIT_OBSTACLE &&
                                           reason != WAIT_ONCOMING && reason != WAIT_COURTESY);
    swings = swings && favours_apply(traffic, vehicle);
    if (!swings && !turns_back(stretch))
        return;
    if (swings && stretch->course && is_starving)
        renew_promises(traffic, stretch);
    encounters_find(traffic, stretch);
    hold_back_newcomers(traffic, stretch, !swings);
}

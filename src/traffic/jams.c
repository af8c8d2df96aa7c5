#include "traffic/jams.h"

#include "traffic/agenda.h"
#include "traffic/claims.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/motion.h"
#include "traffic/parts.h"
#include "traffic/room.h"
#include "traffic/waiting.h"
#include "traffic/works.h"

#define FORGETTING 0.97F /* share of a lane's recent wait that outlasts each round */
#define SETTLED 1.0      /* s that every vehicle in a ring must have stood before it is turned */
#define RELENTING 8.0    /* s */
#define AT_THE_LINE 0.01 /* m */
#define AT_THE_GATE 0.05 /* m */
#define LOCKED 240.0     /* s that every vehicle in a ring must have stood before one is removed */

enum { MOST_AVOIDED = 5, LONGEST_RING = 1000 };

static void remember_waits(Traffic *traffic) {
    array_each(recent, &traffic->map->recent_waits)
        *recent *= FORGETTING;
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        if (vehicle->lane_wait == 0)
            continue;
        float *recent = &traffic->map->recent_waits.items[vehicle_track(vehicle)->id];
        *recent = (float)greater(*recent, vehicle->lane_wait);
    }
}

/* Tries one way after another until one has room; if none has, it goes back to the best. */
static void take_any_exit(Traffic *traffic, Vehicle *vehicle) {
    Track *avoided[MOST_AVOIDED];
    for (int count = 0; count < MOST_AVOIDED; count++) {
        Stretch stretch = stretch_next(traffic, vehicle);
        avoided[count] = room_find(traffic, &stretch, NULL).full_lane;
        if (!avoided[count] && count > 0)
            return;
        if (!avoided[count])
            avoided[count] = vehicle->legs.items[stretch.last_leg].track;
        if (!itinerary_replan(traffic, vehicle, true, avoided, count + 1))
            break;
    }
    itinerary_replan(traffic, vehicle, true, NULL, 0);
}

static void rethink(Traffic *traffic, Vehicle *vehicle) {
    if (vehicle->ending || vehicle->trip.touring || (vehicle->overdraws && vehicle->refusal.reason != WAIT_ROOM) ||
        shift_is_under_way(&vehicle->shift))
        return;
    if (waiting_is_starved(vehicle) && vehicle->refused_time > 2 * vehicle->manner.patience &&
        vehicle->starved_time > vehicle->manner.patience) {
        take_any_exit(traffic, vehicle);
    } else if (vehicle->plan_wait > RETHINK_WAIT && vehicle->refused_time == 0) {
        vehicle->plan_wait = 0;
        if (itinerary_replan(traffic, vehicle, vehicle->standing > 0, NULL, 0))
            lane_change_note_deadline(traffic, vehicle);
    }
}

static bool is_on_road(const Vehicle *vehicle) {
    return vehicle && vehicle->legs.count > 0;
}

/* Whether, by way of others who have all stood at least so long, it waits for itself. */
static bool is_in_ring(const Traffic *traffic, const Vehicle *vehicle, double standing) {
    const Vehicle *link = vehicle;
    for (int count = 0; count < LONGEST_RING; count++) {
        link = traffic_vehicle(traffic, link->wait.other);
        if (!is_on_road(link) || link->standing < standing)
            return false;
        if (link == vehicle)
            return true;
    }
    return false;
}

/* A ring of full lanes can still turn, if the first in each moves up into its junction at once. */
static void turn_ring(const Traffic *traffic, Vehicle *vehicle) {
    Vehicle *link = vehicle;
    do {
        link->overdraws = link->overdraws || link->refusal.reason == WAIT_ROOM;
        link = vehicle_of(traffic, link->wait.other);
    } while (link != vehicle);
}

/* Whoever is being waited for out of courtesy, or has room kept for it, lets the other go. */
static void relent(const Traffic *traffic, const Vehicle *vehicle) {
    const Vehicle *link = vehicle;
    do {
        Vehicle *next = vehicle_of(traffic, link->wait.other);
        if (link->wait.reason == WAIT_COURTESY ||
            (link->wait.reason == WAIT_ROOM && next->starved_time > 0 && !next->overdraws))
            next->relents_until = traffic_time(traffic) + RELENTING;
        link = next;
    } while (link != vehicle);
}

/* Where the first has yet to come into any zone in which the other waits for it, they can as well go the other way
 * round. True if they now do. */
static bool swap_orders(Vehicle *second, Vehicle *first) {
    bool has_any = false;
    array_each(order, &second->orders) {
        if (!entity_equal(order->first, first->entity))
            continue;
        has_any = true;
        if (!vehicle_can_stop(first, order->first_from + AT_THE_LINE, SAFE_BRAKING))
            return false;
    }
    for (int i = second->orders.count - 1; i >= 0; i--) {
        Order order = second->orders.items[i];
        if (!entity_equal(order.first, first->entity))
            continue;
        array_push(&first->orders, (Order){second->entity, order.first_from, order.first_to,
                                           order.to - order.first_from, order.from, order.to});
        array_remove(&second->orders, i);
    }
    return has_any;
}

static bool touches_any(const Sweep *sweep, double behind, const Part *parts, int count) {
    for (const Part *part = parts; part < parts + count; part++) {
        Slab slab = body_slab(part->body, part->pose);
        Place where;
        if (sweep_touches(sweep, &slab, &where) && where.to > behind)
            return true;
    }
    return false;
}

/* Whether an everyday vehicle would touch the other, as that now stands, anywhere on the tracks that it holds. */
static bool would_touch(const Traffic *traffic, const Vehicle *vehicle, const Vehicle *other) {
    Part parts[MOST_BODIES];
    int count = vehicle_parts(traffic->map, other, parts);
    Sweep sweep = {0};
    bool touches = false;
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held && !touches; leg++) {
        Body body = traffic->map->bodies.items[leg->body];
        sweep_make(&sweep, &leg->track->path, body, box_grow(leg->track->bounds, sweep_reach(body)));
        touches = touches_any(&sweep, vehicle->odometer - leg->base, parts, count);
    }
    sweep_free(&sweep);
    return touches;
}

/* A rig's gate is clear of everyday bodies, though the last cell of its sweep may say otherwise. A retired track
 * takes no place away, so there it need not be. */
static bool drop_spent_orders(const Traffic *traffic, Vehicle *second, const Vehicle *first) {
    if (second->traveller.rig || first->reach - first->odometer > AT_THE_GATE || would_touch(traffic, second, first))
        return false;
    if (works_touch(second) || works_touch(first))
        return false;
    int count = second->orders.count;
    for (int i = count - 1; i >= 0; i--)
        if (entity_equal(second->orders.items[i].first, first->entity))
            array_remove(&second->orders, i);
    return second->orders.count < count;
}

/* It waits in its own place for one who needs the room that it has claimed further on. */
static void give_claim_back(Traffic *traffic, Vehicle *vehicle, const Vehicle *first) {
    double gate = vehicle->legs.items[vehicle->held - 1].gate;
    bool has_its_room = first->refusal.reason == WAIT_ROOM && entity_equal(first->refusal.other, vehicle->entity);
    if (has_its_room && vehicle->held > 1 && gate >= vehicle->odometer && !vehicle_is_unsettled(vehicle))
        claims_cut_short(traffic, vehicle, gate, (Wait){WAIT_CROSSING, first->entity});
}

static void relieve(Traffic *traffic, Vehicle *vehicle) {
    /* Taking out the first of a queue frees a ring soonest, so the others are given longer. */
    if (vehicle->standing >= (vehicle->wait.reason == WAIT_LEADER ? 2 * LOCKED : LOCKED) &&
        is_in_ring(traffic, vehicle, LOCKED)) {
        traffic_finish(traffic, vehicle, OUTCOME_REMOVED);
        return;
    }
    rethink(traffic, vehicle);
    if (vehicle->wait.reason == WAIT_LEADER || !is_in_ring(traffic, vehicle, SETTLED))
        return;
    Vehicle *other = vehicle_of(traffic, vehicle->wait.other);
    if (vehicle->wait.reason == WAIT_CROSSING &&
        (swap_orders(vehicle, other) || drop_spent_orders(traffic, vehicle, other))) {
        vehicle->wait = (Wait){0};
        return;
    }
    relent(traffic, vehicle);
    if (vehicle->wait.reason == WAIT_CROSSING)
        give_claim_back(traffic, vehicle, other);
    if (vehicle->refusal.reason == WAIT_ROOM)
        turn_ring(traffic, vehicle);
}

void jams_relieve(void *context) {
    Traffic *traffic = context;
    if (traffic->steps % ROUND_STEPS == 0)
        remember_waits(traffic);
    agenda_attend(traffic, agenda_vehicles(traffic, CHORE_RETHINK), FETCH_NOTHING, relieve);
}

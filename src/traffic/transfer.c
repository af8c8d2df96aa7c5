#include "traffic/transfer.h"

#include "map/zones.h"
#include "traffic/departure.h"
#include "traffic/itinerary.h"
#include "traffic/mending.h"
#include "traffic/merging.h"
#include "traffic/motion.h"

#define SAME_PLACE 1e-3 /* m, and rad */
#define ROUGHNESS 2.0   /* m by which a zone may overstate how near two bodies are */

typedef struct {
    Vehicle *second;
    Order order;
} Pairing;

/* The orders that one vehicle needs on one leg. */
typedef struct {
    Traffic *traffic;
    Vehicle *vehicle;
    Leg leg;
    double reach;
    ARRAY(Pairing) pairings;
    bool is_unsafe; /* one of them could not be obeyed in comfort */
} Pairings;

static double slack(const Pairing *pairing, const Vehicle *first) {
    return first->odometer - pairing->order.lead - pairing->second->odometer;
}

static bool can_obey(const Pairing *pairing, const Vehicle *first) {
    const Vehicle *second = pairing->second;
    return vehicle_can_stop(second, pairing->order.from, AMBER_BRAKING) ||
           motion_is_safe(second->speed, slack(pairing, first) + LEAST_GAP, first->speed);
}

/* An order that the second already has against the same first, about the same ground; NULL for none. */
static const Order *known_order(const Pairing *pairing) {
    const Order *wanted = &pairing->order;
    const Order *found = NULL;
    array_each(order, &pairing->second->orders)
        if (entity_equal(order->first, wanted->first) && order->from <= wanted->to && wanted->from <= order->to &&
            order->first_from <= wanted->first_to && wanted->first_from <= order->first_to &&
            (!found || order->first_to > found->first_to))
            found = order;
    return found;
}

static bool covers(const Order *known, const Order *wanted) {
    return known && known->from <= wanted->from + SAME_PLACE && known->to >= wanted->to - SAME_PLACE &&
           known->first_to >= wanted->first_to - SAME_PLACE && known->lead >= wanted->lead - SAME_PLACE;
}

static void pair_in_zone(Pairings *pairings, const Zone *zone, const Holder *holder) {
    Vehicle *vehicle = pairings->vehicle;
    Vehicle *other = vehicle_of(pairings->traffic, holder->vehicle);
    double own = pairings->leg.base;
    double theirs = holder->base;
    if (other == vehicle || holder->body != zone->other_body || other->odometer > theirs + zone->other_to ||
        other->reach <= theirs + zone->other_from)
        return;
    Pairing following = {vehicle,
                         {other->entity, own + zone->from, own + zone->to, zone->lead + theirs - own,
                          theirs + zone->other_from, theirs + zone->other_to}};
    Pairing leading = {other,
                       {vehicle->entity, following.order.first_from, following.order.first_to,
                        zone->other_lead + own - theirs, following.order.from, following.order.to}};
    bool follows = slack(&following, other) > slack(&leading, vehicle);
    if (!known_order(&following) != !known_order(&leading))
        follows = known_order(&following);
    const Pairing *chosen = follows ? &following : &leading;
    const Vehicle *first = follows ? other : vehicle;
    if (covers(known_order(chosen), &chosen->order))
        return;
    pairings->is_unsafe = pairings->is_unsafe || !can_obey(chosen, first);
    if (chosen->second->odometer <= chosen->order.from || slack(chosen, first) > -ROUGHNESS)
        array_push(&pairings->pairings, *chosen);
}

static void find_pairings(Pairings *pairings) {
    Map *map = pairings->traffic->map;
    const Leg *leg = &pairings->leg;
    array_each(zone, &track_clearance(map, leg->track, leg_zone_body(leg))->zones) {
        if (leg->base + zone->to < pairings->vehicle->odometer || leg->base + zone->from >= pairings->reach)
            continue;
        array_each(holder, &track_state(pairings->traffic, zone->other)->holders)
            pair_in_zone(pairings, zone, holder);
    }
}

static void give_orders(const Pairings *pairings) {
    array_each(pairing, &pairings->pairings)
        array_push(&pairing->second->orders, pairing->order);
}

void transfer_restore_orders(Traffic *traffic, Vehicle *vehicle) {
    for (int i = 0; i < vehicle->held; i++) {
        Pairings pairings = {traffic, vehicle, vehicle->legs.items[i], .reach = vehicle->reach};
        find_pairings(&pairings);
        give_orders(&pairings);
        array_free(&pairings.pairings);
    }
}

static Spot spot_beneath(const Map *map, const Vehicle *vehicle) {
    const Track *old = vehicle_track(vehicle);
    Pose pose = path_pose(&old->path, vehicle_distance(vehicle), 0);
    IntArray near = {0};
    grid_collect(&map->track_grid, box_around(pose.position, SAME_PLACE), &near);
    grid_distinct(&near);
    Spot spot = {0};
    array_each(id, &near) {
        Track *lane = map->tracks.items[*id];
        if (lane->is_turn || lane->retired || lane->levels[START] != old->levels[START] ||
            !track_admits(lane, &vehicle->traveller))
            continue;
        double distance = path_nearest(&lane->path, pose.position, 0, lane->path.length);
        Pose there = path_pose(&lane->path, distance, 0);
        if (vec2_distance(there.position, pose.position) + vec2_distance(there.direction, pose.direction) < SAME_PLACE)
            spot = (Spot){lane, distance};
    }
    array_free(&near);
    return spot;
}

static void drop_orders_against(Vehicle *second, const Vehicle *first) {
    for (int i = second->orders.count - 1; i >= 0; i--)
        if (entity_equal(second->orders.items[i].first, first->entity))
            array_remove(&second->orders, i);
}

/* The lane's queue does the work of these from now on. */
static void drop_orders_within(Traffic *traffic, Vehicle *vehicle, const Track *lane) {
    array_each(holder, &track_state(traffic, lane)->holders) {
        Vehicle *other = vehicle_of(traffic, holder->vehicle);
        if (vehicle_track(other) != lane || other->held > 1)
            continue;
        drop_orders_against(vehicle, other);
        drop_orders_against(other, vehicle);
    }
}

static void move_over(const Pairings *pairings, const Opening *opening) {
    Traffic *traffic = pairings->traffic;
    Vehicle *vehicle = pairings->vehicle;
    int step = vehicle->legs.items[0].step;
    drop_orders_within(traffic, vehicle, opening->lane);
    give_orders(pairings);
    itinerary_abandon(traffic, vehicle);
    departure_stand_at(vehicle, (Spot){opening->lane, opening->distance}, step);
    mend_route(traffic, vehicle);
    opening_take(traffic, vehicle, opening);
}

bool transfer_try(Traffic *traffic, Vehicle *vehicle, Displacement *displacement) {
    const Track *old = vehicle_track(vehicle);
    if (!old->retired || old->is_turn || vehicle->held > 1 || vehicle_is_unsettled(vehicle))
        return false;
    Spot spot = spot_beneath(traffic->map, vehicle);
    Opening opening;
    if (!spot.lane || spot.lane->id + 1 == displacement->useless_lane || !opening_at(traffic, vehicle, spot.lane, spot.distance, &opening))
        return false;
    Leg leg = {.track = spot.lane, .base = vehicle->odometer - spot.distance, .body = vehicle_body_on(traffic, vehicle, spot.lane)};
    opening.gate = lesser(opening.gate, vehicle->reach - leg.base);
    if (leg.base + opening.gate < vehicle->reach - SAME_PLACE &&
        !vehicle_can_stop(vehicle, leg.base + opening.gate, AMBER_BRAKING))
        return false;
    if (works_bar_standing(traffic, &leg, (Place){vehicle->odometer, leg.base + opening.gate}, -INFINITY, INT_MAX))
        return false;
    Pairings pairings = {traffic, vehicle, leg, .reach = leg.base + opening.gate};
    find_pairings(&pairings);
    bool moves = !pairings.is_unsafe && mending_leads_on(traffic, vehicle, spot);
    if (moves)
        move_over(&pairings, &opening);
    else if (!pairings.is_unsafe)
        displacement->useless_lane = spot.lane->id + 1;
    array_free(&pairings.pairings);
    return moves;
}

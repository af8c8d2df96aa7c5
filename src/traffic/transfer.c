#include "traffic/transfer.h"

#include "map/zones.h"
#include "traffic/courses.h"
#include "traffic/departure.h"
#include "traffic/itinerary.h"
#include "traffic/mending.h"
#include "traffic/merging.h"
#include "traffic/motion.h"
#include "traffic/passing.h"

#define SAME_PLACE 1e-3     /* m, and rad */
#define IN_LINE 0.01        /* m */
#define TRAILER_IN_LINE 0.1 /* m */
#define ROUGHNESS 2.0       /* m by which a zone may overstate how near two bodies are */

enum { RIG_STEPS = 3 };

typedef struct {
    Vehicle *second;
    Order order;
} Pairing;

/* The orders that one vehicle needs. */
typedef struct {
    Vehicle *vehicle;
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

static void pair_in_zone(void *context, const Rival *rival) {
    Pairings *pairings = context;
    Vehicle *vehicle = pairings->vehicle;
    Vehicle *other = rival->other;
    const Zone *zone = &rival->zone;
    double own = rival->base;
    double theirs = rival->other_base;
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

static RivalSearch search_for(Traffic *traffic, Pairings *pairings, double reach) {
    return (RivalSearch){traffic,
                         pairings->vehicle,
                         pairings->vehicle->odometer,
                         reach,
                         .counts_begun = true,
                         .visit = pair_in_zone,
                         .context = pairings};
}

static void give_orders(const Pairings *pairings) {
    array_each(pairing, &pairings->pairings)
        array_push(&pairing->second->orders, pairing->order);
}

static bool holds_beyond(const Vehicle *vehicle, const Track *track) {
    for (int i = 0; i < vehicle->held - 1; i++)
        if (vehicle->legs.items[i].track == track)
            return true;
    return false;
}

/* A claim that runs on through the zone was weighed against the other's before the edit, and may go abreast of it. */
static bool is_settled(const Vehicle *vehicle, const Rival *rival) {
    if (!rival->track || !rival->zone.other)
        return false;
    return (rival->zone.chain < 0 || holds_beyond(vehicle, rival->track)) &&
           (rival->zone.chain > 0 || holds_beyond(rival->other, rival->zone.other));
}

/* Those who still share a queue with it need no order either. */
static void pair_unless_queued(void *context, const Rival *rival) {
    const Vehicle *vehicle = ((const Pairings *)context)->vehicle;
    bool is_queued =
        vehicle_track(vehicle) == vehicle_track(rival->other) && rival->other->held == 1 && vehicle->held == 1;
    if (!is_queued && !is_settled(vehicle, rival))
        pair_in_zone(context, rival);
}

void transfer_restore_orders(Traffic *traffic, Vehicle *vehicle) {
    Pairings pairings = {.vehicle = vehicle};
    RivalSearch search = search_for(traffic, &pairings, vehicle->reach);
    search.visit = pair_unless_queued;
    array_each(course, &vehicle->courses)
        rivals_on_course(&search, course);
    for (int i = 0; i < vehicle->held && !vehicle->traveller.rig; i++)
        rivals_on_track(&search, vehicle->legs.items[i].track, vehicle->legs.items[i].body,
                        vehicle->legs.items[i].base);
    give_orders(&pairings);
    array_free(&pairings.pairings);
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
        if (lane->is_turn || lane->retired || lane->levels[START] != old->levels[START] || lane->width < old->width ||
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

/* A rig's course there would begin in the middle of the lane, with its trailers in line. */
static bool can_take_new_course(const Traffic *traffic, const Vehicle *vehicle, Spot spot) {
    Pose pose = vehicle_placement(vehicle).pose;
    Pose middle = path_pose(&spot.lane->path, spot.distance, 0);
    Pose laid[MOST_TRAILERS];
    rig_lay_along(map_rig(traffic->map, vehicle->traveller.rig), &spot.lane->path, spot.distance, laid);
    bool is_in_line = vec2_distance(pose.position, middle.position) < IN_LINE &&
                      vec2_distance(pose.direction, middle.direction) < SAME_PLACE;
    for (int i = 0; i < vehicle->trailers.count; i++)
        is_in_line =
            is_in_line && vec2_distance(vehicle->trailers.items[i].position, laid[i].position) < TRAILER_IN_LINE;
    return is_in_line;
}

static void find_pairings(Traffic *traffic, Pairings *pairings, const Opening *opening) {
    const Vehicle *vehicle = pairings->vehicle;
    double base = vehicle->odometer - opening->distance;
    RivalSearch search = search_for(traffic, pairings, base + opening->gate);
    if (!vehicle->traveller.rig) {
        rivals_on_track(&search, opening->lane, vehicle_body_on(traffic, vehicle, opening->lane), base);
        return;
    }
    Course course = courses_opening(traffic, vehicle, (Stage){opening->lane, base}, search.to);
    TrackArray near =
        tracks_near_sweep(traffic->map, course_sweep(traffic->map, vehicle->traveller.rig, &course), &course.stages);
    array_each(track, &near)
        array_push(&course.near, (*track)->id);
    rivals_on_course(&search, &course);
    array_free(&near);
    course_free(&course);
}

static void move_over(Traffic *traffic, const Pairings *pairings, const Opening *opening) {
    Vehicle *vehicle = pairings->vehicle;
    Leg leg = vehicle->legs.items[0];
    drop_orders_within(traffic, vehicle, opening->lane);
    give_orders(pairings);
    itinerary_abandon(traffic, vehicle);
    departure_stand_at(vehicle, (Spot){opening->lane, opening->distance}, leg.step);
    mend_route(traffic, vehicle);
    opening_take(traffic, vehicle, opening);
}

static bool is_free_to_move(const Traffic *traffic, const Vehicle *vehicle) {
    const Track *old = vehicle_track(vehicle);
    return old->retired && !old->is_turn && vehicle->held == 1 && !vehicle_is_unsettled(vehicle) &&
           vehicle->visits.count == 0 && vehicle->pass.stage == PASS_NONE && !passing_overtaker(traffic, vehicle) &&
           (!vehicle->traveller.rig || is_due(traffic, vehicle, RIG_STEPS));
}

/* It keeps its reach, or as much of that as the new lane's place allows. */
static bool find_opening(Traffic *traffic, const Vehicle *vehicle, Spot spot, Opening *opening) {
    if ((vehicle->traveller.rig && !can_take_new_course(traffic, vehicle, spot)) ||
        !opening_at(traffic, vehicle, spot.lane, spot.distance, opening))
        return false;
    double base = vehicle->odometer - spot.distance;
    if (base + opening->gate < vehicle->reach - SAME_PLACE &&
        !vehicle_can_stop(vehicle, base + opening->gate, AMBER_BRAKING))
        return false;
    opening->gate = lesser(opening->gate, vehicle->reach - base);
    /* Nobody would know of a course that has no length. */
    if (vehicle->traveller.rig && opening->gate < spot.distance + SHORTEST_PLACE)
        return false;
    return !works_bar_standing(traffic, vehicle, spot.lane, (Place){spot.distance, opening->gate}, -INFINITY, INT_MAX);
}

bool transfer_try(Traffic *traffic, Vehicle *vehicle, Displacement *displacement) {
    Spot spot = !vehicle->excursion.is_on && is_free_to_move(traffic, vehicle) ? spot_beneath(traffic->map, vehicle)
                                                                               : (Spot){0};
    Opening opening;
    if (!spot.lane || spot.lane->id + 1 == displacement->useless_lane ||
        !find_opening(traffic, vehicle, spot, &opening))
        return false;
    Pairings pairings = {.vehicle = vehicle};
    find_pairings(traffic, &pairings, &opening);
    bool moves = !pairings.is_unsafe && mending_leads_on(traffic, vehicle, spot);
    if (moves)
        move_over(traffic, &pairings, &opening);
    else if (!pairings.is_unsafe)
        displacement->useless_lane = spot.lane->id + 1;
    array_free(&pairings.pairings);
    return moves;
}

#include "traffic/departure.h"

#include "traffic/merging.h"
#include "traffic/motion.h"
#include "traffic/parts.h"
#include "traffic/sills.h"
#include "traffic/weaving.h"

#define STARTING_HEADWAY 0.9 /* s behind the leader */
#define FOLLOWER_HEADWAY 1.0 /* s that the follower keeps beyond its comfortable braking */
#define KEEPING_UP 0.9       /* share of the speed ahead that it must be able to start at */
#define RIG_BERTH 0.8        /* m */
#define WITHIN_PLACE 0.05    /* m */

Vehicle departure_prepare(Traffic *traffic, Trip trip) {
    const Kind *kind = &traffic->kinds.items[trip.kind];
    Vehicle vehicle = {.trip = trip,
                       .traveller = kind->traveller,
                       .body = map_body(traffic->map, kind->traveller.body),
                       .wheelbase = kind->wheelbase,
                       .change_deadline = INFINITY,
                       .stop_line = INFINITY,
                       .hold = INFINITY,
                       .last_chance = -INFINITY};
    if (vehicle.traveller.rig && rig_is_long(map_rig(traffic->map, vehicle.traveller.rig)))
        vehicle.berth = RIG_BERTH;
    traffic->rules.hire(traffic->rules.context, &vehicle);
    return vehicle;
}

void departure_cancel(Traffic *traffic, Vehicle *vehicle) {
    traffic->rules.dismiss(traffic->rules.context, vehicle);
    vehicle_release(vehicle);
}

static void add_road_spots(const Road *road, const Traveller *traveller, Flow flow, double share, SpotArray *spots) {
    array_each(lane, &road->lanes) {
        if (!track_admits(*lane, traveller) || !(flow & ((*lane)->forward ? FLOW_FORWARD : FLOW_BACKWARD)))
            continue;
        array_push(spots, (Spot){*lane, ((*lane)->forward ? share : 1 - share) * (*lane)->path.length});
    }
}

/* A node stands for its whole junction: trips from it start on any lane that leaves that, and end on any that enters.
 */
static SpotArray spots_of(const Map *map, Endpoint endpoint, const Traveller *traveller, bool arriving) {
    SpotArray spots = {0};
    map_follow_heirs(map, &endpoint.place, &endpoint.share);
    const Road *road = map_road(map, endpoint.place);
    if (road)
        add_road_spots(road, traveller, endpoint.flow, endpoint.share, &spots);
    const Node *node = map_node(map, endpoint.place);
    const Junction *junction = node ? map_junction(map, node->junction) : NULL;
    if (!junction)
        return spots;
    array_each(arm, &junction->arms) {
        Flow flow = (arm->end == END) == arriving ? FLOW_FORWARD : FLOW_BACKWARD;
        add_road_spots(map_road(map, arm->road), traveller, flow, arm->end == END, &spots);
    }
    return spots;
}

bool departure_route(Traffic *traffic, const Traveller *traveller, uint64_t taste, Endpoint from, Endpoint to,
                     Route *route) {
    rigs_judge(traffic->map);
    SpotArray starts = spots_of(traffic->map, from, traveller, false);
    SpotArray goals = spots_of(traffic->map, to, traveller, true);
    RouteQuery query = {.traveller = traveller,
                        .starts = starts.items,
                        .start_count = starts.count,
                        .goals = goals.items,
                        .goal_count = goals.count,
                        .taste = taste};
    bool found = route_find(&traffic->router, traffic->map, &query, route);
    array_free(&starts);
    array_free(&goals);
    return found;
}

bool departure_snap(Traffic *traffic, const Vehicle *vehicle, Spot *spot) {
    const PlaceArray *places = places_on(traffic->map, spot->lane, &vehicle->traveller, vehicle->body);
    if (places->count == 0)
        return false;
    const Place *place = places_from(places, spot->distance);
    if (!place)
        place = &array_last(places);
    spot->distance = clamp(spot->distance, place->from + WITHIN_PLACE, place->to - WITHIN_PLACE);
    return true;
}

void departure_stand_at(Vehicle *vehicle, Spot spot, int step) {
    array_clear(&vehicle->legs);
    array_push(&vehicle->legs, (Leg){.track = spot.lane, .base = vehicle->odometer - spot.distance, .step = step});
    vehicle->held = 1;
    motion_take_manner(vehicle);
}

/* The speed at which the gap ahead is its headway and what it needs to slow to the leader's speed. */
static double speed_behind(const Vehicle *vehicle, const Opening *opening) {
    double braking = vehicle->manner.braking;
    double room = opening->leader_gap - vehicle->manner.standing_gap;
    if (room < 0)
        return -1;
    double lag = braking * STARTING_HEADWAY;
    return lesser(sqrt(square(lag) + square(opening->lead_speed) + 2 * braking * room) - lag, room / STARTING_HEADWAY);
}

static bool troubles_follower(const Opening *opening, double speed) {
    const Vehicle *follower = opening->follower;
    if (!follower)
        return false;
    double braking = follower->manner.braking;
    double needed = stopping_distance(follower->speed, braking) - stopping_distance(speed, braking);
    return opening->follower_gap <
           follower->manner.standing_gap + FOLLOWER_HEADWAY * follower->speed + greater(needed, 0);
}

static double speed_in_file(Traffic *traffic, Vehicle *vehicle, Spot spot, double speed) {
    Opening opening;
    vehicle->speed = lesser(speed, vehicle->desired_speed);
    if (!opening_at(traffic, vehicle, spot.lane, spot.distance, &opening))
        return -1;
    speed = lesser(vehicle->speed, motion_bend_speed(vehicle, 0));
    speed = lesser(speed, sqrt(vehicle->manner.braking * (opening.gate - spot.distance)));
    if (opening.leader_gap < OPEN_ROAD) {
        double wanted = KEEPING_UP * lesser(speed, opening.lead_speed);
        speed = lesser(speed, speed_behind(vehicle, &opening));
        if (speed < wanted)
            return -1;
    }
    vehicle->speed = speed;
    bool is_free = !troubles_follower(&opening, speed) && opening_is_safe(traffic, vehicle, &opening) &&
                   opening_is_fit(traffic, vehicle, &opening);
    return is_free ? speed : -1;
}

/* It takes the file that its driver rates highest, of those that it can start in. */
static double speed_in_best_file(Traffic *traffic, Vehicle *vehicle, Spot spot, double speed) {
    double offsets[MOST_FILES_IN_LANE];
    int count = weaving_files(traffic->map, vehicle, spot.lane, offsets);
    struct {
        double offset, speed, rating;
    } best = {0, -1, -INFINITY};
    for (int i = 0; i < count; i++) {
        vehicle->shift = shift_at_rest(offsets[i]);
        double possible = speed_in_file(traffic, vehicle, spot, speed);
        Opening opening;
        if (possible < 0 || !opening_at(traffic, vehicle, spot.lane, spot.distance, &opening))
            continue;
        double rating = weaving_rate(traffic, vehicle, &opening, offsets[i], 0) + possible;
        if (best.speed < 0 || rating > best.rating)
            best = (__typeof__(best)){offsets[i], possible, rating};
    }
    vehicle->shift = shift_at_rest(best.offset);
    return best.speed;
}

double departure_speed(Traffic *traffic, Vehicle *vehicle, Spot spot, double speed) {
    departure_stand_at(vehicle, spot, 0);
    return vehicle->manner.weaves ? speed_in_best_file(traffic, vehicle, spot, speed)
                                  : speed_in_file(traffic, vehicle, spot, speed);
}

Entity departure_enter(Traffic *traffic, Vehicle *vehicle, Spot spot, int step, double speed) {
    Opening opening;
    opening_at(traffic, vehicle, spot.lane, spot.distance, &opening);
    departure_stand_at(vehicle, spot, step);
    vehicle->speed = speed;
    vehicle->free_speed = speed;
    trailers_place(traffic->map, vehicle);
    vehicle->entity = ecs_spawn(traffic->ecs);
    vehicle->entered = traffic_time(traffic);
    vehicle->trip.started = traffic_time(traffic);
    vehicle->trip.delay = greater(vehicle->trip.started - vehicle->trip.ordered - STEP_SECONDS, 0);
    vehicle->delay_booked = vehicle->trip.delay;
    ecs_add(traffic->ecs, vehicle->entity, traffic->vehicles, vehicle);
    opening_take(traffic, traffic_vehicle(traffic, vehicle->entity), &opening);
    traffic_count_start(traffic, vehicle->trip.kind, 1);
    return vehicle->entity;
}

typedef struct {
    Spot spot;
    double speed, merit, offset;
    bool can_stand;
} Start;

static bool has_lane_leading_on(Traffic *traffic, const Vehicle *vehicle, const RouteStep *step) {
    array_each(lane, &map_road(traffic->map, step_lane(traffic->map, step)->owner)->lanes)
        if (lanes_run_together(*lane, step_lane(traffic->map, step)) &&
            changes_leaving(traffic->map, step, *lane) != NO_WAY_ON &&
            places_on(traffic->map, *lane, &vehicle->traveller, vehicle->body)->count > 0)
            return true;
    return false;
}

/* A lane that leads on is best, and of those the one with most space ahead. */
static void consider_lane(Traffic *traffic, Vehicle *vehicle, int step, Track *lane, double speed, Start *best) {
    const Route *route = &vehicle->route;
    const RouteStep *planned = &route->steps.items[step];
    if (!lanes_run_together(lane, step_lane(traffic->map, planned)) ||
        changes_entering(traffic->map, planned, lane) == NO_WAY_ON)
        return;
    Spot spot = {lane, step == 0 ? path_abreast(&route->start.lane->path, route->start.distance, &lane->path) : 0};
    if (!departure_snap(traffic, vehicle, &spot))
        return;
    best->can_stand = true;
    if (sills_close_lane(traffic, lane))
        return;
    bool leads_on = changes_leaving(traffic->map, planned, lane) != NO_WAY_ON;
    /* So near a junction, drivers come already in lane. */
    int changes = leads_on ? 0 : lane_changes_possible(traffic->map, lane, vehicle->traveller.body, spot.distance);
    if (!leads_on && (changes < 2 || (changes < MOST_LANES_ONE_WAY && has_lane_leading_on(traffic, vehicle, planned))))
        return;
    Opening opening;
    if (!opening_at(traffic, vehicle, lane, spot.distance, &opening))
        return;
    double nearer_kerb = traffic->map->left_hand ? -lane->position : lane->position;
    double merit = lesser(opening.leader_gap, OPEN_ROAD / 100) + nearer_kerb + (leads_on ? OPEN_ROAD : 0);
    double possible = merit > best->merit ? departure_speed(traffic, vehicle, spot, speed) : -1;
    if (possible >= 0)
        *best = (Start){spot, possible, merit, vehicle->shift.to, true};
}

Entity departure_try(Traffic *traffic, Vehicle *vehicle, double speed) {
    Start best = {.merit = -INFINITY};
    int step = -1;
    while (!best.can_stand && ++step < vehicle->route.steps.count)
        array_each(lane, &map_road(traffic->map, route_lane(traffic->map, &vehicle->route, step)->owner)->lanes)
            consider_lane(traffic, vehicle, step, *lane, speed, &best);
    vehicle->shift = shift_at_rest(best.offset);
    return best.spot.lane ? departure_enter(traffic, vehicle, best.spot, step, best.speed) : (Entity){0};
}

#include "sim/journeys.h"

#include "parking/parkers.h"
#include "traffic/demand.h"
#include "traffic/merging.h"

#define SEARCH_RADIUS 40.0 /* m */
#define WRONG_WAY 12.0     /* m further off that a track seems for facing, lying or leading elsewhere */
#define SHUFFLE 1.5        /* m between the spots that are tried */

enum { MOST_SHUFFLES = 40 };

static const SchemaField JOURNEY_FIELDS[] = {
    FIELD_AS(Journey, entity, &ENTITY_SCHEMA),   FIELD_AS(Journey, trip, &TRIP_SCHEMA),
    FIELD_AS(Journey, pose, &POSE_SCHEMA),       FIELD(Journey, level, A_LEVEL),
    FIELD(Journey, speed, AT_MOST(FASTEST)),     FIELD_AS(Journey, goal, &ENDPOINT_SCHEMA),
    FIELD_AS(Journey, way, &CARRIAGEWAY_SCHEMA), LIST(Journey, stops, &STOP_SCHEMA),
    LIST(Journey, tour, &CARRIAGEWAY_SCHEMA),
};
DEFINE_SCHEMA(JOURNEY, Journey);

const Schema JOURNEYS_SCHEMA = {.kind = SCHEMA_LIST, .size = sizeof(Journeys), .item = &JOURNEY_SCHEMA};

static Entity road_of(const Track *lane) {
    return lane->retired ? lane->origin : lane->owner;
}

static Carriageway way_of(const Track *track) {
    const Track *lane = track->is_turn ? turn_exit(track) : track;
    return (Carriageway){road_of(lane), lane->forward};
}

static Endpoint endpoint_at(Spot spot) {
    double share = clamp(spot.distance / spot.lane->path.length, 0, 1);
    return (Endpoint){road_of(spot.lane), spot.lane->forward ? share : 1 - share,
                      spot.lane->forward ? FLOW_FORWARD : FLOW_BACKWARD, 0};
}

static Journey journey_of(const Map *map, const Vehicle *vehicle) {
    Journey journey = {.entity = vehicle->entity, .trip = vehicle->trip, .goal = endpoint_at(vehicle->route.goal)};
    array_each(stop, &vehicle->stops)
        array_push(&journey.stops, *stop);
    if (vehicle->legs.count == 0)
        return journey;
    Placement placement = vehicle_placement(vehicle);
    journey.pose = placement.pose;
    journey.way = way_of(vehicle_track(vehicle));
    journey.level = placement.level;
    journey.speed = greater(vehicle->speed, 0);
    const Route *route = &vehicle->route;
    for (int step = (int)greater(vehicle->legs.items[0].step, 0); vehicle->trip.touring && step < route->steps.count;
         step++)
        array_push(&journey.tour, way_of(route_lane(map, route, step)));
    return journey;
}

Journeys journeys_note(const Traffic *traffic) {
    Journeys journeys = {0};
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        array_push(&journeys, journey_of(traffic->map, vehicle));
    ecs_each(Vehicle, vehicle, traffic->released)
        array_push(&journeys, journey_of(traffic->map, vehicle));
    return journeys;
}

void journeys_free(Journeys *journeys) {
    array_each(journey, journeys) {
        array_free(&journey->stops);
        array_free(&journey->tour);
    }
    array_free(journeys);
}

/* The point of the new map that is most like where a vehicle was. */
typedef struct {
    const Journey *journey;
    Track *track; /* NULL if nothing is near */
    double distance;
} Match;

static Match match_of(const Traffic *traffic, const Journey *journey) {
    Match best = {.journey = journey};
    double least = INFINITY;
    Vec2 position = journey->pose.position;
    IntArray near = {0};
    grid_collect(&traffic->map->track_grid, box_grow((Box){position, position}, SEARCH_RADIUS), &near);
    grid_distinct(&near);
    array_each(id, &near) {
        Track *track = traffic->map->tracks.items[*id];
        if (!track_admits(track, &traffic->kinds.items[journey->trip.kind].traveller))
            continue;
        double distance = path_nearest(&track->path, position, 0, track->path.length);
        Pose pose = path_pose(&track->path, distance, 0);
        bool strays =
            !entity_equal(way_of(track).road, journey->way.road) || way_of(track).forward != journey->way.forward;
        double misfit = vec2_distance(pose.position, position) + WRONG_WAY * strays +
                        WRONG_WAY * (1 - vec2_dot(pose.direction, journey->pose.direction)) / 2 +
                        WRONG_WAY * (track_level(track, distance) != journey->level);
        if (misfit < least) {
            least = misfit;
            best = (Match){journey, track, distance};
        }
    }
    array_free(&near);
    return best;
}

/* Those on lanes go before those within junctions, and each lane fills from its front. */
static int in_placing_order(const void *first, const void *second) {
    const Match *one = first;
    const Match *other = second;
    int order = (!one->track || one->track->is_turn) - (!other->track || other->track->is_turn);
    order = order ? order : (one->distance < other->distance) - (one->distance > other->distance);
    return order ? order : (one->journey > other->journey) - (one->journey < other->journey);
}

static Track *lane_along(const Map *map, Carriageway way, const Traveller *traveller) {
    const Road *road = map_road(map, way.road);
    for (int i = 0; road && i < road->lanes.count; i++)
        if (road->lanes.items[i]->forward == way.forward && track_admits(road->lanes.items[i], traveller))
            return road->lanes.items[i];
    return NULL;
}

static bool find_goal(const Map *map, const Journey *journey, const Traveller *traveller, Spot *goal) {
    Endpoint end = journey->goal;
    map_follow_heirs(map, &end.place, &end.share);
    Track *lane = lane_along(map, (Carriageway){end.place, end.flow == FLOW_FORWARD}, traveller);
    if (lane)
        *goal = (Spot){lane, (lane->forward ? end.share : 1 - end.share) * lane->path.length};
    return lane;
}

static void route_only(Route *route, Spot start, Spot goal) {
    array_clear(&route->steps);
    array_push(&route->steps, step_onto(goal.lane));
    route->start = start;
    route->goal = goal;
}

static bool resume_tour(Map *map, const Journey *journey, Vehicle *vehicle, Spot start, Spot goal) {
    Route *route = &vehicle->route;
    array_each(way, &journey->tour) {
        Track *lane = lane_along(map, *way, &vehicle->traveller);
        if (lane && (route->steps.count > 0 || lanes_run_together(lane, start.lane)))
            array_push(&route->steps, step_onto(lane));
    }
    if (route->steps.count < 2 || !lanes_run_together(route_last_lane(map, route), goal.lane))
        return false;
    route->start = start;
    route->goal = goal;
    route_grade(map, route, &vehicle->traveller);
    return true;
}

/* With no way to its goal, it ends its trip where its lane does. */
static void find_route(Traffic *traffic, const Journey *journey, Vehicle *vehicle, Spot start) {
    Spot goal;
    RouteQuery query = {.traveller = &vehicle->traveller,
                        .starts = &start,
                        .start_count = 1,
                        .goals = &goal,
                        .goal_count = 1,
                        .taste = vehicle->trip.luck};
    if (find_goal(traffic->map, journey, &vehicle->traveller, &goal) &&
        (resume_tour(traffic->map, journey, vehicle, start, goal) ||
         route_find(&traffic->router, traffic->map, &query, &vehicle->route)))
        return;
    route_only(&vehicle->route, start, (Spot){start.lane, start.lane->path.length});
    vehicle->trip.diverted = true;
}

/* Leaves the vehicle at the greatest of a few speeds that is safe there. */
static bool has_room(Traffic *traffic, Vehicle *vehicle, Spot spot, double speed) {
    Opening opening;
    if (!opening_at(traffic, vehicle, spot.lane, spot.distance, &opening))
        return false;
    if (vehicle->manner.weaves) {
        double possible = departure_speed(traffic, vehicle, spot, speed);
        vehicle->speed = possible >= 0 ? possible : departure_speed(traffic, vehicle, spot, 0);
        return vehicle->speed >= 0;
    }
    departure_stand_at(vehicle, spot, 0);
    for (int quarters = 4; quarters >= 0; quarters--) {
        vehicle->speed = speed * quarters / 4;
        if (opening_is_safe(traffic, vehicle, &opening))
            return opening_is_fit(traffic, vehicle, &opening);
    }
    return false;
}

static bool find_room(Traffic *traffic, Vehicle *vehicle, double speed, double shuffle, Spot *spot) {
    if (!track_admits(spot->lane, &vehicle->traveller) || !departure_snap(traffic, vehicle, spot))
        return false;
    for (int i = 0; i < MOST_SHUFFLES; i++) {
        if (has_room(traffic, vehicle, *spot, speed))
            return true;
        spot->distance += shuffle;
    }
    return false;
}

/* One that was within a junction goes on to its exit, or else back to its entry. */
static bool put_back(Traffic *traffic, const Match *match) {
    const Journey *journey = match->journey;
    Track *track = match->track;
    Vehicle vehicle = departure_prepare(traffic, journey->trip);
    Spot ahead = track->is_turn ? (Spot){turn_exit(track), 0} : (Spot){track, match->distance};
    Spot behind = track->is_turn ? (Spot){turn_entry(track), turn_entry(track)->path.length} : ahead;
    Spot *spots[] = {track->is_turn ? &ahead : &behind, track->is_turn ? &behind : &ahead};
    for (int i = 0; i < COUNT_OF(spots); i++) {
        if (!find_room(traffic, &vehicle, journey->speed, spots[i] == &ahead ? SHUFFLE : -SHUFFLE, spots[i]))
            continue;
        find_route(traffic, journey, &vehicle, *spots[i]);
        Trip trip = vehicle.trip;
        Vehicle *placed = vehicle_of(traffic, departure_enter(traffic, &vehicle, *spots[i], 0, vehicle.speed));
        array_each(stop, &journey->stops)
            array_push(&placed->stops, *stop);
        placed->trip = trip;
        placed->delay_booked = trip.delay;
        return true;
    }
    departure_cancel(traffic, &vehicle);
    return false;
}

static bool order_again(Traffic *traffic, const Match *match) {
    const Journey *journey = match->journey;
    Track *lane = match->track->is_turn ? turn_exit(match->track) : match->track;
    FlowDef def = {.from = endpoint_at((Spot){lane, lane == match->track ? match->distance : 0}),
                   .to = journey->goal,
                   .mix = {.kinds = {journey->trip.kind}, .weights = {1}, .count = 1},
                   .stop = INFINITY,
                   .speed = INFINITY};
    uint64_t id;
    if (!demand_order(traffic, &def, &id, NULL))
        return false;
    array_last(&traffic->demand->orders).waiting.items[0] = journey->trip;
    return true;
}

/* It has no tracks to be put on, but it needs a goal for when it comes back to them. */
static void mend_released(Traffic *traffic, const Journey *journey) {
    Vehicle *vehicle = ecs_get(traffic->released, journey->entity);
    Spot goal;
    if (find_goal(traffic->map, journey, &vehicle->traveller, &goal))
        route_only(&vehicle->route, goal, goal);
}

static void give_any_goal(Traffic *traffic, Vehicle *vehicle) {
    ecs_each(Road, road, traffic->map->roads) {
        if (road->lanes.count > 0 && vehicle->route.steps.count == 0)
            route_only(&vehicle->route, (Spot){road->lanes.items[0], 0}, (Spot){road->lanes.items[0], 0});
    }
}

void journeys_resume(Traffic *traffic, const Journeys *journeys) {
    ARRAY(Match) matches = {0};
    array_each(journey, journeys) {
        if (ecs_has(traffic->released, journey->entity))
            mend_released(traffic, journey);
        else
            array_push(&matches, match_of(traffic, journey));
    }
    ecs_each(Vehicle, vehicle, traffic->released)
        give_any_goal(traffic, vehicle);
    array_sort(&matches, in_placing_order);
    array_each(match, &matches) {
        bool goes_on = match->track && (put_back(traffic, match) || order_again(traffic, match));
        traffic_count_start(traffic, match->journey->trip.kind, -goes_on);
        traffic->totals.removed += !goes_on;
        traffic->demand->populated -= !goes_on && match->journey->trip.flow == FROM_POPULATION;
    }
    array_free(&matches);
}

static Entity heir_of(const Traffic *traffic, const Journey *journey) {
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        if (vehicle->trip.id == journey->trip.id)
            return vehicle->entity;
    return (Entity){0};
}

void journeys_resume_parking(Parking *parking, const Journeys *journeys) {
    array_each(journey, journeys) {
        bool has_errand = parking_parker(parking, journey->entity) || ecs_has(parking->turners, journey->entity);
        if (has_errand && !ecs_has(parking->traffic->released, journey->entity))
            parker_succeed(parking, journey->entity, heir_of(parking->traffic, journey));
    }
    /* Only a damaged save has others. */
    for (int slot = ecs_count(parking->parkers) - 1; slot >= 0; slot--) {
        Entity entity = parking->parkers->members.entities.items[slot];
        if (!physics_any_vehicle(parking->physics, entity))
            parker_succeed(parking, entity, (Entity){0});
    }
}

#include "parking/search.h"

#include "base/hash.h"
#include "map/places.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"

#define FURTHEST_SIGHT 3000.0 /* m */
#define CRUISE 150.0          /* m that it would like to drive before it has to think again */
#define WHIM 150.0            /* m by which a street may seem further from its goal than it is */
#define REACTION 0.5          /* s */
#define WITHIN_GATE 0.001     /* m */
#define FIRST_REACH 40.0      /* m from a goal within which a street is looked for, and then further */
#define EITHER_SIDE 12.0      /* m further than the nearest lane that another will do as well */

enum { MOST_GOALS = 8, REACHES = 6, REACH_GROWTH = 3 };

static bool is_served(const Parking *parking, const Track *lane) {
    const RoadBays *own = lane->is_turn || lane->retired ? NULL : ecs_get(parking->bays, lane->owner);
    const Road *road = map_road(parking->traffic->map, lane->owner);
    for (int i = 0; own && i < road->lanes.count && own->served >> i != 0; i++)
        if (road->lanes.items[i] == lane)
            return own->served >> i & 1U;
    return false;
}

static const PlaceArray *places_for(const Parking *parking, const Vehicle *vehicle, Track *lane) {
    return places_on(parking->traffic->map, lane, &vehicle->traveller, vehicle->body);
}

static bool is_fit_goal(const Parking *parking, const Vehicle *vehicle, Track *lane) {
    return is_served(parking, lane) && places_for(parking, vehicle, lane)->count > 0;
}

Spot search_gate_after(const Parking *parking, const Vehicle *vehicle, Spot spot) {
    const PlaceArray *places = places_for(parking, vehicle, spot.lane);
    const Place *place = places_from(places, spot.distance);
    if (places->count > 0)
        spot.distance = (place ? place : &array_last(places))->to - WITHIN_GATE;
    return spot;
}

static int find_goals(Parking *parking, const Vehicle *vehicle, Vec2 point, double reach, Spot goals[MOST_GOALS]) {
    const Map *map = parking->traffic->map;
    grid_find(&map->track_grid, box_around(point, reach), &parking->near);
    array_clear(&parking->heap);
    array_each(id, &parking->near) {
        const Path *path = &map->tracks.items[*id]->path;
        if (is_fit_goal(parking, vehicle, map->tracks.items[*id])) {
            Vec2 nearest = path_pose(path, path_nearest(path, point, 0, path->length), 0).position;
            heap_push(&parking->heap, (HeapEntry){(float)vec2_distance(nearest, point), *id});
        }
    }
    int count = 0;
    double limit = parking->heap.count > 0 ? parking->heap.items[0].key + EITHER_SIDE : 0;
    while (count < MOST_GOALS && parking->heap.count > 0 && parking->heap.items[0].key <= limit) {
        Track *lane = map->tracks.items[heap_pop(&parking->heap).item];
        goals[count++] = (Spot){lane, path_nearest(&lane->path, point, 0, lane->path.length)};
    }
    return count;
}

Spot search_start(const Vehicle *vehicle) {
    const Leg *last = vehicle_last_held(vehicle);
    return (Spot){last->track, greater(vehicle->odometer - last->base, 0)};
}

bool search_route_towards(Parking *parking, const Vehicle *vehicle, Spot start, Vec2 point, Route *route) {
    Spot goals[MOST_GOALS];
    RouteQuery query = {.traveller = &vehicle->traveller, .starts = &start, .start_count = 1, .goals = goals};
    double reach = FIRST_REACH;
    for (int i = 0; i < REACHES && query.goal_count == 0; i++) {
        query.goal_count = find_goals(parking, vehicle, point, reach, goals);
        reach *= REACH_GROWTH;
    }
    if (!route_find(&parking->traffic->router, parking->traffic->map, &query, route))
        return false;
    route->goal = search_gate_after(parking, vehicle, route->goal);
    return true;
}

bool search_head_for(Parking *parking, Vehicle *vehicle, Spot goal) {
    Traffic *traffic = parking->traffic;
    Spot former = vehicle->route.goal;
    vehicle->route.goal = goal;
    if (!itinerary_replan(traffic, vehicle, false, NULL, 0)) {
        vehicle->route.goal = former;
        return false;
    }
    vehicle->route.goal = search_gate_after(parking, vehicle, goal);
    vehicle->trip.touring = false;
    vehicle->trip.diverted = false;
    lane_change_note_deadline(traffic, vehicle);
    return true;
}

static void reach_lane(Parking *parking, const Track *lane, double distance) {
    double *known = &parking->distances.items[lane->id];
    if (distance >= *known)
        return;
    if (isinf(*known))
        array_push(&parking->reached, lane->id);
    *known = distance;
    heap_push(&parking->heap, (HeapEntry){(float)distance, lane->id});
}

static void take_turns(Parking *parking, const Traveller *traveller, const Track *lane, double at_end) {
    array_each(each, &map_road(parking->traffic->map, lane->owner)->lanes)
        array_each(turn, &(*each)->next)
            if ((*each)->forward == lane->forward && track_admits(*turn, traveller) &&
                track_admits(turn_exit(*turn), traveller))
                reach_lane(parking, turn_exit(*turn), at_end + (*turn)->path.length);
}

/* Lists in `reached` the lanes that it can come to by some turn, with the metres to the start of each in `distances`.
 */
static void spread(Parking *parking, const Vehicle *vehicle, double sight) {
    const Map *map = parking->traffic->map;
    array_each(id, &parking->reached)
        parking->distances.items[*id] = INFINITY;
    while (parking->distances.count < map->tracks.count)
        array_push(&parking->distances, INFINITY);
    array_clear(&parking->reached);
    array_clear(&parking->heap);
    const Leg *last = vehicle_last_held(vehicle);
    take_turns(parking, &vehicle->traveller, last->track, leg_end(last) - vehicle->odometer);
    while (parking->heap.count > 0) {
        HeapEntry next = heap_pop(&parking->heap);
        const Track *lane = map->tracks.items[next.item];
        double distance = parking->distances.items[next.item];
        if (next.key <= (float)distance && distance + lane->path.length < sight)
            take_turns(parking, &vehicle->traveller, lane, distance + lane->path.length);
    }
}

typedef struct {
    Parking *parking;
    const Parker *parker;
    double searched, sight;
    double least;
    BayRef best;
} Choice;

/* Of the bays whose stops lie in that part of the lane, which begins `start` metres ahead. */
static void consider_lane(Choice *choice, const Track *lane, double start, Place part) {
    Parking *parking = choice->parking;
    const RoadBays *own = ecs_get(parking->bays, lane->owner);
    for (int i = 0; own && i < own->bays.count; i++) {
        const Bay *bay = &own->bays.items[i];
        BayRef ref = {lane->owner, i};
        if (bay->stop < part.from || bay->stop > part.to || start + bay->stop > choice->sight ||
            !bay_is_free(parking, bay) || bay_lane(parking, ref) != lane || bay_ref_equal(ref, choice->parker->shunned))
            continue;
        BayOffer offer = {start + bay->stop, vec2_distance(bay->outline.centre, choice->parker->goal), choice->searched,
                          bay->style};
        double cost = parking->rules.cost(parking->rules.context, &offer);
        if (cost < choice->least) {
            choice->least = cost;
            choice->best = ref;
        }
    }
}

bool search_for_bay(Parking *parking, Parker *parker, Vehicle *vehicle) {
    const Map *map = parking->traffic->map;
    const Leg *last = vehicle_last_held(vehicle);
    double searched = vehicle->trip.distance - parker->search_from;
    Choice choice = {parking, parker, searched, lesser(parking->habits.sight + searched, FURTHEST_SIGHT),
                     .least = INFINITY};
    double soonest =
        vehicle->odometer + stopping_distance(vehicle->speed, vehicle->manner.braking) + REACTION * vehicle->speed;
    consider_lane(&choice, last->track, last->base - vehicle->odometer,
                  (Place){greater(soonest, vehicle->clear) - last->base, INFINITY});
    spread(parking, vehicle, choice.sight);
    array_each(id, &parking->reached) {
        const Track *lane = map->tracks.items[*id];
        double behind = lane == last->track ? vehicle->odometer - last->base - 1 : INFINITY;
        consider_lane(&choice, lane, parking->distances.items[*id], (Place){0, behind});
    }
    const Bay *bay = bay_at(parking, choice.best);
    if (!bay)
        return false;
    if (!search_head_for(parking, vehicle, (Spot){bay_lane(parking, choice.best), bay->stop})) {
        parker->shunned = choice.best;
        return false;
    }
    bay_hold(parking, parker, choice.best);
    return true;
}

bool search_further(Parking *parking, const Parker *parker, Vehicle *vehicle) {
    const Map *map = parking->traffic->map;
    const Track *own = vehicle_last_held(vehicle)->track;
    uint64_t luck = hash_integer(vehicle->trip.luck, (uint64_t)vehicle->plans);
    double whim = WHIM + (vehicle->trip.distance - parker->search_from);
    Track *best = NULL;
    double least = INFINITY;
    spread(parking, vehicle, own->path.length + FURTHEST_SIGHT / 3);
    array_each(id, &parking->reached) {
        Track *lane = map->tracks.items[*id];
        if (lanes_run_together(lane, own) || !is_fit_goal(parking, vehicle, lane))
            continue;
        double liking =
            (double)(hash_integer(luck, lane->owner.index + (lane->forward ? 0U : 1U << 31)) >> 11) * 0x1p-53;
        double cost = vec2_distance(box_centre(lane->bounds), parker->goal) +
                      fabs(parking->distances.items[*id] - CRUISE) + whim * liking;
        if (cost < least) {
            least = cost;
            best = lane;
        }
    }
    return best && search_head_for(parking, vehicle, (Spot){best, best->path.length});
}

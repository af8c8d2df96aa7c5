#include "traffic/mending.h"

#include "traffic/departure.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/works.h"

#define FIRST_RANGE 30.0  /* m within which a lane is sought to stand for a retired one */
#define WRONG_WAY 15.0    /* m that a lane seems further off for running the other way */
#define KIN_DISCOUNT 0.05 /* share of its distance that counts for a lane of the same road */
#define SPARE_LENGTH 60.0 /* m by which a way across a gap may be longer than the gap */
#define AT_THE_END 0.01   /* m */

enum { URGENT_STEPS = 2, RANGE_GROWTH = 8, RANGES = 7 };

/* The search for the lane in service that best stands for a place. */
typedef struct {
    const Traveller *traveller;
    Pose pose;
    Spot best;
    double least;
    bool is_kin;
} Substitute;

static void consider_lane(Substitute *substitute, Track *lane, bool is_kin) {
    if (lane->is_turn || lane->retired || !track_admits(lane, substitute->traveller))
        return;
    double distance = path_nearest(&lane->path, substitute->pose.position, 0, lane->path.length);
    Pose pose = path_pose(&lane->path, distance, 0);
    double cost = (is_kin ? KIN_DISCOUNT : 1) * vec2_distance(pose.position, substitute->pose.position) +
                  WRONG_WAY * (1 - vec2_dot(pose.direction, substitute->pose.direction)) / 2;
    if (cost < substitute->least)
        *substitute = (Substitute){substitute->traveller, substitute->pose, {lane, distance}, cost, is_kin};
}

static void consider_around(const Map *map, Substitute *substitute) {
    IntArray near = {0};
    double range = FIRST_RANGE;
    for (int i = 0; i < RANGES && (i == 0 || !substitute->best.lane); i++) {
        array_clear(&near);
        if (range < FIRST_RANGE * RANGE_GROWTH * RANGE_GROWTH)
            grid_collect(&map->track_grid, box_around(substitute->pose.position, range), &near);
        else
            array_each(track, &map->tracks)
                if (*track)
                    array_push(&near, (*track)->id);
        grid_distinct(&near);
        array_each(id, &near)
            consider_lane(substitute, map->tracks.items[*id], false);
        range *= RANGE_GROWTH;
    }
    array_free(&near);
}

/* The spot itself if its lane is in service. It has no lane when the map has none left for the traveller. */
static Spot substitute_for(const Map *map, Spot spot, const Traveller *traveller) {
    if (!spot.lane->retired)
        return spot;
    Substitute substitute = {traveller, path_pose(&spot.lane->path, spot.distance, 0), .least = INFINITY};
    const Road *origin = map_road(map, spot.lane->origin);
    for (int i = 0; origin && i < origin->lanes.count; i++)
        consider_lane(&substitute, origin->lanes.items[i], true);
    consider_around(map, &substitute);
    if (substitute.is_kin && spot.distance > spot.lane->path.length - AT_THE_END)
        substitute.best.distance = substitute.best.lane->path.length;
    return substitute.best;
}

static Leg *anchor_of(const Vehicle *vehicle) {
    return &vehicle->legs.items[vehicle->held - 1];
}

static int first_step_ahead(const Vehicle *vehicle) {
    return anchor_of(vehicle)->step < 0 ? 0 : anchor_of(vehicle)->step + 1;
}

/* Whether some turn leads from the one's road to the other's. */
static bool leads_to(const Track *lane, const Track *onto, const Map *map, const Traveller *traveller) {
    array_each(each, &map_road(map, lane->owner)->lanes)
        array_each(turn, &(*each)->next)
            if ((*each)->forward == lane->forward && lanes_run_together(turn_exit(*turn), onto) &&
                track_admits(*turn, traveller))
                return true;
    return false;
}

static bool can_get_to(const Map *map, const Vehicle *vehicle, int step) {
    const Route *route = &vehicle->route;
    const Track *lane = route_lane(map, route, step);
    const Track *before =
        step == first_step_ahead(vehicle) ? anchor_of(vehicle)->track : route_lane(map, route, step - 1);
    bool is_untouched = before->revision == 0 && lane->revision == 0;
    return is_untouched || leads_to(before, lane, map, &vehicle->traveller);
}

static bool keeps_to_retired_tracks(const Map *map, const Vehicle *vehicle) {
    for (int i = first_step_ahead(vehicle); i < vehicle->route.steps.count; i++)
        if (!route_lane(map, &vehicle->route, i)->retired || !can_get_to(map, vehicle, i))
            return false;
    return anchor_of(vehicle)->track->retired;
}

/* The first step short of `horizon` that one who holds a lane in service cannot get to; INT_MAX for none. */
static int find_break(const Map *map, const Vehicle *vehicle, int horizon) {
    const Route *route = &vehicle->route;
    for (int i = first_step_ahead(vehicle); i < route->steps.count && i < horizon; i++)
        if (route_lane(map, route, i)->retired || !can_get_to(map, vehicle, i))
            return i;
    return route->goal.lane->retired ? route->steps.count - 1 : INT_MAX;
}

static void forget_steps_behind(const Map *map, Vehicle *vehicle) {
    Route *route = &vehicle->route;
    for (int i = 0; i < first_step_ahead(vehicle); i++)
        route->steps.items[i].lane = (uint64_t)anchor_of(vehicle)->track->id;
    route->start = (Spot){route_lane(map, route, 0), 0};
}

static void move_goal(const Traffic *traffic, Vehicle *vehicle) {
    Route *route = &vehicle->route;
    Spot goal = substitute_for(traffic->map, route->goal, &vehicle->traveller);
    if (!goal.lane)
        return;
    route->goal = goal;
    if (!lanes_run_together(route_last_lane(traffic->map, route), goal.lane))
        array_last(&route->steps) = step_onto(goal.lane);
}

void mending_begin(Traffic *traffic, Vehicle *vehicle) {
    Route *route = &vehicle->route;
    Track *lane = anchor_of(vehicle)->track;
    if (anchor_of(vehicle)->step == route->steps.count - 1) {
        route->goal = (Spot){lane, path_abreast(&route->goal.lane->path, route->goal.distance, &lane->path)};
        array_last(&route->steps).lane = (uint64_t)lane->id;
    } else if (!keeps_to_retired_tracks(traffic->map, vehicle)) {
        move_goal(traffic, vehicle);
    }
}

/* A route being pieced together. */
typedef struct {
    Traffic *traffic;
    Vehicle *vehicle;
    Route route;
    Spot end;
} Patchwork;

static Patchwork patchwork_begin(Traffic *traffic, Vehicle *vehicle) {
    const Leg *anchor = anchor_of(vehicle);
    Spot start = {anchor->track, greater(vehicle->odometer - anchor->base, 0)};
    Patchwork patchwork = {traffic, vehicle, .route = {.start = start}, .end = start};
    array_push(&patchwork.route.steps, step_onto(start.lane));
    return patchwork;
}

static double length_between_ends(const Map *map, const Route *route) {
    double length = 0;
    for (int i = 1; i < route->steps.count - 1; i++)
        length += route_lane(map, route, i)->path.length;
    return length;
}

/* Fails if there is no way, or none so short. */
static bool bridge_to(Patchwork *patchwork, Spot spot, double longest) {
    RouteQuery query = {.traveller = &patchwork->vehicle->traveller,
                        .starts = &patchwork->end,
                        .start_count = 1,
                        .goals = &spot,
                        .goal_count = 1};
    Route piece = {0};
    bool found = spot.lane && !spot.lane->retired &&
                 route_find(&patchwork->traffic->router, patchwork->traffic->map, &query, &piece) &&
                 length_between_ends(patchwork->traffic->map, &piece) <= longest;
    for (int i = 1; found && i < piece.steps.count; i++)
        array_push(&patchwork->route.steps, piece.steps.items[i]);
    if (found)
        patchwork->end = (Spot){spot.lane, spot.distance + AT_THE_END};
    route_free(&piece);
    return found;
}

/* A tour passes every place of its route. Any other trip crosses a gap only if it can do so without much of a detour.
 */
static bool follow_old_route(Patchwork *patchwork) {
    const Vehicle *vehicle = patchwork->vehicle;
    const Route *old = &vehicle->route;
    const Map *map = patchwork->traffic->map;
    int first = first_step_ahead(vehicle);
    double spare = vehicle->trip.touring ? INFINITY : SPARE_LENGTH;
    double gap = first > 0 ? route_lane(map, old, first - 1)->path.length : 0;
    for (int i = first; i < old->steps.count - 1; i++) {
        Track *lane = route_lane(map, old, i);
        bool sound = true;
        if (lane->retired && vehicle->trip.touring) {
            Spot middle = {lane, lane->path.length / 2};
            sound = bridge_to(patchwork, substitute_for(map, middle, &vehicle->traveller), INFINITY);
        } else if (!lane->retired && (gap > 0 || lane->revision > 0 || patchwork->end.lane->revision > 0) &&
                   !leads_to(patchwork->end.lane, lane, map, &vehicle->traveller)) {
            sound = bridge_to(patchwork, (Spot){lane, 0}, gap + spare);
        } else if (!lane->retired) {
            array_push(&patchwork->route.steps, step_onto(lane));
            patchwork->end = (Spot){lane, 0};
        }
        if (!sound)
            return false;
        gap = lane->retired ? gap + lane->path.length : 0;
    }
    return bridge_to(patchwork, old->goal, gap + spare);
}

static void adopt(Patchwork *patchwork, Spot goal) {
    Vehicle *vehicle = patchwork->vehicle;
    patchwork->route.goal = goal;
    route_grade(patchwork->traffic->map, &patchwork->route, &vehicle->traveller);
    route_free(&vehicle->route);
    vehicle->route = patchwork->route;
    for (int i = 0; i < vehicle->held; i++)
        vehicle->legs.items[i].step = i - (vehicle->held - 1);
    itinerary_trim(patchwork->traffic, vehicle);
}

static bool head_for(Traffic *traffic, Vehicle *vehicle, Spot goal) {
    Patchwork patchwork = patchwork_begin(traffic, vehicle);
    if (!bridge_to(&patchwork, goal, INFINITY)) {
        route_free(&patchwork.route);
        return false;
    }
    adopt(&patchwork, goal);
    return true;
}

/* With no way to its goal it drives as far as its old route still leads, in case another edit brings one. */
void mend_route(Traffic *traffic, Vehicle *vehicle) {
    Route *route = &vehicle->route;
    Spot goal = substitute_for(traffic->map, route->goal, &vehicle->traveller);
    route->goal = goal.lane ? goal : route->goal;
    Patchwork patchwork = patchwork_begin(traffic, vehicle);
    if (follow_old_route(&patchwork)) {
        adopt(&patchwork, goal);
    } else if (head_for(traffic, vehicle, goal)) {
        route_free(&patchwork.route);
    } else {
        Pose lost = path_pose(&route->goal.lane->path, route->goal.distance, 0);
        if (!vehicle->trip.diverted)
            ecs_add(traffic->ecs, vehicle->entity, traffic->works->lost_goals, &lost);
        vehicle->trip.diverted = true;
        Track *last = route_last_lane(traffic->map, &patchwork.route);
        Spot end = {last, last->path.length};
        departure_snap(traffic, vehicle, &end);
        adopt(&patchwork, end);
    }
}

bool mending_leads_on(Traffic *traffic, Vehicle *vehicle, Spot spot) {
    const Route *route = &vehicle->route;
    int next = first_step_ahead(vehicle);
    Spot target = route->goal;
    if (next < route->steps.count - 1) {
        Track *lane = route_lane(traffic->map, route, next);
        target = (Spot){lane, lane->path.length / 2};
    }
    Patchwork patchwork = {traffic, vehicle, .end = spot};
    bool leads_on = bridge_to(&patchwork, substitute_for(traffic->map, target, &vehicle->traveller),
                              vehicle_track(vehicle)->path.length + SPARE_LENGTH);
    route_free(&patchwork.route);
    return leads_on;
}

static void seek_lost_goal(Traffic *traffic, Vehicle *vehicle) {
    const Pose *lost = ecs_get(traffic->works->lost_goals, vehicle->entity);
    bool could_go_on = vehicle->odometer >= vehicle->clear && vehicle_can_stop(vehicle, vehicle->reach, AMBER_BRAKING);
    if (!lost || (vehicle->ending && !could_go_on))
        return;
    Substitute substitute = {&vehicle->traveller, *lost, .least = INFINITY};
    consider_around(traffic->map, &substitute);
    if (!head_for(traffic, vehicle, substitute.best))
        return;
    vehicle->trip.diverted = false;
    vehicle->ending = false;
    ecs_remove(traffic->ecs, vehicle->entity, traffic->works->lost_goals);
}

bool mending_continue(Traffic *traffic, Vehicle *vehicle, bool may_search, Displacement *displacement) {
    if (anchor_of(vehicle)->track->retired) {
        int next = first_step_ahead(vehicle);
        bool is_stranded = next < vehicle->route.steps.count && !can_get_to(traffic->map, vehicle, next);
        if (is_stranded)
            mend_route(traffic, vehicle);
        displacement->is_ungraded = false;
        return is_stranded;
    }
    int near = first_step_ahead(vehicle) + URGENT_STEPS;
    if (displacement->is_broken && !may_search && find_break(traffic->map, vehicle, near) >= near)
        return false;
    int gap = find_break(traffic->map, vehicle, INT_MAX);
    bool is_broken = gap < INT_MAX;
    if (!is_broken)
        forget_steps_behind(traffic->map, vehicle);
    bool is_urgent = gap < near;
    displacement->is_broken = is_broken;
    if (!is_urgent && !(may_search && (is_broken || displacement->is_ungraded || displacement->seeks_goal)))
        return false;
    if (is_broken)
        mend_route(traffic, vehicle);
    else
        route_grade(traffic->map, &vehicle->route, &vehicle->traveller);
    if (displacement->seeks_goal)
        seek_lost_goal(traffic, vehicle);
    *displacement = (Displacement){0};
    if (!vehicle_track(vehicle)->is_turn && !vehicle_is_unsettled(vehicle))
        lane_change_note_deadline(traffic, vehicle);
    return true;
}

void mending_keep_only_goal(Traffic *traffic, Vehicle *vehicle) {
    Route *route = &vehicle->route;
    Spot goal = substitute_for(traffic->map, route->goal, &vehicle->traveller);
    route->goal = goal.lane ? goal : route->goal;
    route->start = route->goal;
    array_resize(&route->steps, 1);
    route->steps.items[0] = step_onto(route->goal.lane);
}

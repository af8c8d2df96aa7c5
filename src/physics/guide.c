#include "physics/guide.h"

#define LONGEST_GUIDE 20000.0 /* m */
#define WANDERING 1000.0      /* m laid at a time with no route */
#define FURTHEST_MOVE 12.0    /* m in a step */

static void add_stretch(Guide *guide, const Track *track, double from, double to) {
    array_each(segment, &track->path.segments) {
        double start = greater(from, segment->distance);
        double length = lesser(to, segment->distance + segment->length) - start;
        path_append(&guide->path, pose_advance(segment->start, start - segment->distance, segment->curvature), length,
                    segment->curvature);
        if (guide->speed_limits.count < guide->path.segments.count)
            array_push(&guide->speed_limits, track->speed_limit);
    }
}

static void start_afresh(Guide *guide, const Map *map) {
    guide->revision = map->revision;
    path_clear(&guide->path);
    array_clear(&guide->speed_limits);
    guide->progress = 0;
    guide->end = GUIDE_GOES_ON;
}

/* Of the lanes that run with this one and lead on; NULL if none does. */
static Track *nearest_leading_on(const Map *map, const Vehicle *vehicle, const Route *route, int step, Track *lane) {
    Track *best = NULL;
    array_each(other, &map_road(map, lane->owner)->lanes)
        if (lanes_run_together(*other, lane) && route_turn(map, route, step, *other, &vehicle->traveller) &&
            (!best || abs((*other)->position - lane->position) < abs(best->position - lane->position)))
            best = *other;
    return best;
}

static void follow_route(Guide *guide, const Map *map, const Vehicle *vehicle, const Route *route, int step,
                         Spot spot) {
    for (; step < route->steps.count - 1; step++) {
        Track *lane = nearest_leading_on(map, vehicle, route, step, spot.lane);
        if (!lane || guide->path.length > LONGEST_GUIDE)
            return;
        if (lane != spot.lane) {
            double middle = (spot.distance + spot.lane->path.length) / 2;
            add_stretch(guide, spot.lane, spot.distance, middle);
            spot = (Spot){lane, path_abreast(&spot.lane->path, middle, &lane->path)};
        }
        const Track *turn = route_turn(map, route, step, lane, &vehicle->traveller);
        add_stretch(guide, lane, spot.distance, INFINITY);
        add_stretch(guide, turn, 0, INFINITY);
        spot = (Spot){turn_exit(turn), 0};
    }
    add_stretch(guide, spot.lane, spot.distance,
                path_abreast(&route->goal.lane->path, route->goal.distance, &spot.lane->path));
    guide->end = vehicle->trip.diverted ? GUIDE_ENDS_SHORT : GUIDE_ENDS_AT_GOAL;
}

static bool is_in_service(const Map *map, const Vehicle *vehicle) {
    bool retired = vehicle->route.goal.lane->retired;
    array_each(leg, &vehicle->legs)
        retired |= leg->track->retired;
    array_each(step, &vehicle->route.steps)
        retired |= step_lane(map, step)->retired;
    return !retired;
}

void guide_copy_route(Guide *guide, const Traffic *traffic, const Vehicle *vehicle) {
    start_afresh(guide, traffic->map);
    if (!is_in_service(traffic->map, vehicle))
        return;
    array_each(leg, &vehicle->legs) {
        Spot spot = {leg->track, greater(vehicle->odometer - leg->base, 0)};
        if (!leg->track->is_turn && leg->step >= 0) {
            follow_route(guide, traffic->map, vehicle, &vehicle->route, leg->step, spot);
            return;
        }
        add_stretch(guide, spot.lane, spot.distance, INFINITY);
    }
}

static Track *straightest_on(const Track *track, const Traveller *traveller) {
    Track *best = NULL;
    array_each(next, &track->next)
        if (track_admits(*next, traveller) && (!best || fabs((*next)->angle) < fabs(best->angle)))
            best = *next;
    return best;
}

static void wander(Guide *guide, const Traveller *traveller, Spot spot) {
    for (; spot.lane && guide->path.length < WANDERING; spot = (Spot){straightest_on(spot.lane, traveller), 0})
        add_stretch(guide, spot.lane, spot.distance, INFINITY);
    guide->end = spot.lane ? GUIDE_GOES_ON : GUIDE_ENDS_SHORT;
}

void guide_plan(Guide *guide, Traffic *traffic, const Vehicle *vehicle, Spot start) {
    start_afresh(guide, traffic->map);
    if (!start.lane)
        return;
    if (start.lane->is_turn) {
        add_stretch(guide, start.lane, start.distance, INFINITY);
        start = (Spot){turn_exit(start.lane), 0};
    }
    Route route = {0};
    RouteQuery query = {.traveller = &vehicle->traveller,
                        .starts = &start,
                        .start_count = 1,
                        .goals = &vehicle->route.goal,
                        .goal_count = 1,
                        .taste = vehicle->trip.luck};
    /* Traffic finds it another goal in the next step, and then it is laid again. */
    guide->revision -= vehicle->route.goal.lane->retired;
    if (!vehicle->route.goal.lane->retired && route_find(&traffic->router, traffic->map, &query, &route))
        follow_route(guide, traffic->map, vehicle, &route, 0, start);
    else
        wander(guide, &vehicle->traveller, start);
    route_free(&route);
}

void guide_follow(Guide *guide, Vec2 axle) {
    if (!guide_is_empty(guide))
        guide->progress = path_nearest(&guide->path, axle, greater(guide->progress - FURTHEST_MOVE / 4, 0),
                                       lesser(guide->progress + FURTHEST_MOVE, guide->path.length));
}

void guide_free(Guide *guide) {
    path_free(&guide->path);
    array_free(&guide->speed_limits);
}

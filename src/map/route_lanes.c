/* How well each lane along a route leads on. */
#include "map/route.h"

#include "map/places.h"

Track *route_turn(const Map *map, const Route *route, int step, const Track *lane, const Traveller *traveller) {
    const RouteStep *next = &route->steps.items[step + 1];
    Track *best = NULL;
    double least = NO_WAY_ON;
    array_each(turn, &lane->next) {
        const Track *onto = turn_exit(*turn);
        if (!lanes_run_together(onto, step_lane(map, next)) || !track_admits(*turn, traveller))
            continue;
        double order = (double)(turn - lane->next.items) / lane->next.count;
        if (changes_entering(map, next, onto) + order < least) {
            best = *turn;
            least = changes_entering(map, next, onto) + order;
        }
    }
    return best;
}

typedef struct {
    const Grading *grading;
    int least;
} BestExit;

static void consider_exit(void *context, Track *lane, int changes) {
    BestExit *best = context;
    int after = best->grading->changes_leaving[lane->position];
    if (after != NO_WAY_ON && changes + after < best->least)
        best->least = changes + after;
}

/* On a long road any lane will do to enter by, so the need to change does not reach back beyond it. */
static void grade_step(Map *map, Route *route, int index, const Traveller *traveller) {
    RouteStep *step = &route->steps.items[index];
    const TrackArray *lanes = &map_road(map, step_lane(map, step)->owner)->lanes;
    Grading grading;
    memset(&grading, NO_WAY_ON, sizeof grading);
    array_each(lane, lanes) {
        if (!lanes_run_together(*lane, step_lane(map, step)) || !track_admits(*lane, traveller))
            continue;
        bool last = index == route->steps.count - 1;
        const Track *turn = last ? NULL : route_turn(map, route, index, *lane, traveller);
        if (last || turn)
            grading.changes_leaving[(*lane)->position] =
                (uint8_t)(last ? 0 : changes_entering(map, step + 1, turn_exit(turn)));
    }
    array_each(lane, lanes) {
        if (!lanes_run_together(*lane, step_lane(map, step)) || !track_admits(*lane, traveller))
            continue;
        BestExit best = {&grading, NO_WAY_ON};
        lanes_within_reach(map, (Spot){*lane, 0}, traveller, consider_exit, &best);
        int possible = lane_changes_possible(map, *lane, traveller->body, 0);
        bool roomy = best.least != NO_WAY_ON && possible >= MOST_LANES_ONE_WAY;
        grading.changes_entering[(*lane)->position] = (uint8_t)(roomy ? 0 : best.least);
    }
    step->grading = gradings_number(&map->gradings, &grading);
}

void route_grade(Map *map, Route *route, const Traveller *traveller) {
    for (int i = route->steps.count - 1; i >= 0; i--)
        grade_step(map, route, i, traveller);
}

void route_repeat(Map *map, Route *route, int laps, const Traveller *traveller) {
    int lap = route->steps.count - 1;
    if (laps < 2 || !lanes_run_together(route->start.lane, route->goal.lane))
        return;
    for (int i = 0; i < lap * (laps - 1); i++)
        array_push(&route->steps, step_onto(route_lane(map, route, i + 1)));
    route_grade(map, route, traveller);
}

void route_free(Route *route) {
    array_free(&route->steps);
}

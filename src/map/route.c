#include "map/route.h"

#include "base/hash.h"
#include "map/bans.h"
#include "map/places.h"

#define BEND_ACCELERATION 2.5 /* m/s2 */
#define SPEED_CHANGE 1.5      /* m/s2 */
#define CHANGE_COST 2.0       /* s for a lane change with all the room in the world */
#define TIGHT_CHANGE_COST 8.0 /* s more for one that needs all the room there is */
#define REVERSAL_COST 15.0    /* s */
#define REVERSAL_ANGLE 2.6    /* rad */
#define TASTE 0.2             /* share by which a road can seem longer than it is */

/* The best way found to the start of a lane. */
typedef struct RouteLabel {
    unsigned search;
    bool settled;
    int before; /* the label of the lane before, or -1 - n when that was the nth start */
    double cost;
} RouteLabel;

typedef struct RouteCandidate {
    double estimate;
    int lane;
} RouteCandidate;

typedef struct {
    Router *router;
    Map *map;
    const RouteQuery *query;
    double top_speed;
    Box goal_area;
    RouteLabel arrival;
    Spot goal;
    /* The lane being left. */
    int current;
    Spot spot;
    RouteLabel label;
    int changes_possible;
} Search;

static void heap_push(Router *router, RouteCandidate candidate) {
    int index = router->heap.count;
    array_push(&router->heap, candidate);
    RouteCandidate *heap = router->heap.items;
    for (; index > 0 && heap[(index - 1) / 2].estimate > candidate.estimate; index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = candidate;
}

static RouteCandidate heap_pop(Router *router) {
    RouteCandidate *heap = router->heap.items;
    RouteCandidate best = heap[0];
    int count = --router->heap.count;
    int index = 0;
    for (int child = 1; child < count; child = 2 * index + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= heap[count].estimate)
            break;
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = heap[count];
    return best;
}

static double cruising_speed(const Search *search, const Track *track) {
    return lesser(track->speed_limit, search->top_speed);
}

/* With the time lost in slowing down for it and speeding up again. */
static double turn_time(const Search *search, const Track *turn) {
    double cruising = cruising_speed(search, turn);
    double speed = lesser(cruising, sqrt(BEND_ACCELERATION * turn->radius));
    return turn->path.length / speed + square(cruising - speed) / (cruising * SPEED_CHANGE);
}

static double least_time_left(const Search *search, const Track *lane) {
    Vec2 start = lane->path.segments.items[0].start.position;
    Box area = search->goal_area;
    Vec2 nearest = {clamp(start.x, area.low.x, area.high.x), clamp(start.y, area.low.y, area.high.y)};
    return vec2_distance(start, nearest) / search->top_speed;
}

static Track *lane_of_label(const Search *search, int label) {
    return label >= 0 ? search->map->tracks.items[label] : search->query->starts[-1 - label].lane;
}

static bool is_banned(const Search *search, const Track *onto) {
    if (map_road(search->map, onto->owner)->bans.count == 0)
        return false;
    Entity roads[LONGEST_BAN];
    int first = LONGEST_BAN - 1;
    roads[first] = onto->owner;
    for (int label = search->current; first > 0; label = search->router->labels.items[label].before) {
        roads[--first] = lane_of_label(search, label)->owner;
        if (label < 0)
            break;
    }
    return bans_forbid(search->map, roads + first, LONGEST_BAN - first, true) & search->query->traveller->users;
}

static void try_turn(Search *search, const Track *turn, RouteLabel way) {
    Track *onto = turn_exit(turn);
    const RouteQuery *query = search->query;
    if (!track_admits(turn, query->traveller) || !track_admits(onto, query->traveller))
        return;
    for (int i = 0; i < query->avoided_count; i++)
        if (onto == query->avoided[i])
            return;
    way.cost += turn_time(search, turn) + (fabs(turn->angle) > REVERSAL_ANGLE ? REVERSAL_COST : 0);
    RouteLabel *label = &search->router->labels.items[onto->id];
    if (label->search == way.search && (label->settled || label->cost <= way.cost))
        return;
    if (is_banned(search, onto))
        return;
    *label = way;
    heap_push(search->router, (RouteCandidate){way.cost + least_time_left(search, onto), onto->id});
}

static RouteLabel drive_on(const Search *search, const Track *lane, double length) {
    double time = greater(length, 0) / cruising_speed(search, lane);
    uint64_t liking = search->query->taste ? hash_integer(search->query->taste, lane->owner.index) : 0;
    return (RouteLabel){.search = search->router->search,
                        .before = search->current,
                        .cost = search->label.cost + time * (1 + TASTE * (double)(liking >> 11) * 0x1p-53)};
}

static void leave_by(void *context, Track *lane, int changes) {
    Search *search = context;
    RouteLabel way = drive_on(search, lane, search->spot.lane->path.length - search->spot.distance);
    way.cost += lane->recent_wait;
    if (changes > 0)
        way.cost += changes * (CHANGE_COST + TIGHT_CHANGE_COST / search->changes_possible);
    array_each(turn, &lane->next)
        try_turn(search, *turn, way);
}

static void look_for_goal(Search *search) {
    Spot spot = search->spot;
    for (const Spot *goal = search->query->goals; goal < search->query->goals + search->query->goal_count; goal++) {
        if (!lanes_run_together(goal->lane, spot.lane))
            continue;
        double length = path_abreast(&goal->lane->path, goal->distance, &spot.lane->path) - spot.distance;
        RouteLabel way = drive_on(search, spot.lane, length);
        if (length < 0 || way.cost >= search->arrival.cost)
            continue;
        search->arrival = way;
        search->goal = *goal;
    }
}

static void expand(Search *search, int current, Spot spot, RouteLabel label) {
    search->current = current;
    search->spot = spot;
    search->label = label;
    search->changes_possible =
        lane_changes_possible(search->map, spot.lane, search->query->traveller->body, spot.distance);
    look_for_goal(search);
    lanes_within_reach(search->map, spot, search->query->traveller, leave_by, search);
}

void lanes_within_reach(Map *map, Spot from, const Traveller *traveller, void (*visit)(void *, Track *, int),
                        void *context) {
    visit(context, from.lane, 0);
    int possible = lane_changes_possible(map, from.lane, traveller->body, from.distance);
    for (int side = LEFT; side <= RIGHT; side++) {
        Track *lane = from.lane->beside[side];
        for (int changes = 1; changes <= possible && lane && track_admits(lane, traveller); changes++) {
            if (lane_changes_possible(map, lane, traveller->body, from.distance) < changes)
                break;
            visit(context, lane, changes);
            lane = lane->beside[side];
        }
    }
}

static void begin(Search *search) {
    Router *router = search->router;
    while (router->labels.count < search->map->tracks.count)
        array_push(&router->labels, (RouteLabel){0});
    router->search++;
    array_clear(&router->heap);
    const RouteQuery *query = search->query;
    for (const Spot *goal = query->goals; goal < query->goals + query->goal_count; goal++)
        search->goal_area = box_include(search->goal_area, path_pose(&goal->lane->path, goal->distance, 0).position);
    for (int i = 0; i < query->start_count; i++)
        expand(search, -1 - i, query->starts[i], (RouteLabel){0});
}

Track *route_turn(const Route *route, int step, const Track *lane, const Traveller *traveller) {
    const RouteStep *next = &route->steps.items[step + 1];
    Track *best = NULL;
    double least = NO_WAY_ON;
    array_each(turn, &lane->next) {
        const Track *onto = turn_exit(*turn);
        if (!lanes_run_together(onto, next->lane) || !track_admits(*turn, traveller))
            continue;
        double order = (double)(turn - lane->next.items) / lane->next.count;
        if (next->changes_entering[onto->position] + order < least) {
            best = *turn;
            least = next->changes_entering[onto->position] + order;
        }
    }
    return best;
}

typedef struct {
    const RouteStep *step;
    int least;
} Grading;

static void grade_change(void *context, Track *lane, int changes) {
    Grading *grading = context;
    int after = grading->step->changes_leaving[lane->position];
    if (after != NO_WAY_ON && changes + after < grading->least)
        grading->least = changes + after;
}

/* On a long road any lane will do to enter by, so the need to change does not reach back beyond it. */
static void grade_step(Map *map, Route *route, int index, const Traveller *traveller) {
    RouteStep *step = &route->steps.items[index];
    const TrackArray *lanes = &map_road(map, step->lane->owner)->lanes;
    memset(step->changes_leaving, NO_WAY_ON, sizeof step->changes_leaving);
    memset(step->changes_entering, NO_WAY_ON, sizeof step->changes_entering);
    array_each(lane, lanes) {
        if (!lanes_run_together(*lane, step->lane) || !track_admits(*lane, traveller))
            continue;
        bool last = index == route->steps.count - 1;
        const Track *turn = last ? NULL : route_turn(route, index, *lane, traveller);
        if (last || turn)
            step->changes_leaving[(*lane)->position] = last ? 0 : step[1].changes_entering[turn_exit(turn)->position];
    }
    array_each(lane, lanes) {
        if (!lanes_run_together(*lane, step->lane) || !track_admits(*lane, traveller))
            continue;
        Grading grading = {step, NO_WAY_ON};
        lanes_within_reach(map, (Spot){*lane, 0}, traveller, grade_change, &grading);
        int possible = lane_changes_possible(map, *lane, traveller->body, 0);
        bool roomy = grading.least != NO_WAY_ON && possible >= MOST_LANES_ONE_WAY;
        step->changes_entering[(*lane)->position] = (uint8_t)(roomy ? 0 : grading.least);
    }
}

static void write_route(const Search *search, Route *route) {
    array_clear(&route->steps);
    int label = search->arrival.before;
    for (; label >= 0; label = search->router->labels.items[label].before)
        array_insert(&route->steps, 0, (RouteStep){.lane = lane_of_label(search, label)});
    array_insert(&route->steps, 0, (RouteStep){.lane = lane_of_label(search, label)});
    route->start = search->query->starts[-1 - label];
    route->goal = search->goal;
    for (int i = route->steps.count - 1; i >= 0; i--)
        grade_step(search->map, route, i, search->query->traveller);
}

bool route_find(Router *router, Map *map, const RouteQuery *query, Route *route) {
    Search search = {.router = router,
                     .map = map,
                     .query = query,
                     .top_speed = lesser(query->traveller->top_speed, map->top_speed_limit),
                     .goal_area = box_empty(),
                     .arrival = {.cost = INFINITY}};
    begin(&search);
    while (router->heap.count > 0) {
        RouteCandidate candidate = heap_pop(router);
        if (candidate.estimate >= search.arrival.cost)
            break;
        RouteLabel *label = &router->labels.items[candidate.lane];
        if (label->settled)
            continue;
        label->settled = true;
        expand(&search, candidate.lane, (Spot){map->tracks.items[candidate.lane], 0}, *label);
    }
    if (isinf(search.arrival.cost))
        return false;
    write_route(&search, route);
    return true;
}

void route_repeat(Map *map, Route *route, int laps, const Traveller *traveller) {
    int lap = route->steps.count - 1;
    if (laps < 2 || !lanes_run_together(route->start.lane, route->goal.lane))
        return;
    for (int i = 0; i < lap * (laps - 1); i++)
        array_push(&route->steps, (RouteStep){.lane = route->steps.items[i + 1].lane});
    for (int i = route->steps.count - 1; i >= 0; i--)
        grade_step(map, route, i, traveller);
}

void route_free(Route *route) {
    array_free(&route->steps);
}

void router_free(Router *router) {
    array_free(&router->labels);
    array_free(&router->heap);
}

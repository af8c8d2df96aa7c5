#include "map/route.h"

#include "base/hash.h"
#include "map/atlas.h"
#include "map/bans.h"

#define TASTE 0.2 /* share by which a road can seem longer than it is */

/* The best way found to the start of a lane. */
typedef struct RouteLabel {
    unsigned search;
    int before; /* the label of the lane before, or -1 - n when that was the nth start */
    float cost;
    bool settled;
    bool is_goal;
} RouteLabel;

typedef struct {
    Router *router;
    Map *map;
    const RouteQuery *query;
    const RouteAtlas *atlas;
    LandmarkTimes goal_times;
    float optimism; /* on the landmarks' bound */
    RouteLabel arrival;
    Spot goal;
} Search;

const LaneGraph *router_graph(Router *router, Map *map, const Traveller *traveller) {
    return &atlas_for(router, map, traveller)->graph;
}

static RouteLabel *label_of(const Search *search, int lane) {
    RouteLabel *label = &search->router->labels.items[lane];
    if (label->search != search->router->search)
        *label = (RouteLabel){.search = search->router->search, .cost = INFINITY};
    return label;
}

static Track *lane_of_label(const Search *search, int label) {
    return label >= 0 ? search->map->tracks.items[label] : search->query->starts[-1 - label].lane;
}

static bool is_banned(const Search *search, int from, int onto) {
    Entity roads[LONGEST_BAN];
    int first = LONGEST_BAN - 1;
    roads[first] = lane_of_label(search, onto)->owner;
    for (int label = from; first > 0; label = search->router->labels.items[label].before) {
        roads[--first] = lane_of_label(search, label)->owner;
        if (label < 0)
            break;
    }
    return bans_forbid(search->map, roads + first, LONGEST_BAN - first, true) & search->query->traveller->users;
}

/* A city's lanes do not fit the processor's cache, so most of a search would be spent waiting for one after another. */
static void fetch_edges(const Search *search, const LaneEdge *edge, const LaneEdge *end) {
    for (; edge < end; edge++) {
        const LandmarkTimes *landmarks = &search->atlas->landmarks[edge->to];
        __builtin_prefetch(&landmarks->times[0]);
        __builtin_prefetch(&landmarks->times[2 * LANDMARKS - 1]);
        __builtin_prefetch(&search->router->labels.items[edge->to]);
        __builtin_prefetch(&search->atlas->graph.nodes.items[edge->to]);
    }
}

static void follow_edges(const Search *search, int from, float cost, const LaneEdge *edge, const LaneEdge *end) {
    fetch_edges(search, edge, end);
    for (; edge < end; edge++) {
        float total = cost + edge->cost + search->map->recent_waits.items[edge->last_lane];
        RouteLabel *label = label_of(search, edge->to);
        if (label->settled || total >= label->cost)
            continue;
        if (search->atlas->graph.nodes.items[edge->to].ends_ban && is_banned(search, from, edge->to))
            continue;
        label->cost = total;
        label->before = from;
        float left = search->optimism * landmarks_bound(&search->atlas->landmarks[edge->to], &search->goal_times);
        if (isfinite(left))
            heap_push(&search->router->heap, (HeapEntry){total + left, edge->to});
        __builtin_prefetch(edges_begin(&search->atlas->graph, edge->to));
    }
}

static float felt_time(const Search *search, uint32_t road, double time) {
    uint64_t liking = search->query->taste ? hash_scramble(search->query->taste + road) : 0;
    return (float)(time * (1 + TASTE * (double)(liking >> 11) * 0x1p-53));
}

static float toll_on(const Search *search, int lane) {
    const Component *tolls = search->map->tolls;
    const Toll *toll = ecs_count(tolls) > 0 ? ecs_get(tolls, search->map->tracks.items[lane]->owner) : NULL;
    return toll && toll->users & search->query->traveller->users ? (float)toll->seconds : 0;
}

static float time_along(const Search *search, const Track *lane, double length) {
    return felt_time(search, lane->owner.index, length / cruising_speed(search->query->traveller, lane));
}

static void look_for_goal(Search *search, int from, Spot spot, float cost) {
    for (const Spot *goal = search->query->goals; goal < search->query->goals + search->query->goal_count; goal++) {
        if (!lanes_run_together(goal->lane, spot.lane))
            continue;
        double length = path_abreast(&goal->lane->path, goal->distance, &spot.lane->path) - spot.distance;
        float total = cost + time_along(search, spot.lane, length);
        if (length < 0 || total >= search->arrival.cost)
            continue;
        search->arrival = (RouteLabel){.before = from, .cost = total};
        search->goal = *goal;
    }
}

static void mark_goals(Search *search) {
    const RouteQuery *query = search->query;
    search->goal_times = search->atlas->landmarks[query->goals[0].lane->id];
    for (const Spot *goal = query->goals; goal < query->goals + query->goal_count; goal++)
        array_each(lane, &map_road(search->map, goal->lane->owner)->lanes) {
            if (!lanes_run_together(*lane, goal->lane) || !track_admits(*lane, query->traveller))
                continue;
            label_of(search, (*lane)->id)->is_goal = true;
            landmarks_include(&search->goal_times, &search->atlas->landmarks[(*lane)->id]);
        }
}

static void begin(Search *search) {
    Router *router = search->router;
    const RouteQuery *query = search->query;
    while (router->labels.count < search->map->lane_ids_end)
        array_push(&router->labels, (RouteLabel){0});
    router->search++;
    array_clear(&router->heap);
    mark_goals(search);
    for (int i = 0; i < query->avoided_count; i++)
        label_of(search, query->avoided[i]->id)->settled = true;
    for (int i = 0; i < query->start_count; i++) {
        Spot start = query->starts[i];
        look_for_goal(search, -1 - i, start, 0);
        array_clear(&router->first_edges);
        array_reserve(&router->first_edges, 1);
        lane_edges_from(search->map, start, query->traveller, &router->first_edges);
        float cost = time_along(search, start.lane, greater(start.lane->path.length - start.distance, 0));
        follow_edges(search, -1 - i, cost, router->first_edges.items,
                     router->first_edges.items + router->first_edges.count);
    }
}

static void write_route(const Search *search, Route *route) {
    const RouteLabel *labels = search->router->labels.items;
    int count = 1;
    for (int label = search->arrival.before; label >= 0; label = labels[label].before)
        count++;
    array_clear(&route->steps);
    array_make_room(&route->steps, count);
    array_resize(&route->steps, count);
    int label = search->arrival.before;
    for (; label >= 0; label = labels[label].before) {
        route->steps.items[--count] = step_onto(lane_of_label(search, label));
        __builtin_prefetch(lane_of_label(search, label));
    }
    route->steps.items[0] = step_onto(lane_of_label(search, label));
    route->start = search->query->starts[-1 - label];
    route->goal = search->goal;
    route_grade(search->map, route, search->query->traveller);
}

bool route_find(Router *router, Map *map, const RouteQuery *query, Route *route) {
    if (query->goal_count == 0 || (map->fresh_for > 0 && goals_are_cut_off(map, query)))
        return false;
    /* Taste makes roads seem longer, and the bound keeps pace at the price of a route about 1% worse. */
    Search search = {.router = router,
                     .map = map,
                     .query = query,
                     .atlas = atlas_for(router, map, query->traveller),
                     .optimism = query->taste ? 1 + TASTE : 1,
                     .arrival = {.cost = INFINITY}};
    const LaneGraph *graph = &search.atlas->graph;
    begin(&search);
    while (router->heap.count > 0) {
        HeapEntry next = heap_pop(&router->heap);
        if (next.key >= search.arrival.cost)
            break;
        RouteLabel *label = &router->labels.items[next.item];
        if (label->settled)
            continue;
        label->settled = true;
        router->work++;
        if (label->is_goal)
            look_for_goal(&search, next.item, (Spot){map->tracks.items[next.item], 0}, label->cost);
        const LaneNode *node = &graph->nodes.items[next.item];
        follow_edges(&search, next.item,
                     label->cost + felt_time(&search, node->road, node->time) + toll_on(&search, next.item),
                     edges_begin(graph, next.item), edges_end(graph, next.item));
    }
    if (isinf(search.arrival.cost))
        return false;
    write_route(&search, route);
    return true;
}

void router_free(Router *router) {
    array_each(atlas, &router->atlases)
        atlas_free(atlas);
    array_free(&router->atlases);
    array_free(&router->labels);
    array_free(&router->heap);
    array_free(&router->first_edges);
}

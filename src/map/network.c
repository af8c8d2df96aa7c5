#include "map/network.h"

#define SHORTEST_KERB 15.0 /* m of lane on which a trip can be sure to start */
#define SMALLEST_PART 0.1  /* of the largest part's length */

enum { FIRST_SEARCH = 16 }; /* what the range is divided by, for most places are near a street */

static int part_of(int *parents, int lane) {
    while (parents[lane] != lane) {
        parents[lane] = parents[parents[lane]];
        lane = parents[lane];
    }
    return lane;
}

/* By track id: a lane that stands for all those linked with it, whichever way the traffic runs. The caller frees it. */
static int *find_parts(const LaneGraph *graph) {
    int *parents = NEW_MANY(int, lane_graph_size(graph));
    for (int lane = 0; lane < lane_graph_size(graph); lane++)
        parents[lane] = lane;
    for (int lane = 0; lane < lane_graph_size(graph); lane++)
        for (const LaneEdge *edge = edges_begin(graph, lane); edge < edges_end(graph, lane); edge++)
            if (graph->nodes.items[lane].usable)
                parents[part_of(parents, edge->to)] = part_of(parents, lane);
    return parents;
}

static void pool_add(LanePool *pool, Track *lane, double weight) {
    double before = pool->lanes.count ? array_last(&pool->running_length) : 0;
    array_push(&pool->lanes, lane);
    array_push(&pool->running_length, before + weight);
}

static void pool_free(LanePool *pool) {
    array_free(&pool->lanes);
    array_free(&pool->running_length);
}

static void fill_pools(Network *network, Track *lane, LaneFacts facts) {
    double importance = square(greater(facts.rank, 1));
    pool_add(&network->anywhere, lane, facts.length);
    if (facts.enters_map)
        pool_add(&network->entrances, lane, importance);
    if (facts.leaves_map)
        pool_add(&network->exits, lane, importance);
}

void network_survey(Network *network, const Map *map, const LaneGraph *graph) {
    network_free(network);
    int *parents = find_parts(graph);
    double *lengths = NEW_MANY(double, lane_graph_size(graph));
    double longest = 0;
    for (int lane = 0; lane < lane_graph_size(graph); lane++) {
        double *length = &lengths[part_of(parents, lane)];
        *length += graph->facts.items[lane].length;
        longest = greater(longest, *length);
    }
    for (int lane = 0; lane < lane_graph_size(graph); lane++) {
        bool belongs = graph->nodes.items[lane].usable && lengths[part_of(parents, lane)] >= SMALLEST_PART * longest;
        array_push(&network->includes, belongs);
        if (belongs)
            fill_pools(network, map->tracks.items[lane], graph->facts.items[lane]);
    }
    free(parents);
    free(lengths);
}

void network_free(Network *network) {
    array_free(&network->includes);
    pool_free(&network->anywhere);
    pool_free(&network->entrances);
    pool_free(&network->exits);
}

static bool includes_any(const Network *network, const TrackArray *tracks) {
    array_each(track, tracks) {
        const Track *lane = (*track)->is_turn ? turn_entry(*track) : *track;
        if (network->includes.items[lane->id])
            return true;
    }
    return false;
}

double network_length(const Network *network, const Map *map) {
    double length = 0;
    ecs_each(Road, road, map->roads) {
        const TrackArray *tracks =
            road->absorbed ? &map_junction(map, road_junction(map, road, START))->turns : &road->lanes;
        length += includes_any(network, tracks) ? road->length : 0;
    }
    return length;
}

static bool is_in_reach(const Network *network, const Track *track) {
    return !track->is_turn && !track->retired && track->id < network->includes.count &&
           network->includes.items[track->id] && track->levels[START] == 0 && track->path.length >= SHORTEST_KERB;
}

RoadPoint network_nearest(const Network *network, const Map *map, Vec2 point, double range) {
    RoadPoint nearest = {.distance = range};
    Vec2 kerb = point;
    IntArray near = {0};
    for (int share = FIRST_SEARCH; share >= 1 && entity_is_none(nearest.road); share /= 2) {
        nearest.distance = range / share;
        grid_collect(&map->track_grid, box_around(point, nearest.distance), &near);
        grid_distinct(&near);
        array_each(id, &near) {
            const Track *lane = map->tracks.items[*id];
            if (!is_in_reach(network, lane))
                continue;
            Vec2 there = path_pose(&lane->path, path_nearest(&lane->path, point, 0, lane->path.length), 0).position;
            if (vec2_distance(there, point) < nearest.distance) {
                nearest = (RoadPoint){lane->owner, .distance = vec2_distance(there, point)};
                kerb = there;
            }
        }
    }
    array_free(&near);
    if (!entity_is_none(nearest.road)) {
        const Path *centre = &map_road(map, nearest.road)->centre;
        nearest.share = path_nearest(centre, kerb, 0, centre->length) / centre->length;
    }
    return nearest;
}

Track *lane_pool_draw(const LanePool *pool, Random *random) {
    double mark = random_share(random) * array_last(&pool->running_length);
    int low = 0;
    int high = pool->lanes.count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (pool->running_length.items[middle] <= mark)
            low = middle + 1;
        else
            high = middle;
    }
    return pool->lanes.items[low];
}

#include "map/network.h"

enum { LEADS_TO_CORE = 1, REACHED_FROM_CORE = 2 };

/* Gives `mark` to all that can be reached from `start` and lacks it, and appends them as a depth-first search leaves.
 */
static void flood(const LaneGraph *graph, int start, uint8_t *marks, uint8_t mark, IntArray *finished) {
    typedef struct {
        int id;
        const LaneEdge *edge;
    } Visit;
    if (marks[start] & mark)
        return;
    ARRAY(Visit) stack = {0};
    marks[start] |= mark;
    array_push(&stack, (Visit){start, edges_begin(graph, start)});
    while (stack.count > 0) {
        Visit *visit = &array_last(&stack);
        if (visit->edge == edges_end(graph, visit->id)) {
            array_push(finished, visit->id);
            stack.count--;
            continue;
        }
        int next = visit->edge++->to;
        if (marks[next] & mark)
            continue;
        marks[next] |= mark;
        array_push(&stack, (Visit){next, edges_begin(graph, next)});
    }
    array_free(&stack);
}

/* A lane of the longest strongly connected set, by Kosaraju's two searches; -1 on an empty map. */
static int find_core(const Map *map, const LaneGraph *graph, const LaneGraph *reversed) {
    uint8_t *marks = NEW_MANY(uint8_t, map->tracks.count);
    IntArray order = {0};
    IntArray members = {0};
    for (int id = 0; id < map->tracks.count; id++)
        if (graph->nodes.items[id].usable)
            flood(graph, id, marks, REACHED_FROM_CORE, &order);
    int core = -1;
    double longest = 0;
    for (int i = order.count - 1; i >= 0; i--) {
        array_clear(&members);
        flood(reversed, order.items[i], marks, LEADS_TO_CORE, &members);
        double length = 0;
        array_each(id, &members)
            length += map->tracks.items[*id]->path.length;
        core = length > longest ? order.items[i] : core;
        longest = greater(longest, length);
    }
    array_free(&order);
    array_free(&members);
    free(marks);
    return core;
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

static void fill_pools(Network *network, const Map *map, Track *lane) {
    const Road *road = map_road(map, lane->owner);
    double importance = square(greater(road->rank, 1));
    pool_add(&network->anywhere, lane, lane->path.length);
    if (map_node(map, road->nodes[lane->forward ? START : END])->edge)
        pool_add(&network->entrances, lane, importance);
    if (map_node(map, road->nodes[lane->forward ? END : START])->edge)
        pool_add(&network->exits, lane, importance);
}

void network_survey(Network *network, const Map *map, const LaneGraph *graph) {
    network_free(network);
    LaneGraph reversed = lane_graph_reversed(graph);
    array_resize(&network->ties, map->tracks.count);
    memset(network->ties.items, 0, (size_t)map->tracks.count);
    int core = find_core(map, graph, &reversed);
    if (core >= 0) {
        IntArray unused = {0};
        flood(graph, core, network->ties.items, REACHED_FROM_CORE, &unused);
        flood(&reversed, core, network->ties.items, LEADS_TO_CORE, &unused);
        array_free(&unused);
    }
    array_each(track, &map->tracks)
        if (*track && graph->nodes.items[(*track)->id].usable)
            fill_pools(network, map, *track);
    lane_graph_free(&reversed);
}

void network_free(Network *network) {
    array_free(&network->ties);
    pool_free(&network->anywhere);
    pool_free(&network->entrances);
    pool_free(&network->exits);
}

bool network_may_connect(const Network *network, const Track *from, const Track *to) {
    return !(network->ties.items[from->id] & LEADS_TO_CORE) || (network->ties.items[to->id] & REACHED_FROM_CORE);
}

static bool any_is_tied(const Network *network, const TrackArray *tracks) {
    array_each(track, tracks) {
        const Track *lane = (*track)->is_turn ? turn_entry(*track) : *track;
        if (network->ties.items[lane->id])
            return true;
    }
    return false;
}

double network_length(const Network *network, const Map *map) {
    double length = 0;
    ecs_each(Road, road, map->roads) {
        const TrackArray *tracks =
            road->absorbed ? &map_junction(map, road_junction(map, road, START))->turns : &road->lanes;
        length += any_is_tied(network, tracks) ? road->length : 0;
    }
    return length;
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

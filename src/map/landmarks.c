#include "map/landmarks.h"

#include "base/heap.h"

enum { SEED_TRIES = 8 };

/* Dijkstra's search. Returns how many nodes it reached. */
static int measure_from(const LaneGraph *graph, int start, float *times) {
    for (int node = 0; node < lane_graph_size(graph); node++)
        times[node] = INFINITY;
    times[start] = 0;
    Heap heap = {0};
    heap_push(&heap, (HeapEntry){0, start});
    int reached = 0;
    while (heap.count > 0) {
        HeapEntry next = heap_pop(&heap);
        if (next.key > times[next.item])
            continue;
        reached++;
        for (const LaneEdge *edge = edges_begin(graph, next.item); edge < edges_end(graph, next.item); edge++) {
            float time = next.key + graph->nodes.items[next.item].time + edge->cost;
            if (time >= times[edge->to])
                continue;
            times[edge->to] = time;
            heap_push(&heap, (HeapEntry){time, edge->to});
        }
    }
    array_free(&heap);
    return reached;
}

typedef struct {
    const LaneGraph *graph;
    LaneGraph reversed;
    float *from, *to;
} Survey;

/* The lesser of how many nodes it leads to and how many lead to it. */
static int measure_both_ways(const Survey *survey, int node) {
    return (int)lesser(measure_from(survey->graph, node, survey->from),
                       measure_from(&survey->reversed, node, survey->to));
}

/* A lane in the main network, found by trying a few; -1 if there is no lane at all. */
static int find_seed(const Survey *survey) {
    int size = lane_graph_size(survey->graph);
    int seed = -1;
    int most = 0;
    int usable = 0;
    array_each(node, &survey->graph->nodes)
        usable += node->usable;
    for (int node = 0, seen = 0; node < size && most < usable / 2 + 1; node++) {
        if (!survey->graph->nodes.items[node].usable || seen++ % (usable / SEED_TRIES + 1) != 0)
            continue;
        int linked = measure_both_ways(survey, node);
        seed = linked > most ? node : seed;
        most = linked > most ? linked : most;
    }
    return seed;
}

/* Of the nodes linked both ways with those measured so far, the one furthest from the nearest of them. */
static int furthest_node(const Survey *survey, float *nearest, bool first) {
    int furthest = -1;
    for (int node = 0; node < lane_graph_size(survey->graph); node++) {
        float round_trip = survey->from[node] + survey->to[node];
        nearest[node] = first || round_trip < nearest[node] ? round_trip : nearest[node];
        if (isfinite(nearest[node]) && (furthest < 0 || nearest[node] > nearest[furthest]))
            furthest = node;
    }
    return furthest;
}

LandmarkTimes *landmarks_survey(const LaneGraph *graph) {
    int size = lane_graph_size(graph);
    LandmarkTimes *all = NEW_MANY(LandmarkTimes, size);
    Survey survey = {graph, lane_graph_reversed(graph), NEW_MANY(float, size), NEW_MANY(float, size)};
    float *nearest = NEW_MANY(float, size);
    int seed = find_seed(&survey);
    if (seed >= 0)
        measure_both_ways(&survey, seed);
    for (int i = 0; i < LANDMARKS && seed >= 0; i++) {
        measure_both_ways(&survey, furthest_node(&survey, nearest, i <= 1));
        for (int node = 0; node < size; node++) {
            all[node].times[i] = survey.to[node];
            all[node].times[LANDMARKS + i] = -survey.from[node];
        }
    }
    lane_graph_free(&survey.reversed);
    free(survey.from);
    free(survey.to);
    free(nearest);
    return all;
}

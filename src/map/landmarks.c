#include "map/landmarks.h"

#include "base/heap.h"

#define CROW_SPEED 8.0 /* m/s at which traffic in a town gains on a goal in a straight line */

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

/* The lesser of how many nodes it leads to and how many lead to it. */
static int measure_both_ways(const LandmarkSurvey *survey, const LaneGraph *graph, int node) {
    return (int)lesser(measure_from(graph, node, survey->from), measure_from(&survey->reversed, node, survey->to));
}

/* A lane in the main network, found by trying a few; -1 if there is no lane at all. */
static int find_seed(const LandmarkSurvey *survey, const LaneGraph *graph, int *last_tried) {
    int size = lane_graph_size(graph);
    int seed = -1;
    int most = 0;
    int usable = 0;
    array_each(node, &graph->nodes)
        usable += node->usable;
    for (int node = 0, seen = 0; node < size && most < usable / 2 + 1; node++) {
        if (!graph->nodes.items[node].usable || seen++ % (usable / SEED_TRIES + 1) != 0)
            continue;
        int linked = measure_both_ways(survey, graph, node);
        *last_tried = node;
        seed = linked > most ? node : seed;
        most = linked > most ? linked : most;
    }
    return seed;
}

/* Of the nodes linked both ways with those measured so far, the one furthest from the nearest of them. */
static int furthest_node(const LandmarkSurvey *survey, const LaneGraph *graph, bool first) {
    float *nearest = survey->nearest;
    int furthest = -1;
    for (int node = 0; node < lane_graph_size(graph); node++) {
        float round_trip = survey->from[node] + survey->to[node];
        nearest[node] = first || round_trip < nearest[node] ? round_trip : nearest[node];
        if (isfinite(nearest[node]) && (furthest < 0 || nearest[node] > nearest[furthest]))
            furthest = node;
    }
    return furthest;
}

static void begin(LandmarkSurvey *survey, const LaneGraph *graph) {
    int size = lane_graph_size(graph);
    *survey = (LandmarkSurvey){.all = NEW_MANY(LandmarkTimes, size),
                               .reversed = lane_graph_reversed(graph),
                               .from = NEW_MANY(float, size),
                               .to = NEW_MANY(float, size),
                               .nearest = NEW_MANY(float, size)};
    int last_tried = -1;
    int seed = find_seed(survey, graph, &last_tried);
    if (seed < 0)
        survey->done = LANDMARKS;
    else if (seed != last_tried)
        measure_both_ways(survey, graph, seed);
}

static void free_scratch(LandmarkSurvey *survey) {
    lane_graph_free(&survey->reversed);
    free(survey->from);
    free(survey->to);
    free(survey->nearest);
    *survey = (LandmarkSurvey){.all = survey->all, .done = survey->done};
}

bool landmarks_advance(LandmarkSurvey *survey, const LaneGraph *graph) {
    if (!survey->all) {
        begin(survey, graph);
    } else if (survey->done < LANDMARKS) {
        int landmark = survey->done++;
        measure_both_ways(survey, graph, furthest_node(survey, graph, landmark <= 1));
        for (int node = 0; node < lane_graph_size(graph); node++) {
            survey->all[node].times[landmark] = survey->to[node];
            survey->all[node].times[LANDMARKS + landmark] = -survey->from[node];
        }
    }
    if (survey->done == LANDMARKS)
        free_scratch(survey);
    return survey->done == LANDMARKS;
}

void landmarks_free(LandmarkSurvey *survey) {
    free_scratch(survey);
    free(survey->all);
    *survey = (LandmarkSurvey){0};
}

/* As if the landmarks lay infinitely far off, in eight directions and their opposites. */
LandmarkTimes landmarks_of_place(Vec2 position) {
    static const Vec2 directions[LANDMARKS] = {{1, 0}, {0.924, 0.383},  {0.707, 0.707},  {0.383, 0.924},
                                               {0, 1}, {-0.383, 0.924}, {-0.707, 0.707}, {-0.924, 0.383}};
    LandmarkTimes place;
    for (int i = 0; i < LANDMARKS; i++) {
        place.times[i] = (float)(vec2_dot(position, directions[i]) * (1 / CROW_SPEED));
        place.times[LANDMARKS + i] = -place.times[i];
    }
    return place;
}

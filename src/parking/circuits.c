#include "parking/circuits.h"

#include "map/lane_graph.h"

#define SMALLEST_CIRCUIT 0.25 /* of the largest one's length */

typedef struct {
    int node;
    const LaneEdge *next;
} Frame;

/* Depth first through the nodes that have no mark yet, appending each to `finished` as it is left. */
static void walk(const LaneGraph *graph, int start, int mark, int *marks, IntArray *finished) {
    ARRAY(Frame) stack = {0};
    marks[start] = mark;
    array_push(&stack, (Frame){start, edges_begin(graph, start)});
    while (stack.count > 0) {
        Frame *top = &array_last(&stack);
        if (top->next == edges_end(graph, top->node)) {
            array_push(finished, top->node);
            stack.count--;
            continue;
        }
        int node = (top->next++)->to;
        if (marks[node] == 0) {
            marks[node] = mark;
            array_push(&stack, (Frame){node, edges_begin(graph, node)});
        }
    }
    array_free(&stack);
}

/* By Kosaraju's algorithm: for each node, the length of its part, or 0 where it is alone. */
static double *measure_parts(const LaneGraph *graph) {
    int size = lane_graph_size(graph);
    LaneGraph reversed = lane_graph_reversed(graph);
    int *seen = NEW_MANY(int, size + 1);
    int *placed = NEW_MANY(int, size + 1);
    double *lengths = NEW_MANY(double, size + 1);
    IntArray order = {0};
    IntArray part = {0};
    for (int node = 0; node < size; node++)
        if (seen[node] == 0)
            walk(graph, node, 1, seen, &order);
    for (int i = order.count - 1; i >= 0; i--) {
        if (placed[order.items[i]] != 0)
            continue;
        array_clear(&part);
        walk(&reversed, order.items[i], 1, placed, &part);
        double length = 0;
        array_each(node, &part)
            length += graph->facts.items[*node].length;
        array_each(node, &part)
            lengths[*node] = part.count > 1 ? length : 0;
    }
    array_free(&order);
    array_free(&part);
    free(seen);
    free(placed);
    lane_graph_free(&reversed);
    return lengths;
}

bool *circuits_find(Map *map, const Traveller *traveller) {
    LaneGraph graph = lane_graph_make(map, traveller);
    int size = lane_graph_size(&graph);
    double *lengths = measure_parts(&graph);
    double longest = 0;
    for (int node = 0; node < size; node++)
        longest = greater(longest, lengths[node]);
    bool *served = NEW_MANY(bool, map->tracks.count + 1);
    for (int node = 0; node < size; node++)
        served[node] = graph.nodes.items[node].usable && lengths[node] >= SMALLEST_CIRCUIT * longest;
    free(lengths);
    lane_graph_free(&graph);
    return served;
}

#include "map/lane_graph.h"

#include "map/bans.h"
#include "map/places.h"
#include "map/rig_fit.h"

#define BEND_ACCELERATION 2.5 /* m/s2 */
#define SPEED_CHANGE 1.5      /* m/s2 */
#define CHANGE_COST 2.0       /* s for a lane change with all the room in the world */
#define TIGHT_CHANGE_COST 8.0 /* s more for one that needs all the room there is */
#define REVERSAL_COST 15.0    /* s */
#define REVERSAL_ANGLE 2.6    /* rad */

typedef struct {
    const Traveller *traveller;
    int changes_possible;
    LaneEdges *edges;
} Gathering;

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

/* With the time lost in slowing down for it and speeding up again. */
static double turn_time(const Traveller *traveller, const Track *turn) {
    double cruising = cruising_speed(traveller, turn);
    double speed = lesser(cruising, sqrt(BEND_ACCELERATION * turn->radius));
    double reversal = fabs(turn->angle) > REVERSAL_ANGLE ? REVERSAL_COST : 0;
    return turn->path.length / speed + square(cruising - speed) / (cruising * SPEED_CHANGE) + reversal;
}

static void add_turns(void *context, Track *lane, int changes) {
    const Gathering *gathering = context;
    double changing = changes > 0 ? changes * (CHANGE_COST + TIGHT_CHANGE_COST / gathering->changes_possible) : 0;
    array_each(turn, &lane->next) {
        if (!track_admits(*turn, gathering->traveller) || !track_admits(turn_exit(*turn), gathering->traveller))
            continue;
        array_push(gathering->edges, (LaneEdge){turn_exit(*turn)->id, lane->id,
                                                (float)(changing + turn_time(gathering->traveller, *turn))});
    }
}

void lane_edges_from(Map *map, Spot from, const Traveller *traveller, LaneEdges *edges) {
    Gathering gathering = {traveller, lane_changes_possible(map, from.lane, traveller->body, from.distance), edges};
    lanes_within_reach(map, from, traveller, add_turns, &gathering);
}

static LaneNode make_node(Map *map, Track *track, const Traveller *traveller, LaneEdges *edges) {
    LaneNode node = {.first_edge = edges->count, .usable = track && !track->is_turn && track_admits(track, traveller)};
    if (node.usable) {
        node.time = (float)(track->path.length / cruising_speed(traveller, track));
        node.road = track->owner.index;
        node.ends_ban = bans_end_route_on(map, track->owner);
        lane_edges_from(map, (Spot){track, 0}, traveller, edges);
    }
    /* Only those already on retired lanes can get to their edges. */
    node.usable = node.usable && !track->retired;
    return node;
}

static LaneFacts facts_of(const Map *map, const Track *lane) {
    const Road *road = map_road(map, lane->owner);
    return (LaneFacts){lane->path.length, road->rank, map_node(map, road->nodes[lane->forward ? START : END])->edge,
                       map_node(map, road->nodes[lane->forward ? END : START])->edge};
}

static LaneNode copy_node(const LaneGraph *old, int id, LaneEdges *edges) {
    LaneNode node = old->nodes.items[id];
    node.first_edge = edges->count;
    for (const LaneEdge *edge = edges_begin(old, id); edge < edges_end(old, id); edge++)
        array_push(edges, *edge);
    return node;
}

LaneGraph lane_graph_mended(Map *map, const Traveller *traveller, const LaneGraph *old, const bool *is_stale) {
    LaneGraph graph = {0};
    rigs_judge(map);
    array_reserve(&graph.nodes, map->lane_ids_end + 1);
    array_reserve(&graph.facts, map->lane_ids_end + 1);
    array_reserve(&graph.edges, old->edges.count + 1);
    for (int id = 0; id < map->lane_ids_end; id++) {
        /* What is beyond the old graph, and no edit has touched, is a turn. */
        Track *track = is_stale && id >= lane_graph_size(old) && !is_stale[id] ? NULL : map->tracks.items[id];
        bool is_known = track && id < lane_graph_size(old) && !is_stale[id];
        LaneNode node = is_known ? copy_node(old, id, &graph.edges) : make_node(map, track, traveller, &graph.edges);
        array_push(&graph.nodes, node);
        array_push(&graph.facts, is_known ? old->facts.items[id] : node.usable ? facts_of(map, track) : (LaneFacts){0});
    }
    array_push(&graph.nodes, (LaneNode){.first_edge = graph.edges.count});
    return graph;
}

LaneGraph lane_graph_make(Map *map, const Traveller *traveller) {
    return lane_graph_mended(map, traveller, &(LaneGraph){.nodes = {0}}, NULL);
}

LaneGraph lane_graph_reversed(const LaneGraph *graph) {
    LaneGraph reversed = {0};
    array_resize(&reversed.nodes, graph->nodes.count);
    array_resize(&reversed.edges, graph->edges.count);
    LaneNode *nodes = memset(reversed.nodes.items, 0, (size_t)graph->nodes.count * sizeof *nodes);
    array_each(edge, &graph->edges)
        nodes[edge->to].first_edge++;
    for (int node = 1; node < reversed.nodes.count; node++)
        nodes[node].first_edge += nodes[node - 1].first_edge;
    for (int node = 0; node < lane_graph_size(graph); node++)
        for (const LaneEdge *edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
            reversed.edges.items[--nodes[edge->to].first_edge] =
                (LaneEdge){node, edge->last_lane, edge->cost + graph->nodes.items[node].time};
    return reversed;
}

void lane_graph_free(LaneGraph *graph) {
    array_free(&graph->nodes);
    array_free(&graph->facts);
    array_free(&graph->edges);
}

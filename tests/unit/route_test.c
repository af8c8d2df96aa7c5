#include "streets.h"

#include "base/random.h"
#include "map/route.h"

enum { SIDE = 7, TRIPS = 300, MOST_TRACKS = 1000 };

static bool find(Router *router, Map *map, const Traveller *traveller, Spot start, Spot goal, Route *route) {
    RouteQuery query = {.traveller = traveller, .starts = &start, .start_count = 1, .goals = &goal, .goal_count = 1};
    return route_find(router, map, &query, route);
}

/* How many roads the route has; 0 when there is none. */
static int count_steps(Map *map, const Traveller *traveller, Spot start, Spot goal) {
    Router router = {0};
    Route route = {0};
    int count = find(&router, map, traveller, start, goal, &route) ? route.steps.count : 0;
    route_free(&route);
    router_free(&router);
    return count;
}

/* Four roads anticlockwise round a square. */
static void lay_block(Map *map, Entity *roads) {
    Entity corners[] = {node_at(map, 0, 0), node_at(map, 100, 0), node_at(map, 100, 100), node_at(map, 0, 100)};
    for (int i = 0; i < COUNT_OF(corners); i++)
        roads[i] = street(map, corners[i], corners[(i + 1) % COUNT_OF(corners)]);
}

TEST(a_goal_behind_on_the_same_lane_is_a_route_round_the_block) {
    Map *map = streets_create(false);
    Entity roads[4];
    lay_block(map, roads);
    Track *lane = lane_of(map, roads[0], true);
    assert_int_equal(count_steps(map, &CAR, (Spot){lane, 30}, (Spot){lane, 50}), 1);
    assert_int_equal(count_steps(map, &CAR, (Spot){lane, 50}, (Spot){lane, 30}), 5);
    streets_free(map);
}

TEST(there_is_no_route_to_a_lane_that_nothing_leads_to) {
    Map *map = streets_create(false);
    Entity roads[4];
    lay_block(map, roads);
    Spot start = {lane_of(map, roads[0], true), 10};
    assert_int_equal(count_steps(map, &CAR, start, (Spot){lane_of(map, roads[2], false), 10}), 0);
    streets_free(map);
}

TEST(a_ban_across_two_junctions_sends_only_those_it_names_the_long_way) {
    Map *map = streets_create(false);
    Entity near = node_at(map, 0, 0);
    Entity far = node_at(map, 100, 0);
    Entity aside = node_at(map, 50, 120);
    Entity roads[3] = {street(map, edge_at(map, -100, 0), near)};
    roads[1] = street(map, near, far);
    roads[2] = street(map, far, edge_at(map, 200, 0));
    street(map, near, aside);
    street(map, aside, far);
    map_add_ban(map, roads, COUNT_OF(roads), MOTORS);
    Spot start = {lane_of(map, roads[0], true), 10};
    Spot goal = {lane_of(map, roads[2], true), 10};
    assert_int_equal(count_steps(map, &CAR, start, goal), 4);
    assert_int_equal(count_steps(map, &MINIBUS, start, goal), 3);
    streets_free(map);
}

/* A crooked grid with gaps, and a different speed on each street. */
static void lay_grid(Map *map, Random *random, EntityArray *roads) {
    Entity nodes[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double x = 120.0 * column + random_between(random, -25, 25);
            Entity node = node_at(map, x, 120.0 * row + random_between(random, -25, 25));
            nodes[row][column] = node;
            if (row > 0 && random_share(random) < 0.8)
                array_push(roads, street_at_speed(map, nodes[row - 1][column], node, random_between(random, 5, 25)));
            if (column > 0 && random_share(random) < 0.8)
                array_push(roads, street_at_speed(map, nodes[row][column - 1], node, random_between(random, 5, 25)));
        }
}

/* Bellman and Ford's relaxation: from the start of one lane to the start of another. */
static double least_time(const LaneGraph *graph, int from, int to) {
    double times[MOST_TRACKS];
    assert_true(lane_graph_size(graph) <= MOST_TRACKS);
    for (int node = 0; node < MOST_TRACKS; node++)
        times[node] = node == from ? 0 : INFINITY;
    for (bool improved = true; improved;) {
        improved = false;
        for (int node = 0; node < lane_graph_size(graph); node++)
            for (const LaneEdge *edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++) {
                double time = times[node] + graph->nodes.items[node].time + edge->cost;
                improved |= time < times[edge->to];
                times[edge->to] = lesser(time, times[edge->to]);
            }
    }
    return times[to];
}

/* INFINITY if some step does not follow from the one before. */
static double route_time(const LaneGraph *graph, const Route *route) {
    double time = 0;
    for (int i = 1; i < route->steps.count; i++) {
        int node = route->steps.items[i - 1].lane;
        double turn = INFINITY;
        for (const LaneEdge *edge = edges_begin(graph, node); edge < edges_end(graph, node); edge++)
            turn = edge->to == route->steps.items[i].lane ? edge->cost : turn;
        time += graph->nodes.items[node].time + turn;
    }
    return time;
}

static Spot random_spot(Map *map, const EntityArray *roads, Random *random) {
    Entity road = roads->items[random_below(random, roads->count)];
    return (Spot){lane_of(map, road, random_share(random) < 0.5), 0};
}

static void assert_routes_are_quickest(Router *router, Map *map, const EntityArray *roads, Random *random) {
    map_settle(map);
    LaneGraph graph = lane_graph_make(map, &CAR);
    Route route = {0};
    int routed = 0;
    for (int trip = 0; trip < TRIPS; trip++) {
        Spot start = random_spot(map, roads, random);
        Spot goal = random_spot(map, roads, random);
        double expected = least_time(&graph, start.lane->id, goal.lane->id);
        bool found = find(router, map, &CAR, start, goal, &route);
        assert_int_equal(found, expected < INFINITY);
        if (found)
            assert_near(route_time(&graph, &route), expected, 0.01);
        routed += found;
    }
    assert_true(routed > TRIPS / 2);
    route_free(&route);
    lane_graph_free(&graph);
}

TEST(routes_are_as_quick_as_exhaustive_search_finds_even_after_an_edit) {
    Random random = random_stream(1, "routes");
    Map *map = streets_create(false);
    Router router = {0};
    EntityArray roads = {0};
    lay_grid(map, &random, &roads);
    assert_routes_are_quickest(&router, map, &roads, &random);
    for (int i = 0; i < SIDE; i++) {
        int removed = random_below(&random, roads.count);
        map_remove_road(map, roads.items[removed]);
        array_remove(&roads, removed);
    }
    assert_routes_are_quickest(&router, map, &roads, &random);
    array_free(&roads);
    router_free(&router);
    streets_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_behind_on_the_same_lane_is_a_route_round_the_block),
        cmocka_unit_test(there_is_no_route_to_a_lane_that_nothing_leads_to),
        cmocka_unit_test(a_ban_across_two_junctions_sends_only_those_it_names_the_long_way),
        cmocka_unit_test(routes_are_as_quick_as_exhaustive_search_finds_even_after_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

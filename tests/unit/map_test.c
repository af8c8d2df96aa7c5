#include "streets.h"

#include "base/random.h"
#include "map/junction.h"
#include "map/zones.h"

#define LEAST_LANE_RADIUS 5.0 /* m */
#define JOINT 5e-3            /* m or rad by which two tracks may miss */

enum { EAST, NORTH, WEST, SOUTH, ARMS };

/* Its roads run towards the centre. */
typedef struct {
    Map *map;
    Entity centre, roads[ARMS];
} Cross;

static Cross cross_create(bool left_hand) {
    Cross cross = {.map = streets_create(left_hand)};
    cross.centre = node_at(cross.map, 0, 0);
    for (int arm = 0; arm < ARMS; arm++) {
        Vec2 end = vec2_scale(vec2_from_angle(arm * M_PI / 2), 100);
        cross.roads[arm] = street(cross.map, edge_at(cross.map, end.x, end.y), cross.centre);
    }
    return cross;
}

static const Junction *junction_at(Map *map, Entity node) {
    map_settle(map);
    return map_junction(map, map_node(map, node)->junction);
}

static Track *find_turn(const Cross *cross, int from, int to) {
    array_each(turn, &lane_of(cross->map, cross->roads[from], true)->next)
        if (entity_equal(turn_exit(*turn)->owner, cross->roads[to]))
            return *turn;
    return NULL;
}

static void assert_drivable(Map *map) {
    map_settle(map);
    array_each(track, &map->tracks) {
        if (!*track)
            continue;
        assert_true(path_tightest_radius(&(*track)->path) >= LEAST_LANE_RADIUS);
        Pose end = path_pose(&(*track)->path, (*track)->path.length, 0);
        array_each(next, &(*track)->next) {
            Pose start = path_pose(&(*next)->path, 0, 0);
            assert_near(vec2_distance(end.position, start.position), 0, JOINT);
            assert_near(vec2_turn(end.direction, start.direction), 0, JOINT);
        }
    }
}

TEST(a_crossroads_joins_each_arm_to_the_other_three) {
    Cross cross = cross_create(false);
    assert_int_equal(junction_at(cross.map, cross.centre)->turns.count, 12);
    assert_near(find_turn(&cross, WEST, NORTH)->angle, M_PI / 2, JOINT);
    assert_near(find_turn(&cross, WEST, EAST)->angle, 0, JOINT);
    assert_near(find_turn(&cross, WEST, SOUTH)->angle, -M_PI / 2, JOINT);
    assert_near(find_turn(&cross, WEST, NORTH)->radius - find_turn(&cross, WEST, SOUTH)->radius, LANE_WIDTH, JOINT);
    assert_drivable(cross.map);
    streets_free(cross.map);
}

/* The textbook count for a crossroads is 16 crossings, and 3 pairs merge into each of the 4 exits. Opposite turns
 * across the traffic pass in front of each other here, as they do in that count. */
TEST(a_crossroads_has_the_textbook_number_of_conflicts) {
    Cross cross = cross_create(false);
    const TrackArray *turns = &junction_at(cross.map, cross.centre)->turns;
    int conflicts = 0;
    for (int i = 0; i < turns->count; i++)
        for (int j = 0; j < i; j++)
            conflicts += turns_meet(turns->items[i], turns->items[j]);
    assert_int_equal(conflicts, 16 + 3 * 4);
    streets_free(cross.map);
}

static bool shares_zone(Map *map, Track *track, const Track *other) {
    array_each(zone, &track_clearance(map, track, track->design)->zones)
        if (zone->other == other->id)
            return true;
    return false;
}

TEST(turns_that_cross_share_a_zone_and_those_that_pass_do_not) {
    Cross cross = cross_create(false);
    assert_true(shares_zone(cross.map, find_turn(&cross, WEST, EAST), find_turn(&cross, SOUTH, NORTH)));
    assert_true(shares_zone(cross.map, find_turn(&cross, SOUTH, NORTH), find_turn(&cross, WEST, EAST)));
    assert_false(shares_zone(cross.map, find_turn(&cross, WEST, EAST), find_turn(&cross, EAST, WEST)));
    streets_free(cross.map);
}

TEST(driving_on_the_left_mirrors_driving_on_the_right) {
    Cross right = cross_create(false);
    Cross left = cross_create(true);
    assert_near(path_pose(&lane_of(right.map, right.roads[WEST], true)->path, 0, 0).position.y, -LANE_WIDTH / 2, JOINT);
    for (int to = EAST; to < ARMS; to++) {
        if (to == WEST)
            continue;
        const Path *path = &find_turn(&right, WEST, to)->path;
        const Path *mirrored = &find_turn(&left, WEST, (ARMS - to) % ARMS)->path;
        Vec2 middle = path_pose(path, path->length / 2, 0).position;
        assert_near(mirrored->length, path->length, JOINT);
        assert_near(vec2_distance(path_pose(mirrored, path->length / 2, 0).position, (Vec2){middle.x, -middle.y}), 0,
                    JOINT);
    }
    streets_free(right.map);
    streets_free(left.map);
}

TEST(a_dead_end_gets_a_turning_loop_and_the_edge_of_the_map_does_not) {
    Map *map = streets_create(false);
    Entity edge = edge_at(map, 0, 0);
    Entity road = street(map, edge, node_at(map, 100, 0));
    const Track *inwards = lane_of(map, road, true);
    assert_int_equal(inwards->next.count, 1);
    assert_true(turn_is_loop(inwards->next.items[0]));
    assert_true(track_admits(inwards->next.items[0], &CAR));
    assert_ptr_equal(turn_exit(inwards->next.items[0]), lane_of(map, road, false));
    assert_int_equal(lane_of(map, road, false)->next.count, 0);
    assert_drivable(map);
    streets_free(map);
}

TEST(a_road_too_short_to_drive_is_absorbed_into_one_junction) {
    Map *map = streets_create(false);
    Entity west = node_at(map, 0, 0);
    Entity east = node_at(map, 3, 0);
    Entity link = street(map, west, east);
    street(map, west, edge_at(map, -100, 0));
    street(map, west, edge_at(map, 0, 100));
    street(map, east, edge_at(map, 100, 0));
    street(map, east, edge_at(map, 3, -100));
    assert_ptr_equal(junction_at(map, west), junction_at(map, east));
    assert_true(map_road(map, link)->absorbed);
    assert_int_equal(map_road(map, link)->lanes.count, 0);
    assert_int_equal(junction_at(map, west)->turns.count, 12);
    assert_drivable(map);
    streets_free(map);
}

TEST(a_ban_takes_one_turn_from_those_it_names) {
    Cross cross = cross_create(false);
    map_settle(cross.map);
    map_add_ban(cross.map, (Entity[]){cross.roads[WEST], cross.roads[NORTH]}, 2, MOTORS | BUSES);
    map_add_ban(cross.map, (Entity[]){cross.roads[WEST], cross.roads[SOUTH]}, 2, MOTORS);
    assert_null(find_turn(&cross, WEST, NORTH));
    assert_non_null(find_turn(&cross, NORTH, WEST));
    assert_int_equal(find_turn(&cross, WEST, SOUTH)->users, BUSES);
    streets_free(cross.map);
}

TEST(an_edit_leaves_distant_roads_alone) {
    Map *map = streets_create(false);
    Entity nodes[6];
    Entity roads[5];
    nodes[0] = node_at(map, 0, 0);
    for (int i = 0; i < COUNT_OF(roads); i++) {
        nodes[i + 1] = node_at(map, 200.0 * (i + 1), 0);
        roads[i] = street(map, nodes[i], nodes[i + 1]);
    }
    map_settle(map);
    while (ecs_count(map->stale_picture) > 0)
        ecs_remove(map->ecs, map->stale_picture->members.entities.items[0], map->stale_picture);
    street(map, nodes[1], node_at(map, 200, 200));
    map_settle(map);
    assert_true(ecs_has(map->stale_picture, roads[1]));
    assert_false(ecs_has(map->stale_picture, roads[3]));
    assert_false(ecs_has(map->stale_picture, roads[4]));
    streets_free(map);
}

enum { SIDE = 4, PLACES = SIDE * SIDE, TOWNS = 40 };

/* A crooked grid, in which some nodes lie close enough to make one junction. */
static void scatter_nodes(Map *map, uint64_t seed, Entity *nodes) {
    Random random = random_stream(seed, "places");
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            double x = 60.0 * column + random_between(&random, -26, 26);
            nodes[row * SIDE + column] = node_at(map, x, 60.0 * row + random_between(&random, -26, 26));
        }
}

/* Lays the grid's streets, but those that the seed leaves out only if `spare` is there to list them. */
static void lay_streets(Map *map, uint64_t seed, EntityArray *spare) {
    Entity nodes[PLACES];
    scatter_nodes(map, seed, nodes);
    Random random = random_stream(seed, "streets");
    for (int i = 0; i < 2 * PLACES; i++) {
        int from = i / 2;
        int to = i % 2 ? from + SIDE : from + 1;
        bool stays = random_share(&random) < 0.75;
        if (to >= PLACES || (to == from + 1 && to % SIDE == 0) || (!stays && !spare))
            continue;
        Entity road = street(map, nodes[from], nodes[to]);
        if (!stays)
            array_push(spare, road);
    }
    map_settle(map);
}

typedef struct {
    int tracks;
    double length;
} Census;

static Census take_census(const Map *map) {
    Census census = {0};
    array_each(track, &map->tracks) {
        census.tracks += *track != NULL;
        census.length += *track ? (*track)->path.length : 0;
    }
    return census;
}

TEST(removing_roads_gives_the_map_that_never_had_them) {
    for (uint64_t seed = 1; seed <= TOWNS; seed++) {
        Map *fresh = streets_create(seed % 2);
        Map *edited = streets_create(seed % 2);
        EntityArray spare = {0};
        lay_streets(fresh, seed, NULL);
        lay_streets(edited, seed, &spare);
        array_each(road, &spare) {
            map_remove_road(edited, *road);
            assert_drivable(edited);
        }
        assert_int_equal(take_census(edited).tracks, take_census(fresh).tracks);
        assert_near(take_census(edited).length, take_census(fresh).length, 0.01);
        array_free(&spare);
        streets_free(fresh);
        streets_free(edited);
    }
}

TEST(impossible_nodes_and_roads_are_refused_with_a_reason) {
    Map *map = streets_create(false);
    Error error = {""};
    assert_true(entity_is_none(map_add_node(map, &(Node){.position = {NAN, 0}}, &error)));
    assert_non_null(strstr(error.message, "of the origin"));
    Entity node = node_at(map, 0, 0);
    assert_true(entity_is_none(map_add_road(map, &(RoadDef){.nodes = {node, node}}, &error)));
    assert_non_null(strstr(error.message, "the same place"));
    assert_int_equal(ecs_count(map->roads), 0);
    streets_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossroads_joins_each_arm_to_the_other_three),
        cmocka_unit_test(a_crossroads_has_the_textbook_number_of_conflicts),
        cmocka_unit_test(turns_that_cross_share_a_zone_and_those_that_pass_do_not),
        cmocka_unit_test(driving_on_the_left_mirrors_driving_on_the_right),
        cmocka_unit_test(a_dead_end_gets_a_turning_loop_and_the_edge_of_the_map_does_not),
        cmocka_unit_test(a_road_too_short_to_drive_is_absorbed_into_one_junction),
        cmocka_unit_test(a_ban_takes_one_turn_from_those_it_names),
        cmocka_unit_test(an_edit_leaves_distant_roads_alone),
        cmocka_unit_test(removing_roads_gives_the_map_that_never_had_them),
        cmocka_unit_test(impossible_nodes_and_roads_are_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

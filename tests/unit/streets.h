/* Small maps for tests: two-way streets with one lane each way, and a car to drive them. */
#pragma once

#include "unit.h"

#include "map/map.h"

#define LANE_WIDTH 3.2    /* m */
#define STREET_SPEED 14.0 /* m/s */

enum { MOTORS = 1, BUSES = 2 };

static const Traveller CAR = {.users = MOTORS, .body = {3.6, 0.9, 1.8, 0}, .least_radius = 4.2, .top_speed = 50};
static const Traveller MINIBUS = {.users = BUSES, .body = {3.6, 0.9, 1.8, 0}, .least_radius = 4.2, .top_speed = 50};

static inline Map *streets_create(bool left_hand) {
    Schedule *schedule = NEW(Schedule);
    schedule->ecs = ecs_create();
    Map *map = map_create(schedule);
    map->left_hand = left_hand;
    Profile *street = NEW(Profile);
    street->corner_radius = 6;
    for (Flow flow = FLOW_BACKWARD; flow >= FLOW_FORWARD; flow--)
        array_push(&street->lanes,
                   (Lane){.width = LANE_WIDTH, .flow = flow, .users = MOTORS | BUSES, .design = CAR.body});
    if (left_hand)
        profile_mirror(street);
    map_keep_profile(map, street);
    return map;
}

static inline void streets_free(Map *map) {
    Schedule *schedule = map->schedule;
    map_free(map);
    ecs_free(schedule->ecs);
    schedule_free(schedule);
    free(schedule);
}

static inline Entity node_at(Map *map, double x, double y) {
    return map_add_node(map, &(Node){.position = {x, y}}, NULL);
}

static inline Entity edge_at(Map *map, double x, double y) {
    return map_add_node(map, &(Node){.position = {x, y}, .edge = true}, NULL);
}

static inline Entity street_at_speed(Map *map, Entity from, Entity to, double speed) {
    RoadDef def = {.nodes = {from, to}, .profile = map->profiles.items[0], .speed_limit = speed};
    return map_add_road(map, &def, NULL);
}

static inline Entity street(Map *map, Entity from, Entity to) {
    return street_at_speed(map, from, to, STREET_SPEED);
}

static inline Track *lane_of(Map *map, Entity road, bool forward) {
    map_settle(map);
    const TrackArray *lanes = &map_road(map, road)->lanes;
    assert_int_equal(lanes->count, 2);
    return lanes->items[lanes->items[0]->forward == forward ? 0 : 1];
}

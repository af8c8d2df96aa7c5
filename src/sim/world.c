#include "sim/world.h"

#include "base/hash.h"
#include "traffic/demand.h"

World *world_create(uint64_t seed) {
    World *world = NEW(World);
    world->ecs = ecs_create();
    world->schedule.ecs = world->ecs;
    world->map = map_create(&world->schedule);
    world->traffic = traffic_create(&world->schedule, world->map, seed);
    world->view = box_empty();
    return world;
}

void world_free(World *world) {
    traffic_free(world->traffic);
    map_free(world->map);
    schedule_free(&world->schedule);
    ecs_free(world->ecs);
    free(world->title);
    free(world->credit);
    free(world);
}

void world_start(World *world) {
    map_settle(world->map);
    traffic_meet_map(world->traffic);
    if (world->started)
        return;
    world->started = true;
    world->stepping = true;
    demand_serve(world->traffic);
    world->stepping = false;
}

void world_step(World *world) {
    world_start(world);
    world->stepping = true;
    schedule_step(&world->schedule);
    world->stepping = false;
}

uint64_t world_hash(const World *world) {
    return traffic_hash(world->traffic, hash_integer(world->traffic->seed, world->map->left_hand));
}

#include "sim/world.h"

#include "map/junction.h"
#include "parking/turning.h"
#include "sim/cover_edits.h"
#include "sim/wear.h"
#include "traffic/demand.h"
#include "ways/convoys.h"

World *world_create(uint64_t seed) {
    World *world = NEW(World);
    world->ecs = ecs_create();
    world->schedule.ecs = world->ecs;
    world->map = map_create(&world->schedule);
    world->traffic = traffic_create(&world->schedule, world->map, seed);
    world->ways = ways_create(&world->schedule, world->traffic);
    world->physics = physics_create(&world->schedule, world->traffic);
    world->walking = walking_create(&world->schedule, world->traffic);
    world->parking = parking_create(&world->schedule, world->physics);
    world->walking->ways = world->ways;
    world->sky = sky_create(&world->schedule, world->physics);
    cover_begin(&world->cover);
    schedule_add(&world->schedule, &(System){"wear", PHASE_MEASURE, true, world, wear_step});
    world->view = box_empty();
    return world;
}

void world_free(World *world) {
    sky_free(world->sky);
    walking_free(world->walking);
    fluids_free(&world->fluids);
    cover_free(&world->cover);
    parking_free(world->parking);
    physics_free(world->physics);
    ways_free(world->ways);
    traffic_free(world->traffic);
    map_free(world->map);
    schedule_free(&world->schedule);
    ecs_free(world->ecs);
    free(world->title);
    free(world->credit);
    free(world);
}

int world_count_travellers(const World *world) {
    return physics_count_travellers(world->physics) + convoys_running(world->ways);
}

static void tell_scripts(const World *world, void (*hook)(void *context)) {
    if (hook)
        hook(world->rules.context);
}

/* With a vehicle for each junction, most pairs would be asked about within minutes, each in the middle of a step. */
static void ask_yields_if_busy(const World *world) {
    map_settle(world->map);
    if (world->traffic->demand->population.count >= ecs_count(world->map->junctions))
        junctions_ask_yields(world->map);
}

void world_start(World *world) {
    if (!world->started)
        ask_yields_if_busy(world);
    tell_scripts(world, world->rules.prepare);
    map_settle(world->map);
    traffic_meet_map(world->traffic);
    ways_meet_map(world->ways);
    if (world->started)
        return;
    world->started = true;
    cover_forget_edits(&world->cover);
    world->map->in_use = true;
    world->stepping = true;
    demand_serve(world->traffic);
    world->stepping = false;
    tell_scripts(world, world->rules.start);
    map_settle(world->map);
    traffic_meet_map(world->traffic);
    turning_survey(world->parking);
    ways_meet_map(world->ways);
}

void world_step(World *world) {
    world_start(world);
    tell_scripts(world, world->rules.before_step);
    world->stepping = true;
    schedule_step(&world->schedule);
    fluids_catch_up(&world->fluids, world_time(world));
    world->stepping = false;
    tell_scripts(world, world->rules.after_step);
}

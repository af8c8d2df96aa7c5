/* A world: a map, its traffic, and the clock that steps them. It does not know that it is drawn. */
#pragma once

#include "flock/sky.h"
#include "parking/parking.h"
#include "physics/physics.h"
#include "sim/cover.h"
#include "sim/fluids.h"
#include "walk/walking.h"
#include "ways/ways.h"

/* What an imported file held, counted as the file has it. */
typedef struct {
    bool imported;
    double drivable_metres;
    double drawn_metres; /* of the roads that it gave the map */
    int signals, roundabouts, buildings;
} ImportFacts;

/* How the world reaches the scripts, outside their rules. All are set, or none. */
typedef struct {
    void *context;
    void (*prepare)(void *context); /* before its start and before each step */
    void (*start)(void *context);
    void (*before_step)(void *context);
    void (*after_step)(void *context);
    uint64_t (*digest)(void *context); /* of what they keep in it; 0 for nothing */
} WorldRules;

typedef struct {
    Ecs *ecs;
    Schedule schedule;
    Map *map;
    Traffic *traffic;
    Ways *ways;
    WorldRules rules;
    Physics *physics;
    Walking *walking;
    Parking *parking;
    Sky *sky;
    Fluids fluids;
    Cover cover;
    bool started;
    bool stepping;
    ImportFacts import;
    char *title;  /* this and the next may be NULL */
    char *credit; /* that must be shown with the map */
    double tilt;  /* of the camera, to open on; 0 for straight down */
    Box view;     /* to open on; empty for the whole map */
} World;

World *world_create(uint64_t seed);
void world_free(World *world);

/* Settles the map and puts the first vehicles on it. The first step does this if nobody has. */
void world_start(World *world);
void world_step(World *world);
/* Of all that a save holds, but for what has no bearing on what happens next. */
uint64_t world_hash(const World *world);

/* Vehicles that are on their way, with trains and boats. */
int world_count_travellers(const World *world);

static inline double world_time(const World *world) {
    return traffic_time(world->traffic);
}

/* A step has been halted part way, so that the world can be looked at. Nothing may change it. */
static inline bool world_is_midstep(const World *world) {
    return world->schedule.halting.offer;
}

static inline long steps_in(double seconds) {
    return lround(seconds / STEP_SECONDS);
}

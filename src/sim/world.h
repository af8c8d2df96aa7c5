/* A world: a map, its traffic, and the clock that steps them. It does not know that it is drawn or scripted. */
#pragma once

#include "traffic/traffic.h"

/* What an imported file held, counted as the file has it. */
typedef struct {
    bool imported;
    double drivable_metres;
    double drawn_metres; /* of the roads that it gave the map */
    int signals, roundabouts, buildings;
} ImportFacts;

typedef struct {
    Ecs *ecs;
    Schedule schedule;
    Map *map;
    Traffic *traffic;
    bool started;
    bool stepping;
    ImportFacts import;
    char *title;  /* this and the next may be NULL */
    char *credit; /* that must be shown with the map */
    Box view;     /* to open on; empty for the whole map */
} World;

World *world_create(uint64_t seed);
void world_free(World *world);

/* Settles the map and puts the first vehicles on it. The first step does this if nobody has. */
void world_start(World *world);
void world_step(World *world);
uint64_t world_hash(const World *world);

static inline double world_time(const World *world) {
    return traffic_time(world->traffic);
}

static inline long steps_in(double seconds) {
    return lround(seconds / STEP_SECONDS);
}

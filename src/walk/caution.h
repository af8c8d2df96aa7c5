/* Drivers and walkers mind each other here. It is all worked out afresh in each step, from where bodies are. */
#pragma once

#include "traffic/obstacles.h"
#include "walk/walking.h"

#define BERTH 0.42 /* m from its middle that a walker keeps every vehicle */

/* After the drivers have decided: holds each short of walkers and their claims, and tells walkers of its shadow. */
void caution_drivers(Walking *walking);
/* Then tells them of whatever else stands or moves near. */
void caution_obstacles(Walking *walking);
/* And of the ground that trains, trams and boats are on, or soon will be. */
void caution_convoys(Walking *walking);
/* What a walker keeps its berth from: more of an obstacle that moves, and less of one that is parked. */
Slab caution_ground(const Obstacle *part);
/* For traffic_is_trodden. */
bool caution_is_trodden(void *context, const Slab *slab, int level, bool clears);

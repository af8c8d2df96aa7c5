/* All of a world's birds, and their trees. They watch the traffic, and it takes no notice of them. */
#pragma once

#include "flock/flock.h"
#include "physics/physics.h"

enum { MOST_BIRDS = 50000, MOST_FLOCKS = 256, MOST_SCARES = 256 };

typedef struct {
    Vec3 position;
    double reach;
    double seconds; /* that it has left */
} Scare;

typedef struct {
    const Physics *physics;
    Habitat habitat;
    ARRAY(Flock) flocks;
    ARRAY(Scare) scares;
    Random random; /* for scripts; each flock has its own */
    /* These last less than a step. */
    ARRAY(Vec3) vehicles; /* the noses of those that move */
    OctreePointArray found;
    IntArray listed;
} Sky;

Sky *sky_create(Schedule *schedule, const Physics *physics);
void sky_free(Sky *sky);
void sky_step(Sky *sky);

/* NULL if there is none. */
Flock *sky_flock(const Sky *sky, const char *name);
/* With no birds yet, in place of any of that name. Others may move. */
Flock *sky_add_flock(Sky *sky, const char *name);
void sky_remove_flock(Sky *sky, Flock *flock);
int sky_count_birds(const Sky *sky);
/* Up to date with the map. */
const Habitat *sky_habitat(Sky *sky);

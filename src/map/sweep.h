/* Where two bodies, each driven along its own path, would touch. The answer errs only towards touching, by about half
 * a metre along the paths and a few centimetres across. */
#pragma once

#include "base/slab.h"
#include "map/track.h"

#define CELL_LENGTH 0.6 /* m */

/* A run of equal cells on one segment, with a slab round all that the body sweeps there. */
typedef struct {
    Slab slab;
    Box bounds;
    Pose first;  /* in the middle of the first cell */
    Vec2 stride; /* to the next cell, in the frame of this one */
    Vec2 spin;
    double distance, cell_length, curvature;
    int cells;
    int first_slab; /* among the sweep's, for a run that was given cell by cell; otherwise -1 */
} SweepBlock;

typedef struct {
    Body body;
    Box bounds;
    ARRAY(SweepBlock) blocks;
    ARRAY(Slab) slabs;
} Sweep;

/* When one path leads into the other, `offset` is how far the second's start lies ahead of the first's. */
typedef struct {
    bool exists;
    bool forks; /* the one behind may go elsewhere */
    double offset;
    double before, after; /* when not both 0: the one ahead is followed only between these distances of its own */
} Chain;

/* Reuses the sweep's memory. Leaves out what is clear of `near`. */
void sweep_make(Sweep *sweep, const Path *path, Body body, Box near);
/* Adds what one part of a rig sweeps through its poses, which lie `spacing` apart from distance 0. */
void sweep_add_poses(Sweep *sweep, Body part, const Pose *poses, int count, double spacing);
/* The distances between which the sweep touches the slab; false if it does not. */
bool sweep_touches(const Sweep *sweep, const Slab *slab, Place *where);
void sweep_free(Sweep *sweep);
/* The furthest that any part of the body is from its axle. */
double sweep_reach(Body body);

/* Appends the zones of `first` against `second`, with only their distances and `chain` filled in. `ahead` is the way
 * from the first to the second and `behind` the way back. Where one simply follows the other, there is no zone. */
void sweep_find_zones(const Sweep *first, const Sweep *second, Chain ahead, Chain behind, ZoneArray *zones);

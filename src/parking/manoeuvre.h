/* A slow drive of a rear axle along straights and arcs, forwards and in reverse, with a stop at each change of gear. */
#pragma once

#include "parking/bay.h"

typedef struct {
    Pose start;    /* as the body points */
    double length; /* negative in reverse */
    double curvature;
} Arc;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(Arc) arcs;
    int current;
    double done;  /* m of the current arc */
    double speed; /* never negative */
    double pause; /* s still to stand */
} Manoeuvre;

typedef ARRAY(Slab) SlabArray;

void manoeuvre_clear(Manoeuvre *manoeuvre);
void manoeuvre_free(Manoeuvre *manoeuvre);
/* Returns where the arc ends. */
Pose manoeuvre_add(Manoeuvre *manoeuvre, Pose start, double length, double curvature);
/* Along a path, in reverse if `to` is less than `from`. */
void manoeuvre_add_path(Manoeuvre *manoeuvre, const Path *path, double from, double to);
/* By the gentlest way; false if that would be tighter than the radius. */
bool manoeuvre_add_join(Manoeuvre *manoeuvre, Pose from, Pose to, double radius, bool in_reverse);
/* Straight, and then on full lock: the first part of the way out from a pose in the bay. Returns where that ends. */
Pose manoeuvre_add_swing(Manoeuvre *manoeuvre, const Bay *bay, Pose from, double lock_radius);
/* The rest, joining it to the lane. */
bool manoeuvre_add_joining(Manoeuvre *manoeuvre, const Bay *bay, Pose from, const Track *lane, double radius);
/* Makes the arcs from `first` on lead from where they ended to where they began. */
void manoeuvre_retrace(Manoeuvre *manoeuvre, int first);

/* Replaces the slabs with the body's, at short steps all along. */
void manoeuvre_sweep(const Manoeuvre *manoeuvre, Body body, double margin, SlabArray *slabs);
/* The smallest slab that lies in that direction and holds them all. */
Slab slabs_enclose(const SlabArray *slabs, Vec2 direction);

/* Drives it for a step, and returns the metres. It comes to the end at up to `last_speed`, and runs on beyond. */
double manoeuvre_advance(Manoeuvre *manoeuvre, double last_speed, bool is_held);
/* So many metres on in the gear that it is in. */
Pose manoeuvre_pose(const Manoeuvre *manoeuvre, double ahead);

static inline bool manoeuvre_is_over(const Manoeuvre *manoeuvre) {
    return manoeuvre->current == manoeuvre->arcs.count - 1 &&
           manoeuvre->done >= fabs(array_last(&manoeuvre->arcs).length);
}

/* A vehicle too large to count as any lane's everyday one: a rigid unit, and the trailers that it drags. */
#pragma once

#include "base/slab.h"
#include "map/path.h"
#include "map/profile.h"

#define LONG_FRONT 5.0 /* m */

enum { MOST_TRAILERS = 31, MOST_BODIES = MOST_TRAILERS + 1 };

/* An index into the map's rigs, plus 1; 0 for an everyday vehicle. */
typedef int RigId;

typedef struct {
    Body body;
    double hitch;   /* m ahead of the rear axle of what pulls it; negative behind */
    double drawbar; /* m from the hitch to its own axle */
} Trailer;

typedef struct {
    Body unit;
    double wheelbase;
    double least_radius;
    ARRAY(Trailer) trailers;
    int runs_on; /* the material of the lanes that guide it, such as rails; 0 for one that is steered on streets */
    bool floats;
} Rig;

/* From the unit's rear axle, with all in line. */
Body rig_outline(const Rig *rig);
bool rig_equal(const Rig *a, const Rig *b);

/* `trailers` are the poses of their axles. */
void rig_straighten(const Rig *rig, Pose unit, Pose *trailers);
/* As they would lie had the unit come along the path to that distance. */
void rig_lay_along(const Rig *rig, const Path *path, double distance, Pose *trailers);
/* The unit has moved a short way, to `unit`. */
void rig_drag(const Rig *rig, Pose unit, Pose *trailers);

/* Part 0 is the unit. */
static inline Body rig_part(const Rig *rig, int part) {
    return part == 0 ? rig->unit : rig->trailers.items[part - 1].body;
}

/* One that is not long gets round wherever a car does, on the same line. */
static inline bool rig_is_long(const Rig *rig) {
    return rig->trailers.count > 0 || rig->unit.front > LONG_FRONT;
}

static inline Slab body_slab(Body body, Pose axle) {
    return (Slab){.centre = vec2_advance(axle.position, axle.direction, (body.front - body.back) / 2),
                  .direction = axle.direction,
                  .half_length = (body.front + body.back) / 2,
                  .half_width = body.width / 2};
}

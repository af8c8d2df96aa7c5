/* The line that a rig's rear axle takes along some tracks. It leaves their middle as far as it must to keep the wheels
 * and the overhangs on the carriageway. A reading is a distance along the tracks, and not along the line. */
#pragma once

#include "map/map.h"
#include "map/sweep.h"

/* A track, and the reading at its start. */
typedef struct {
    Track *track;
    double base;
} Stage;

typedef ARRAY(Stage) StageArray;
typedef ARRAY(Pose) PoseArray;

typedef struct {
    const Rig *rig;
    const StageArray *stages;
    double from, to;      /* at both it is on the tracks' middle */
    double free_until;    /* and from here on */
    const Pose *trailers; /* at `from`; NULL for in line */
} LineQuery;

/* The worst of what is wrong along a line. */
typedef struct {
    double wheels, body; /* m beyond the carriageway */
    double curvature;    /* as a share of the rig's tightest */
    double fold;         /* rad between a trailer and what pulls it */
} LineFaults;

typedef struct {
    Path path;
    double from, to;
    DoubleArray knots; /* distances along the path, at even readings from `from` to `to` */
    double settled;    /* the reading from which all of the rig is back in its lane */
} Line;

Line line_plan(const Map *map, const LineQuery *query);
/* Whether line_plan would find a sound one; this is much quicker. */
bool line_exists(const Map *map, const LineQuery *query);
void line_free(Line *line);
bool line_is_sound(LineFaults faults);

double line_distance(const Line *line, double reading);
/* Metres of line for each of the tracks. */
double line_stretch(const Line *line, double reading);
/* The poses of each part in turn, at `count` even readings. `trailers` is as in the query. */
PoseArray line_poses(const Line *line, const Rig *rig, const Pose *trailers, int count);
/* What the rig sweeps, by readings past `from`. `trailers`, which may be NULL, is moved on to the line's end. */
Sweep line_sweep(const Line *line, const Rig *rig, Pose *trailers);

/* The one that holds the reading, or else the nearest. */
const Stage *stage_at(const StageArray *stages, double reading);

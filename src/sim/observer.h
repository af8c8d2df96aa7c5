/* Live figures for somebody who watches a world: recent speed, flow and delay on every street, and each junction's last
 * half hour. It samples the vehicles once a second, changes nothing, and is no part of the world's state. */
#pragma once

#include "traffic/traffic.h"

#define OBSERVED_CELL 12.0     /* m; the most of a track that has one speed */
#define OBSERVED_INTERVAL 10.0 /* s of a junction's history to each row */

typedef struct Observer Observer;

Observer *observer_create(void);
void observer_free(Observer *observer);

/* Takes a sample if a second has passed, and tells whether it did. If time has gone back, it forgets what came after.
 */
bool observer_sample(Observer *observer, const Traffic *traffic);
/* For a world that has jumped to another time: what it has seen since then is forgotten, and the jump is no edit. */
void observer_jump(Observer *observer, double time);
/* Notes which junctions an edit has changed. The map must be settled. */
void observer_notice_edits(Observer *observer, const Traffic *traffic);
/* Grows with each sample. */
long observer_revision(const Observer *observer);

static inline int observed_cells(const Track *track) {
    return (int)greater(ceil(track->path.length / OBSERVED_CELL), 1);
}

/* Of those who last came through a cell, as a share of the speed that they wanted; NaN if nobody has for a minute. */
double observer_speed(const Observer *observer, const Track *track, int cell);

/* Of one direction of a road, over about the last two minutes. The junction at its end counts with it. */
typedef struct {
    double per_hour;
    double delay; /* s for each vehicle; NaN if nobody has come */
} StreetFigures;

StreetFigures observer_street(const Observer *observer, const Track *lane);

/* What happened on a junction's approaches and within it, in one interval. */
typedef struct {
    long interval;       /* from the world's beginning */
    float passed, delay; /* vehicles, and s in all */
    float queued;        /* vehicle-seconds */
} JunctionRow;

typedef ARRAY(JunctionRow) JunctionRows;

/* Replaces the rows with one for each whole interval that it has seen, oldest first. */
void observer_junction(const Observer *observer, const Junction *junction, JunctionRows *rows);
/* When an edit last changed it, or -INFINITY. */
double observer_changed(const Observer *observer, const Junction *junction);

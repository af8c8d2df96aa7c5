/* When each junction's rule is next updated: at a time that it has asked for, or sooner, when the traffic that it
 * awaits has come. Watching for that here spares the scripts most of their calls. */
#pragma once

#include "traffic/traffic.h"

/* A junction awaits somebody near any of its first turns, while nobody who can move is near any of the rest. */
typedef struct {
    IntArray turns; /* by track id; none while it awaits nothing */
    int calling;    /* how many are the first */
    double call_range, gap_range;
    long since; /* the step from which it looks */
} Vigil;

/* The system. */
void alarms_ring(void *context);

/* The junction's rule is updated in the first step that begins at `time` or later; INFINITY for never. */
void alarms_set(Traffic *traffic, Entity junction, double time);
/* It lasts until the junction's next update. */
void alarms_await(Traffic *traffic, Entity junction, const Vigil *vigil);
void alarms_end_vigil(const Traffic *traffic, Entity junction);
void vigil_release(void *data);

/* How many are heading for those turns, given by track id, and are within `range` of them. */
int turns_count_demand(const Traffic *traffic, const int *turns, int count, double range, bool only_moving);

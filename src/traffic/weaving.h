/* Narrow vehicles choose a file: one of a few offsets across each lane, or the line between two lanes. */
#pragma once

#include "traffic/merging.h"

enum { MOST_FILES_IN_LANE = 16 };

/* The offsets that it may keep on the lane. Returns how many. */
int weaving_files(const Map *map, const Vehicle *vehicle, const Track *lane, double offsets[MOST_FILES_IN_LANE]);
/* How its driver rates the opening, which is at that offset and `shift` away from where it is. */
double weaving_rate(const Traffic *traffic, const Vehicle *vehicle, const Opening *opening, double offset,
                    double shift);
/* True when it begins a move. */
bool weaving_choose(Traffic *traffic, Vehicle *vehicle);
/* The odometer reading by which it must begin to leave the line between two lanes; INFINITY when it is on none. */
double weaving_deadline(const Vehicle *vehicle);

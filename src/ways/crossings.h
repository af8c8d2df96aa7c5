/* Where passages and streets share the ground. A crossing that is closing admits no new claim from the street. It can
 * be closed once those who had one are through, and is then an obstacle. It can be opened once no convoy needs it. */
#pragma once

#include "ways/ways.h"

/* From crossing_survey.c: finds them all afresh, with the map's sills. Those that are as they were keep their state. */
void crossings_survey(Ways *ways);

/* False, with nothing changed, if that would not be safe. Not within a step. */
bool crossing_set(Ways *ways, Crossing *crossing, Aspect aspect);
/* With no questions asked. */
void crossing_force(Ways *ways, Crossing *crossing, Aspect aspect);
/* Whether a convoy is on it, or could not stop short of it at so many times its usual braking. */
bool crossing_is_needed(const Ways *ways, const Crossing *crossing, double effort);
/* The seconds until a convoy must brake for it unless it is closed: 0 while it is needed; INFINITY if none is coming.
 */
double crossing_due(const Ways *ways, const Crossing *crossing);
/* Where the convoy must stop for the first that is not closed; INFINITY for none. */
double crossings_line(const Ways *ways, const Convoy *convoy);

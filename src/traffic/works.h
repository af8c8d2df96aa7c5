/* Traffic through edits of the map. Those on retired tracks drive on along them, until a lane in service lies under
 * them or they come to one. Their routes are mended, and roads under construction reopen when they have gone. */
#pragma once

#include "traffic/rivals.h"
#include "traffic/stretch.h"

#define LONGEST_WORKS 90.0 /* s; by then a closure is more likely what keeps the last ones from leaving */

/* On a vehicle whose legs or route may name retired tracks. */
typedef struct {
    bool is_broken;   /* its route is yet to be mended, or to be checked */
    bool is_ungraded; /* or to be told which lanes now lead on */
    bool seeks_goal;  /* it is to try again for a goal that was cut off */
    int useless_lane; /* the id, plus 1, of one that lay under it but did not lead its way */
} Displacement;

/* Those whose tracks were retired first get out first, and so do those whom they queue behind. */
typedef struct {
    int revision;
    double until; /* s */
} Seniority;

typedef struct Works {
    Component *seniorities; /* that have been lent */
    Component *displaced;
    Component *lost_goals; /* the Pose of a goal to which an edit has left no way */
    int revision;          /* of the map, when traffic last caught up with it */
} Works;

Works *works_create(Ecs *ecs);
/* The system. */
void works_advance(void *context);

/* The revision at which its tracks were retired, or that it has been lent; INT_MAX for none. */
int works_seniority(const Traffic *traffic, const Vehicle *vehicle);

/* The rest is in closures.c. */

/* Why a stretch may not be claimed while the map is in flux. */
Wait works_refusal(Traffic *traffic, const Stretch *stretch);

/* Whether one who stood in that part of a lane, in distances along it, would bar the way of traffic that has been on
 * retired tracks since before that revision. Zones that begin before `held_to` do not count. */
bool works_bar_standing(const Traffic *traffic, const Vehicle *vehicle, Track *lane, Place part, double held_to,
                        int revision);
/* Whether nobody may come onto the middle of a lane, by starting a trip or by moving sideways. */
bool works_bar_entering(const Traffic *traffic, Track *lane);
/* Whether nobody may pull out onto an oncoming lane, for it shares its ground with one whose traffic would not know. */
bool works_bar_passing(const Traffic *traffic, Track *lane);
/* Whether any of its legs is retired. */
bool works_touch(const Vehicle *vehicle);
/* Whether either of the two is on retired tracks there. */
bool works_involve(const Vehicle *vehicle, const Rival *rival);
/* A retired track may lie along the asker's own way, where the other could seem to give way though it is ahead. */
bool works_may_lead(const Stretch *stretch, const Vehicle *other, const Order *leading);

/* Whether one who goes second in the zone can follow the first along it, and need not wait at its start. */
static inline bool zone_runs_along(const Zone *zone) {
    const double shortest_run = 8; /* m */
    return zone->from + zone->lead < zone->other_to - shortest_run;
}

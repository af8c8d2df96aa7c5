/* Traffic through edits of the map. Those on retired tracks drive on along them, until a lane in service lies under
 * them or they come to one. Their routes are mended, and roads under construction reopen when they have gone. */
#pragma once

#include "traffic/stretch.h"

/* On a vehicle whose legs or route may name retired tracks. */
typedef struct {
    bool is_broken;  /* its route is yet to be mended */
    bool seeks_goal; /* it is to try again for a goal that was cut off */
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

/* Why a stretch may not be claimed while the map is in flux. */
Wait works_refusal(Traffic *traffic, const Stretch *stretch);

/* Whether one who stood in that part of the leg would bar the way of traffic that has been on retired tracks since
 * before that revision. Zones that begin before `held_to` do not count. All are odometer readings. */
bool works_bar_standing(Traffic *traffic, const Leg *leg, Place part, double held_to, int revision);
/* A retired track may lie along the asker's own way, where the other could seem to give way though it is ahead. */
bool works_may_lead(const Stretch *stretch, const Vehicle *other, const Order *leading);

static inline bool is_under_construction(const Map *map, const Track *lane) {
    return ecs_has(map->constructions, lane->owner);
}

/* Whether one who goes second in the zone can follow the first along it, and need not wait at its start. */
static inline bool zone_runs_along(const Zone *zone) {
    const double shortest_run = 8; /* m */
    return zone->from + zone->lead < zone->other_to - shortest_run;
}

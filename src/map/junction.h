/* A junction's turns, and what its rule may ask of it and add to it. */
#pragma once

#include "map/map.h"

/* A turn from the end of `entry` through the poses `via` to the start of `exit`, for a rule's own layout.
 * Both lanes must be the junction's. NULL when all who may use both are banned from it. */
Track *junction_connect(Map *map, Entity entity, Track *entry, Track *exit, const Pose *via, int via_count);

/* The arm on which a lane arrives, or leaves; -1 if it does not. */
int junction_arm_of(const Junction *junction, const Track *lane, bool arriving);

/* Whether traffic on `mine` gives way to traffic on `theirs`. The rule is asked once for each pair. */
bool junction_yields(Map *map, const Track *mine, const Track *theirs);
/* Asks now about every pair that shares a zone, and not when traffic first meets there. */
void junctions_ask_yields(Map *map);
/* Forgets the rule's answers, marks and aspects, and lets it prepare the junction again. The turns stay. */
void junction_restart(Map *map, Entity entity);

/* Whether two turns of one junction, from different lanes, cross or end on one lane. Near misses do not count. */
bool turns_meet(const Track *a, const Track *b);

/* A turn that brings traffic back along the road it came by. */
static inline bool turn_is_loop(const Track *turn) {
    return turn->from_arm == turn->to_arm;
}

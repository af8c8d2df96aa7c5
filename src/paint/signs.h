/* The signs that stand where lanes enter a junction, and the lamps that they show. */
#pragma once

#include "map/map.h"

/* On the kerb side of its road, or the other if traffic passes there, facing as its lane does. The signs of one arm
 * stand in a row, in the order of their lanes. False when the mark has no sign to show. */
bool sign_pose(Map *map, const Junction *junction, const EntryMark *mark, double scale, Pose *pose);
/* A bit for the lamp of each aspect among the lane's turns. A lane's second sign is for those whom they let go early.
 */
uint8_t sign_lamps(const Junction *junction, const EntryMark *mark);

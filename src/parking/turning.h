/* Turning in three points, at a dead end whose loop would run into a building. The car claims the loop as any other
 * vehicle does, so it has room in the lane back, and then manoeuvres in the street instead of driving round. */
#pragma once

#include "parking/parking.h"

/* Finds the dead ends that are too cramped for a loop, unless they are known. */
void turning_survey(Parking *parking);
/* The three systems: before claims, after drivers have decided, and after traffic has moved. */
void turning_think(Parking *parking);
void turning_hold(Parking *parking);
void turning_move(Parking *parking);

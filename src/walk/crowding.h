/* How a walker gets along among others: more slowly where there are many ahead, and round those who are near. */
#pragma once

#include "walk/walking.h"

/* Where a walker is on its leg. */
typedef struct {
    Vec2 direction;
    double left;   /* m to its end */
    double offset; /* m to the left of its line */
    double play;
} Bearings;

/* Its move in this step, given the direction that it would like, and no longer than `room`. */
Vec2 crowding_move(Walking *walking, Walker *walker, const Bearings *leg, Vec2 direction, double room);
/* Whether somebody who has arrived at its own goal stands just ahead of it. */
bool crowding_meets_stayer(Walking *walking, const Walker *walker);

/* One step of one walker: along its way, round others, and clear of vehicles. */
#pragma once

#include "walk/walking.h"

void stride_take(Walking *walking, Walker *walker);
void stride_begin_leg(Walker *walker, int leg);
/* Whether something stands on its goal, or others already wait there, and it has come up to them. */
bool stride_is_barred_from_goal(Walking *walking, const Walker *walker);

/* One step of one walker: along its way, round others, and clear of vehicles. */
#pragma once

#include "walk/walking.h"

void stride_take(Walking *walking, Walker *walker);
void stride_begin_leg(Walker *walker, int leg);
/* Whether something stands on its goal, and it has come up to that. */
bool stride_is_at_blocked_goal(const Walking *walking, const Walker *walker);

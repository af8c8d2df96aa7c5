/* The shortest way round whatever stands on a walker's way: parked cars, a queue, a bus at its stop. */
#pragma once

#include "walk/walking.h"

/* Puts it into the walker's way. With none to be found, the way stays as it is. */
void detour_plan(Walking *walking, Walker *walker);

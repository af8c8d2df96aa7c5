/* Asking drivers what they would do, many at a time, and holding their answers to what a vehicle can do. */
#pragma once

#include "traffic/traffic.h"

#define SMALLEST_GAP 0.05         /* m that a driver's script is ever told of */
#define GREATEST_ACCELERATION 6.0 /* m/s2 */

/* Returns its place among them. There must be room. */
static inline int wishes_add(Wishes *wishes, const Vehicle *vehicle, double gap, double lead_speed) {
    wishes->vehicles[wishes->count] = vehicle;
    wishes->gaps[wishes->count] = greater(gap, SMALLEST_GAP);
    wishes->lead_speeds[wishes->count] = lead_speed;
    return wishes->count++;
}

void wishes_answer(const Traffic *traffic, Wishes *wishes);
/* What one driver would do behind a leader. */
double motion_wish(const Traffic *traffic, const Vehicle *vehicle, double gap, double lead_speed);

/* Each driver's wish, the caps that keep it safe, and the step that carries it out. */
#pragma once

#include "traffic/wishes.h"

#define LEAST_GAP 0.7          /* m bumper to bumper, which covers the corners of two bodies on a bend */
#define SAFE_BRAKING 7.2       /* m/s2 that a follower counts on; its leader may manage HARDEST_BRAKING */
#define BEND_BRAKING_SHARE 0.8 /* of comfortable braking, for slowing before a bend */

/* The two systems. */
void motion_decide(void *context);
void motion_advance(void *context);

/* Between those two: it also stops at `line`, and whatever its script says stays able to stop by `limit`. */
void motion_hold_short(const Traffic *traffic, Vehicle *vehicle, double line, double limit, Wait wait);

/* Whether it could stop behind a leader that brakes as hard as can be. */
bool motion_is_safe(double speed, double gap, double lead_speed);
void motion_survey_bends(Vehicle *vehicle);

/* After its odometer has moved on, within its reach. */
void motion_follow_odometer(Traffic *traffic, Vehicle *vehicle);
/* After its manner has changed, or it has come onto another track. */
void motion_take_manner(Vehicle *vehicle);

static inline double desired_speed_on(const Vehicle *vehicle, const Track *track) {
    double factor = vehicle->manner.speed_factor;
    return lesser(track->speed_limit * factor, vehicle->traveller.top_speed * lesser(factor, 1));
}

static inline double bumper_gap(const Vehicle *follower, const Vehicle *leader, double axle_to_axle) {
    return axle_to_axle - follower->traveller.body.front - vehicle_tail(leader);
}

static inline void motion_know_bends(Vehicle *vehicle) {
    if (vehicle->odometer >= vehicle->bends_known_until)
        motion_survey_bends(vehicle);
}

/* The speed from which it can slow in comfort for every bend and speed limit on its legs. */
static inline double motion_bend_speed(Vehicle *vehicle, double odometer) {
    motion_know_bends(vehicle);
    double braking = 2 * BEND_BRAKING_SHARE * vehicle->manner.braking;
    return lesser(vehicle->bend_speed, sqrt(greater(vehicle->bend_allowance - braking * odometer, 0)));
}

/* Passing: out from its place in the lane, by obstacles or slower vehicles, and back in before its gate. What the pass
 * takes of an oncoming lane is kept for it throughout, and so is its place in its own, so it can always give up. */
#pragma once

#include "traffic/traffic.h"

enum { THINKING_STEPS = 5 };

/* The system. */
void passing_decide(void *context);

/* The leader may be NULL. */
static inline bool is_worth_passing(const Vehicle *vehicle, const Vehicle *leader) {
    return leader && (leader->desired_speed < vehicle->desired_speed - 1 || vehicle_is_at_stop(leader));
}

/* These two are for the agenda, which has brought its outlook up to date. The first reads only the vehicle's start. */
static inline bool passing_may_be_due(const Traffic *traffic, const Vehicle *vehicle) {
    bool may_be_held = (vehicle->held == 1) & (!entity_is_none(vehicle->ahead) | (vehicle->hold < INFINITY));
    return vehicle->outlook.is_in_pass | (may_be_held & is_due(traffic, vehicle, THINKING_STEPS));
}

static inline bool passing_is_due(const Traffic *traffic, const Vehicle *vehicle) {
    if (vehicle->outlook.is_in_pass)
        return vehicle_is_passing(vehicle) || is_due(traffic, vehicle, THINKING_STEPS);
    return passing_may_be_due(traffic, vehicle) &&
           (vehicle->hold < INFINITY || is_worth_passing(vehicle, traffic_vehicle(traffic, vehicle->ahead)));
}

/* The one that is out to overtake it, or NULL. */
static inline const Vehicle *passing_overtaker(const Traffic *traffic, const Vehicle *vehicle) {
    const Vehicle *passer =
        entity_is_none(vehicle->overtaking.by) ? NULL : traffic_vehicle(traffic, vehicle->overtaking.by);
    bool is_out = passer && (passer->pass.stage == PASS_OUT || passer->pass.stage == PASS_GIVEN_UP);
    return is_out && passer->pass.back.end == vehicle->overtaking.until ? passer : NULL;
}

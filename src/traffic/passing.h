/* Passing: out from its place in the lane, by obstacles or slower vehicles, and back in before its gate. What the pass
 * takes of an oncoming lane is kept for it throughout, and so is its place in its own, so it can always give up. */
#pragma once

#include "traffic/traffic.h"

/* The system. */
void passing_decide(void *context);

/* The one that is out to overtake it, or NULL. */
static inline const Vehicle *passing_overtaker(const Traffic *traffic, const Vehicle *vehicle) {
    const Vehicle *passer =
        entity_is_none(vehicle->overtaking.by) ? NULL : traffic_vehicle(traffic, vehicle->overtaking.by);
    bool is_out = passer && (passer->pass.stage == PASS_OUT || passer->pass.stage == PASS_GIVEN_UP);
    return is_out && passer->pass.back.end == vehicle->overtaking.until ? passer : NULL;
}

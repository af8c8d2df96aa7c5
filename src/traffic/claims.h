/* Claims. A vehicle asks, while it can still stop in comfort, for everything from its reach to the next place where it
 * can stand clear. It gets that only if there is room there, and with it an order against each holder that it meets. */
#pragma once

#include "traffic/itinerary.h"

#define ASKING_TIME 0.6     /* s before it would have to brake */
#define ASKING_DISTANCE 4.0 /* m */
#define LONG_SHOT 3.0       /* s without room after which it asks less often */

enum { RETRY_STEPS = 2, STANDING_RETRY_STEPS = 5, RESIGNED_RETRY_STEPS = 50, CLOSED_RETRY_STEPS = 250 };

/* The two systems. Revoking takes back claims on closed turns from those who can still stop. */
void claims_revoke(void *context);
void claims_request(void *context);

/* These two are for the agenda, and change no other vehicle. */
bool claims_may_be_revoked(const Traffic *traffic, const Vehicle *vehicle);
void claims_drop_spent_orders(const Traffic *traffic, Vehicle *vehicle);

/* Sets the reach of one that has just come onto the middle of a lane, in a place that ends at `gate`. */
void claims_settle_in(Vehicle *vehicle, double gate);
/* Brings its reach back to `gate`, at which it can stop; or as near that as leaves it, and its queue, standing clear.
 */
void claims_cut_short(Traffic *traffic, Vehicle *vehicle, double gate, Wait why);

/* The odometer reading up to which it wants to hold claims by now. */
static inline double claims_notice(const Vehicle *vehicle) {
    return vehicle->odometer + stopping_distance(vehicle->speed, vehicle->manner.braking) +
           ASKING_TIME * vehicle->speed + ASKING_DISTANCE;
}

/* The rest need its outlook to be up to date. Asking again gets it nothing while its turn stays closed, while it is too
 * far off to see whom it must give way to, or while the one ahead is refused too. */
static inline bool claims_is_resigned(const Traffic *traffic, const Vehicle *vehicle) {
    WaitReason reason = vehicle->refusal.reason;
    if (!vehicle->outlook.is_plain)
        return false;
    if (reason == WAIT_LEADER && entity_equal(vehicle->refusal.other, vehicle->ahead)) {
        const Vehicle *ahead = traffic_vehicle(traffic, vehicle->ahead);
        return ahead && ahead->refusal.reason != WAIT_NONE && ahead->held == 1;
    }
    return ((reason == WAIT_CLOSED) & vehicle->outlook.faces_closed_turn & (vehicle->starved_time == 0)) |
           ((reason == WAIT_PRIORITY) & (vehicle->odometer < vehicle->sees_from));
}

static inline bool claims_retry_is_due(const Traffic *traffic, const Vehicle *vehicle) {
    WaitReason reason = vehicle->refusal.reason;
    if (claims_is_resigned(traffic, vehicle))
        return reason == WAIT_CLOSED ? is_due(traffic, vehicle, CLOSED_RETRY_STEPS)
                                     : is_due(traffic, vehicle, RESIGNED_RETRY_STEPS);
    if (reason == WAIT_NONE || reason == WAIT_LEADER)
        return true;
    if ((reason == WAIT_ROOM || reason == WAIT_SWEEP) && vehicle->starved_time > LONG_SHOT)
        return is_due(traffic, vehicle, STANDING_RETRY_STEPS);
    return is_due(traffic, vehicle, RETRY_STEPS);
}

static inline bool claims_need_plan(const Vehicle *vehicle) {
    return vehicle->outlook.is_rig | (vehicle->outlook.legs_end < itinerary_horizon(vehicle));
}

/* For the agenda: whether it may ask, lay out legs, or plan a course. */
static inline bool claims_are_due(const Traffic *traffic, const Vehicle *vehicle, double now) {
    bool plans = claims_need_plan(vehicle);
    if (vehicle->refusal.reason != WAIT_NONE)
        return plans | claims_retry_is_due(traffic, vehicle);
    bool is_near = (claims_notice(vehicle) >= vehicle->reach) | vehicle->urged | (vehicle->courtesy.until > now);
    return plans | (is_near & !vehicle->ending);
}

#include "traffic/waiting.h"

#define AT_THE_LINE 6.0 /* m */
#define LAST_CHANCE 7.0 /* s after its turn closes */

static bool waits_at_open_turn(const Vehicle *vehicle) {
    if (vehicle->reach - vehicle->odometer >= AT_THE_LINE || vehicle->held == vehicle->legs.count)
        return false;
    const Track *turn = vehicle->legs.items[vehicle->held].track;
    return turn->switched && track_aspect(turn, vehicle->traveller.users) == ASPECT_OPEN;
}

void waiting_count(const Traffic *traffic, Vehicle *vehicle) {
    WaitReason reason = vehicle->refusal.reason;
    bool first_in_line = reason != WAIT_NONE && reason != WAIT_LEADER && reason != WAIT_LANE_CHANGE;
    if (reason == WAIT_NONE) {
        vehicle->refused_time = 0;
        vehicle->starved_time = 0;
    } else if (first_in_line && vehicle->speed < SLOW && (reason != WAIT_CLOSED || vehicle->starved_time > 0)) {
        vehicle->refused_time += STEP_SECONDS;
        vehicle->starved_time += waiting_is_starved(vehicle) ? STEP_SECONDS : 0;
    }
    if (reason == WAIT_PRIORITY && waits_at_open_turn(vehicle))
        vehicle->last_chance = traffic_time(traffic) + LAST_CHANCE;
}

bool waiting_is_stalled(const Traffic *traffic, const Vehicle *vehicle) {
    if (waiting_is_starved(vehicle) || !waiting_is_stuck(vehicle))
        return waiting_is_starved(vehicle);
    const Vehicle *ahead = vehicle->wait.reason == WAIT_LEADER ? traffic_vehicle(traffic, vehicle->wait.other) : NULL;
    return !ahead || ahead->stalled;
}

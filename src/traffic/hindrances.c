/* How a driver minds obstacles, oncoming passers, and the stops that it has to make. */
#include "traffic/decision.h"
#include "traffic/holds.h"
#include "traffic/stops.h"

#define CRAWLING 2.0       /* m/s below which an obstacle may be about to stop for good */
#define NOSE_CLEARANCE 0.3 /* m */

static void hold_at(Decision *decision, double line, Wait wait) {
    decision_stop_at(decision, line, wait);
    decision->vehicle->hold = lesser(decision->vehicle->hold, line);
}

/* True when it must stop for it, so that those beyond do not matter. */
static bool mind_blockage(Decision *decision, const Leg *leg, const Blockage *blockage) {
    const Vehicle *vehicle = decision->vehicle;
    double side_gap;
    double touch = blockage_touch(decision->traffic, vehicle, leg, blockage, &side_gap);
    if (isinf(touch)) {
        decision_squeeze_by(decision, side_gap, blockage->speed,
                            leg->base + blockage->from - vehicle->traveller.body.front - vehicle->odometer);
        return false;
    }
    Wait wait = {WAIT_OBSTACLE, blockage->entity};
    decision->stop_by =
        lesser(decision->stop_by, touch - NOSE_CLEARANCE + stopping_distance(blockage->speed, HARDEST_BRAKING));
    double line =
        clamp(vehicle->clear + SHORTEST_PLACE / 2, blockage_line(vehicle, leg, blockage, touch), touch - LEAST_GAP);
    if (blockage_is_still(blockage)) {
        hold_at(decision, line, wait);
        return true;
    }
    double gap = (blockage->speed < CRAWLING ? line + vehicle->manner.standing_gap : touch) - vehicle->odometer;
    decision_ask(decision, gap, blockage->speed, -INFINITY, wait);
    return false;
}

static void mind_leg(Decision *decision, const Leg *leg) {
    const Vehicle *vehicle = decision->vehicle;
    const TrackState *state = track_state(decision->traffic, leg->track);
    array_each(blockage, &extras_of(state)->blockages)
        if (mind_blockage(decision, leg, blockage))
            break;
    if (extras_of(state)->passers.count == 0)
        return;
    Hold hold = holds_by_passers(decision->traffic, vehicle, leg, home_band(vehicle, leg));
    if (isfinite(hold.line))
        hold_at(decision, hold.line, hold.wait);
    if (hold.is_firm)
        decision->stop_by = lesser(decision->stop_by, hold.line + NOSE_CLEARANCE);
}

static void mind_stop(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    hold_at(decision, lesser(vehicle->stop_line, vehicle->reach - (vehicle->ending ? STOP_PLAY / 2 : 0)),
            (Wait){.reason = WAIT_STOP});
    if (vehicle_is_at_stop(vehicle))
        decision_heed(decision, -HARDEST_BRAKING / 8, (Wait){.reason = WAIT_STOP});
}

void decision_mind_hindrances(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    if (vehicle->stops.count > 0 && stop_is_within_reach(vehicle))
        mind_stop(decision);
    for (const Leg *leg = vehicle->legs.items; leg < vehicle->legs.items + vehicle->held; leg++) {
        const TrackState *state = track_state(decision->traffic, leg->track);
        if (track_is_hindered(state))
            mind_leg(decision, leg);
    }
}

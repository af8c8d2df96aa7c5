/* A vehicle's leader is the nearest body ahead whose band clashes with what it will itself take by then. */
#include "traffic/decision.h"
#include "traffic/holders.h"
#include "traffic/holds.h"
#include "traffic/outlook.h"
#include "traffic/passing.h"

#define ROOMY 1.0        /* m beside another at which a driver no longer slows for it */
#define SQUEEZE_GAIN 2.5 /* the share by which it passes faster, for each metre beside */
#define SQUEEZE_TIME 2.5 /* s ahead in which it minds that */
#define GAP_PLAY 0.02    /* m */
#define ROLLING 0.5      /* m/s */
#define LONGEST_TAIL 1.6 /* m of any but a rig, which is seen on the tracks that its tail is on */
#define STOP_NOTICE 40.0 /* m before a leader's stop from which a driver leaves room to pull out */

/* One queue as the vehicle sees it. */
typedef struct {
    const Track *track;
    double base;
    Band band;
    Band entering;  /* with all that it takes on the way there, which counts until it is wholly on the track */
    bool is_later;  /* it is not on the track yet */
    double slowest; /* of the leaders so far */
} View;

void decision_squeeze_by(Decision *decision, double side_gap, double speed, double distance) {
    const Vehicle *vehicle = decision->vehicle;
    if (side_gap < ROOMY && distance < SQUEEZE_TIME * vehicle->speed + ROOMY)
        decision_slow_to(decision, speed + vehicle->manner.squeeze_speed * (1 + SQUEEZE_GAIN * side_gap), distance);
}

static double room_to_pull_out(const Vehicle *vehicle, const Vehicle *leader, const Holder *ahead) {
    if (leader->stop_line - leader->odometer > STOP_NOTICE || vehicle_is_passing(vehicle))
        return 0;
    if (vehicle->manner.weaves)
        return shift_shortest(&vehicle->traveller, ahead->band.high - ahead->band.low);
    double width = (ahead->band.high - ahead->band.low + vehicle->traveller.body.width) / 2 + vehicle->manner.side_gap;
    return greater(holds_stand_off(vehicle, width) - vehicle->traveller.body.front - vehicle->manner.standing_gap, 0);
}

static void follow(Decision *decision, View *view, const Holder *ahead, double gap) {
    Vehicle *vehicle = decision->vehicle;
    const Vehicle *leader = vehicle_of(decision->traffic, ahead->vehicle);
    Wait wait = {WAIT_LEADER, leader->entity};
    double limit = limit_behind(vehicle, leader, gap);
    double entrance = view->base - vehicle->traveller.body.front;
    /* One that was beside it has gone on ahead. */
    if (view->is_later && gap < LEAST_GAP / 2 && entrance > vehicle->odometer) {
        decision_stop_at(decision, entrance, wait);
        decision->stop_by = lesser(decision->stop_by, entrance);
        return;
    }
    decision->stop_by = lesser(decision->stop_by, limit);
    if (leader->speed > view->slowest - ROLLING)
        return;
    view->slowest = leader->speed;
    double spare = isfinite(leader->stop_line) && !shift_is_under_way(&vehicle->shift)
                       ? room_to_pull_out(vehicle, leader, ahead)
                       : 0;
    double least = spare > 0
                       ? lesser(motion_wish(decision->traffic, vehicle, gap, leader->speed), -vehicle->manner.braking)
                       : -INFINITY;
    decision_ask(decision, gap - spare, leader->speed, least, wait);
    if (entity_is_none(vehicle->ahead) && view->track == vehicle_track(vehicle))
        vehicle->ahead = leader->entity;
}

/* It is clear of the other, but stays behind all the same. */
static void hang_back(Decision *decision, const Vehicle *leader, double gap, double braking) {
    Vehicle *vehicle = decision->vehicle;
    decision_ask(decision, gap, leader->speed, -braking, (Wait){WAIT_LEADER, leader->entity});
    if (entity_is_none(vehicle->ahead))
        vehicle->ahead = leader->entity;
}

/* It does not go by a rider too closely, unless that is standing for a reason that need not hold it too. */
static void keep_beside(Decision *decision, const Vehicle *other, double side_gap, double gap) {
    const Vehicle *vehicle = decision->vehicle;
    bool goes_first = other->speed < ROLLING &&
                      (vehicle->held > 1 || vehicle_is_passing(vehicle) || other->stalled || vehicle->starved_time > 0);
    if (side_gap >= passing_gap(vehicle, other) - GAP_PLAY || goes_first)
        decision_squeeze_by(decision, side_gap, other->speed, gap);
    else if (gap < vehicle->manner.standing_gap && other->speed > vehicle->speed + ROLLING)
        decision_slow_to(decision, other->speed / 2, 0);
    else
        hang_back(decision, other, gap, HARDEST_BRAKING / 2);
}

/* A passer keeps its place in the lane against everybody but those that it overtakes. */
static double side_gap_to(const Decision *decision, const View *view, const Holder *ahead, double gap) {
    const Vehicle *vehicle = decision->vehicle;
    const Vehicle *other = vehicle_of(decision->traffic, ahead->vehicle);
    const Track *own = vehicle_track(vehicle);
    Band theirs = ahead->band;
    if (vehicle_is_passing(other) && passing_overtaker(decision->traffic, vehicle) == other)
        theirs = vehicle_band(other, view->track, other->odometer, INFINITY);
    bool keeps_place = vehicle_is_passing(vehicle) && vehicle->pass.stage != PASS_BACK;
    bool is_as_viewed =
        keeps_place ? passing_overtaker(decision->traffic, other) != vehicle : !shift_is_under_way(&vehicle->shift);
    bool is_at_entrance = view->is_later && vehicle->odometer + gap < view->base + LEAST_GAP;
    if (view->is_later || is_as_viewed)
        return band_gap(is_at_entrance ? view->entering : view->band, theirs);
    double station = vehicle->odometer + vehicle->traveller.body.front + gap;
    Band band = body_band(vehicle->traveller.body,
                          shift_offsets_beside(&vehicle->shift, station, leg_end(vehicle->legs.items)), own->bend);
    if (view->track == own)
        return band_gap(band, theirs);
    bool is_in_own_lane = band_covers(band_around(0, own->width), band, 0);
    return greater(band_gap(band_on_other(band, own, view->track), theirs),
                   is_in_own_lane && !ahead->is_guest ? LEAST_SIDE_GAP : -INFINITY);
}

/* True when it need look no further. */
static bool follow_queue(Decision *decision, View *view, int slot, Band own_band) {
    const Vehicle *vehicle = decision->vehicle;
    const HolderArray *holders = &track_state(decision->traffic, view->track)->holders;
    double sight = sight_of(vehicle);
    while (slot-- > 0) {
        const Holder *ahead = &holders->items[slot];
        const Vehicle *leader = vehicle_of(decision->traffic, ahead->vehicle);
        if (leader == vehicle)
            continue;
        double gap = bumper_gap(vehicle, leader, leader->odometer - ahead->base + view->base - vehicle->odometer);
        double side_gap = side_gap_to(decision, view, ahead, gap);
        if (side_gap < LEAST_SIDE_GAP) {
            follow(decision, view, ahead, gap);
            if (hides_the_rest(leader, ahead, own_band))
                return true;
        } else if (vehicle->pass.stage == PASS_GIVEN_UP && passing_overtaker(decision->traffic, leader) == vehicle) {
            hang_back(decision, leader, gap, AMBER_BRAKING);
        } else {
            keep_beside(decision, leader, side_gap, gap);
        }
        if (gap > 2 * sight)
            return true;
    }
    return false;
}

/* Whether it would stay behind that holder even at twice its speed. */
static bool is_out_of_reach(const Traffic *traffic, const Vehicle *vehicle, const Holder *ahead, double base) {
    return holder_distance(traffic, ahead) - (vehicle->odometer - base) > 2 * STEP_SECONDS * vehicle->speed + LEAST_GAP;
}

static double follow_on_legs(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    double horizon = vehicle->odometer + sight_of(vehicle);
    View view = {.slowest = INFINITY};
    for (int i = 0; i < vehicle->legs.count && vehicle->legs.items[i].base < horizon; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(decision->traffic, leg->track)->holders;
        view = (View){leg->track, leg->base, leg->band, vehicle_entering_band(vehicle, i), i > 0, view.slowest};
        int slot =
            i == 0 ? holders_own_slot(decision->traffic, vehicle) : holders_slot_at(decision->traffic, holders, 0);
        if (i == 0)
            vehicle->keeps_slot =
                slot <= 0 || is_out_of_reach(decision->traffic, vehicle, &holders->items[slot - 1], leg->base);
        if (slot > 0 && follow_queue(decision, &view, slot, leg->band))
            break;
    }
    return view.slowest;
}

/* A goal at the very end of a lane lies under the tails of those who have just left it. */
static void follow_beyond_goal(Decision *decision) {
    const Leg *last = &array_last(&decision->vehicle->legs);
    array_each(turn, &last->track->next) {
        View view = {*turn, leg_end(last), last->band, last->band, false, INFINITY};
        follow_queue(decision, &view,
                     holders_slot_at(decision->traffic, &track_state(decision->traffic, *turn)->holders, 0),
                     last->band);
        view = (View){turn_exit(*turn), view.base + (*turn)->path.length, last->band, last->band, false, view.slowest};
        if ((*turn)->path.length < decision->vehicle->traveller.body.front + LONGEST_TAIL)
            follow_queue(decision, &view,
                         holders_slot_at(decision->traffic, &track_state(decision->traffic, view.track)->holders, 0),
                         last->band);
    }
}

bool decision_follow(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    bool has_leader = isfinite(follow_on_legs(decision));
    double beyond_goal = leg_end(&array_last(&vehicle->legs)) - vehicle->reach;
    if (vehicle->ending && beyond_goal < vehicle->traveller.body.front + LONGEST_TAIL &&
        !shift_is_under_way(&vehicle->shift))
        follow_beyond_goal(decision);
    array_each(visit, &vehicle->visits) {
        const HolderArray *holders = &track_state(decision->traffic, visit->track)->holders;
        int slot = isinf(visit->until) ? holders_find(holders, vehicle->entity, AS_GUEST) : -1;
        if (slot <= 0)
            continue;
        const Holder *guest = &holders->items[slot];
        vehicle->keeps_slot &= is_out_of_reach(decision->traffic, vehicle, guest - 1, guest->base);
        follow_queue(decision, &(View){visit->track, guest->base, guest->band, .slowest = INFINITY}, slot, guest->band);
    }
    return has_leader;
}

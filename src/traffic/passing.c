#include "traffic/passing.h"

#include "traffic/agenda.h"
#include "traffic/holds.h"
#include "traffic/ledger.h"
#include "traffic/motion.h"
#include "traffic/moves.h"
#include "traffic/oncoming.h"
#include "traffic/outlook.h"
#include "traffic/visits.h"

#define GIVING_UP_BRAKING 6.5 /* m/s2 */
#define STUCK_TIME 3.0        /* s of standing after which a pass is given up */
#define RETURN_MOVE 3.0       /* m/s2 sideways */

enum { MOST_ROWS = 6 };

static void withdraw(Traffic *traffic, Vehicle *vehicle) {
    vehicle->pass = (Pass){.waited = vehicle->pass.waited};
    outlook_note_move(vehicle);
    if (vehicle->visits.count > 0)
        visits_follow(traffic, vehicle);
}

static void mark_overtaken(Traffic *traffic, const Vehicle *vehicle, const PassPlan *plan) {
    const HolderArray *holders = &track_state(traffic, vehicle_track(vehicle))->holders;
    for (int slot = plan->slot; slot < vehicle->slot; slot++) {
        Vehicle *other = vehicle_of(traffic, holders->items[slot].vehicle);
        outlook_forget(other);
        if (band_gap(holders->items[slot].band, band_around(plan->out.to, vehicle->traveller.body.width)) >=
            LEAST_SIDE_GAP)
            other->overtaking = (Overtaking){vehicle->entity, plan->pass.back.end,
                                             vehicle_is_at_stop(other) ? 0 : other->desired_speed};
    }
}

static void begin(Traffic *traffic, Vehicle *vehicle, const PassPlan *plan) {
    mark_overtaken(traffic, vehicle, plan);
    vehicle->shift = plan->out;
    vehicle->pass = plan->pass;
    vehicle->pass.stage = PASS_OUT;
    vehicle->in_group = plan->offer.in_group;
    vehicle->clear = plan->pass.back.end;
    visits_follow(traffic, vehicle);
    visits_begin(traffic, vehicle, plan->pass.band, true);
    visits_begin(traffic, vehicle, plan->pass.band, false);
}

/* Those who are oncoming and can do so now stop short of it. */
static void insist(Traffic *traffic, Vehicle *vehicle, const PassPlan *plan) {
    double waited = vehicle->pass.waited;
    vehicle->pass = plan->pass;
    vehicle->pass.stage = PASS_WANTED;
    vehicle->pass.waited = waited;
    visits_begin(traffic, vehicle, plan->pass.band, true);
}

static int group_ahead(const Traffic *traffic, const Vehicle *vehicle) {
    const HolderArray *holders = &track_state(traffic, vehicle_track(vehicle))->holders;
    const Vehicle *ahead = vehicle->slot > 0 ? vehicle_of(traffic, holders->items[vehicle->slot - 1].vehicle) : NULL;
    bool is_there = ahead && vehicle_is_passing(ahead) && entity_is_none(ahead->pass.overtaken) &&
                    vehicle_track(ahead) == vehicle_track(vehicle);
    return is_there ? ahead->in_group + 1 : 0;
}

/* What is against the plan on its own side of the road. */
static Wait review_own_side(Traffic *traffic, const Vehicle *vehicle, const PassPlan *plan) {
    const Leg *leg = &vehicle->legs.items[0];
    double end = plan->pass.back.end;
    if (end > lesser(lesser(vehicle->reach, vehicle->change_deadline), vehicle->stop_line))
        return (Wait){.reason = WAIT_OBSTACLE};
    Tail tail = ledger_tail_ahead(traffic, leg->track, plan->slot, plan->pass.band);
    if (leg->base + tail_room(tail, vehicle) < end)
        return (Wait){WAIT_ROOM, tail.last};
    Hold hold = holds_by_passers(traffic, vehicle, leg, plan->pass.band);
    if (hold.is_firm && hold.line < end)
        return hold.wait;
    return move_barred_on(traffic, vehicle, plan->pass.band, end) ? (Wait){.reason = WAIT_LANE_CHANGE} : (Wait){0};
}

typedef struct {
    bool is_wanted;
    Wait wait;
} Verdict;

static Verdict review(Traffic *traffic, const Vehicle *vehicle, PassPlan *plan) {
    Wait wait = review_own_side(traffic, vehicle, plan);
    if (wait.reason != WAIT_NONE && wait.reason != WAIT_ONCOMING)
        return (Verdict){false, wait};
    plan->offer.waited = vehicle->pass.waited;
    plan->offer.in_group = entity_is_none(plan->pass.overtaken) ? group_ahead(traffic, vehicle) : 0;
    Wait oncoming = oncoming_review(traffic, vehicle, &plan->pass, &plan->offer);
    return (Verdict){oncoming.reason != WAIT_OBSTACLE &&
                         traffic->rules.judge_pass(traffic->rules.context, vehicle, &plan->offer),
                     oncoming.reason != WAIT_NONE ? oncoming : wait};
}

static void wait_for_chance(Traffic *traffic, Vehicle *vehicle, const PassPlan *plan, Verdict verdict) {
    if (!plan->offer.is_obstacle)
        return;
    outlook_forget(vehicle);
    /* Oncoming traffic has not begun its turn while the last group is still going through. */
    vehicle->pass.waited +=
        verdict.wait.reason == WAIT_ROOM || plan->offer.in_group > 0 ? 0 : THINKING_STEPS * STEP_SECONDS;
    if (verdict.is_wanted)
        insist(traffic, vehicle, plan);
    Track *lane = verdict.wait.reason == WAIT_LANE_CHANGE
                      ? move_barred_on(traffic, vehicle, plan->pass.band, plan->pass.back.end)
                      : NULL;
    if (lane)
        move_ask_to_be_let_in(traffic, vehicle, lane, band_on_other(plan->pass.band, vehicle_track(vehicle), lane),
                              vehicle->hold);
    /* A goal among the obstacles is reached as nearly as it can be. */
    if (vehicle->ending && plan->pass.back.end > vehicle->reach && vehicle->hold < vehicle->reach)
        vehicle->reach = greater(vehicle->odometer, vehicle->hold - STOP_PLAY);
}

/* It stays out past further rows as long as that troubles nobody. */
static void pass_obstacles(Traffic *traffic, Vehicle *vehicle) {
    PassPlan plan;
    PassPlan best = {.slot = -1};
    for (int rows = 1; rows <= MOST_ROWS && pass_plan_obstacles(traffic, vehicle, rows, &plan); rows++) {
        Verdict verdict = review(traffic, vehicle, &plan);
        bool is_free = verdict.is_wanted && verdict.wait.reason == WAIT_NONE;
        if (is_free && (best.slot < 0 || plan.offer.oncoming_seconds > plan.offer.seconds))
            best = plan;
        else if (best.slot < 0 && (rows == 1 || verdict.wait.reason != WAIT_ROOM))
            wait_for_chance(traffic, vehicle, &plan, verdict);
        if (!is_free && verdict.wait.reason != WAIT_ROOM)
            break;
    }
    if (best.slot >= 0)
        begin(traffic, vehicle, &best);
}

static void think_of_passing(Traffic *traffic, Vehicle *vehicle) {
    const Vehicle *leader = traffic_vehicle(traffic, vehicle->ahead);
    bool has_slow_leader = is_worth_passing(vehicle, leader);
    bool is_blocked = isfinite(vehicle->hold) && track_extras(traffic, vehicle_track(vehicle))->blockages.count > 0;
    if (vehicle->pass.stage == PASS_WANTED)
        withdraw(traffic, vehicle);
    if (!has_slow_leader && !is_blocked) {
        if (vehicle->pass.waited > 0)
            outlook_forget(vehicle);
        vehicle->pass.waited = 0;
        return;
    }
    if (!move_is_allowed(vehicle) || vehicle_is_unsettled(vehicle) || passing_overtaker(traffic, vehicle))
        return;
    holders_own_slot(traffic, vehicle);
    PassPlan plan;
    if (!has_slow_leader || !pass_plan_overtaking(traffic, vehicle, &plan)) {
        if (is_blocked)
            pass_obstacles(traffic, vehicle);
        return;
    }
    Verdict verdict = review(traffic, vehicle, &plan);
    if (verdict.is_wanted && verdict.wait.reason == WAIT_NONE)
        begin(traffic, vehicle, &plan);
    else
        wait_for_chance(traffic, vehicle, &plan, verdict);
}

/* Whether each that it set out to overtake is now well behind it or, when it has given up, safely ahead. */
static bool is_clear_to_return(const Traffic *traffic, const Vehicle *vehicle) {
    array_each(holder, &track_state(traffic, vehicle_track(vehicle))->holders) {
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        if (passing_overtaker(traffic, other) != vehicle)
            continue;
        double ahead = holder_distance(traffic, holder) - vehicle_distance(vehicle);
        double gap = ahead > 0 ? bumper_gap(vehicle, other, ahead) : bumper_gap(other, vehicle, -ahead);
        bool is_clear = ahead > 0 ? vehicle->pass.stage == PASS_GIVEN_UP &&
                                        motion_is_safe(vehicle->speed, gap - LEAST_GAP, other->speed)
                                  : gap > pass_return_gap(other) && motion_is_safe(other->speed, gap, vehicle->speed);
        if (!is_clear)
            return false;
    }
    return true;
}

static void pull_in(Traffic *traffic, Vehicle *vehicle) {
    Shift *back = &vehicle->pass.back;
    if (!entity_is_none(vehicle->pass.overtaken)) {
        double width = back->to - back->from;
        double length =
            greater(shift_shortest(&vehicle->traveller, width), vehicle->speed * shift_seconds(width, RETURN_MOVE));
        *back = shift_make(&vehicle->traveller, back->from, back->to, vehicle->odometer,
                           lesser(length, back->length + greater(back->start - vehicle->odometer, 0)));
    }
    vehicle->shift = *back;
    vehicle->clear = lesser(back->end, vehicle->reach);
    vehicle->pass.stage = PASS_BACK;
    visits_follow(traffic, vehicle);
}

/* It gives up when it can no longer be past in time, or when its driver thinks better of it while still behind. */
static bool must_give_up(const Traffic *traffic, const Vehicle *vehicle, const Vehicle *foremost) {
    double ahead = vehicle_distance(foremost) - vehicle_distance(vehicle);
    Effort effort = pass_effort(vehicle, foremost, ahead);
    double room = vehicle->pass.back.start - vehicle->odometer;
    if (vehicle->standing > STUCK_TIME && (room < LEAST_GAP || bumper_gap(vehicle, foremost, ahead) > 0))
        return true;
    if (foremost->overtaking.speed == 0)
        return false;
    if (effort.distance + (ahead > 0 ? stopping_distance(effort.speed, GIVING_UP_BRAKING) / 2 : 0) > room)
        return true;
    PassOffer offer = {.has_begun = true,
                       .lead_speed = foremost->speed,
                       .speed = effort.speed,
                       .seconds = effort.seconds,
                       .distance = effort.distance,
                       .radius = OPEN_ROAD};
    Pass nearest = vehicle->pass;
    nearest.back = shift_make(&vehicle->traveller, nearest.back.from, nearest.back.to,
                              vehicle->odometer + effort.distance, nearest.back.length);
    oncoming_review(traffic, vehicle, &nearest, &offer);
    return ahead > 0 && !traffic->rules.judge_pass(traffic->rules.context, vehicle, &offer);
}

static void carry_on(Traffic *traffic, Vehicle *vehicle) {
    Pass *pass = &vehicle->pass;
    bool is_shifting = shift_is_under_way(&vehicle->shift);
    if (pass->stage == PASS_BACK) {
        if (!is_shifting) {
            pass->waited = 0;
            withdraw(traffic, vehicle);
        }
        return;
    }
    const Vehicle *foremost = traffic_vehicle(traffic, pass->overtaken);
    if (!is_shifting && is_clear_to_return(traffic, vehicle))
        pull_in(traffic, vehicle);
    else if (pass->stage == PASS_OUT && foremost && is_due(traffic, vehicle, THINKING_STEPS) &&
             must_give_up(traffic, vehicle, foremost))
        pass->stage = PASS_GIVEN_UP;
}

static void attend(Traffic *traffic, Vehicle *vehicle) {
    if (vehicle_is_passing(vehicle))
        carry_on(traffic, vehicle);
    else if (is_due(traffic, vehicle, THINKING_STEPS) && !vehicle->excursion.is_on)
        think_of_passing(traffic, vehicle);
}

void passing_decide(void *context) {
    agenda_attend(context, agenda_vehicles(context, CHORE_PASS), FETCH_SHIFT, attend);
}

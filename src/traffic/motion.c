#include "traffic/motion.h"

#include "traffic/decision.h"
#include "traffic/passing.h"

#define ZONE_ROUGHNESS 1.0 /* m by which a zone overstates how near two bodies come */
#define EASING_OFF 0.5     /* m/s2 */
#define ROLLING 0.5        /* m/s */
#define ALONGSIDE 8.0      /* m ahead of its place behind another from which a driver still drops back */
#define CROSSING_SPARE 0.4 /* s */
#define LINE_PLAY 0.5      /* m that it may roll past the line of a closed turn */
#define SHARPEST_SHIFT 6.0 /* m/s2 sideways, at the start of a move */

void pending_answer(const Traffic *traffic, Pending *pending) {
    wishes_answer(traffic, &pending->wishes);
    for (int i = 0; i < pending->wishes.count; i++)
        decision_heed(pending->uses[i].decision, greater(pending->wishes.accelerations[i], pending->uses[i].least),
                      pending->uses[i].wait);
    pending->wishes.count = 0;
}

bool motion_is_safe(double speed, double gap, double lead_speed) {
    double spare = gap - LEAST_GAP;
    return spare > 0 && speed * STEP_SECONDS + stopping_distance(speed, SAFE_BRAKING) <
                            spare + stopping_distance(lead_speed, HARDEST_BRAKING);
}

static double wish_at_line(const Traffic *traffic, const Vehicle *vehicle, double line) {
    return greater(motion_wish(traffic, vehicle, gap_to_line(vehicle, line), 0), hardest_for_line(vehicle, line));
}

void decision_stop_at(Decision *decision, double line, Wait wait) {
    decision_ask(decision, gap_to_line(decision->vehicle, line), 0, hardest_for_line(decision->vehicle, line), wait);
}

static bool will_be_gone(const Vehicle *vehicle, const Order *order, const Vehicle *first) {
    return (order->first_to - first->odometer) * vehicle->speed + CROSSING_SPARE * vehicle->speed * first->speed <
           (order->from - vehicle->odometer) * first->speed;
}

/* Until the first is ahead of it, only the zone's start is safe. From then on it may follow the first instead. */
static double order_limit(const Vehicle *vehicle, const Order *order, const Vehicle *first) {
    double behind_first = first->odometer - order->lead;
    if (behind_first < vehicle->odometer)
        return order->from;
    return greater(order->from, behind_first + stopping_distance(first->speed, HARDEST_BRAKING));
}

/* Before a merge it drops back behind the first while both roll. If it drove up to the zone and stopped there, two
 * queues would merge at two thirds of a lane's capacity. */
static bool falls_in(const Order *order, const Vehicle *first, double gap) {
    bool merges = order->from + order->lead < order->first_to - ZONE_ROUGHNESS;
    return merges && first->speed > ROLLING && gap > -ALONGSIDE;
}

static void obey_order(Decision *decision, const Order *order) {
    const Vehicle *vehicle = decision->vehicle;
    const Vehicle *first = traffic_vehicle(decision->traffic, order->first);
    if (!first)
        return;
    decision->stop_by = lesser(decision->stop_by, order_limit(vehicle, order, first));
    /* The first may stand in the zone for a long while, and those behind must not count on the room beyond it. */
    if (order->from > vehicle->clear && order->first_to > first->clear && first->speed < ROLLING)
        decision->vehicle->hold = lesser(vehicle->hold, order->from);
    if (will_be_gone(vehicle, order, first))
        return;
    double gap = first->odometer - order->lead - vehicle->odometer;
    double wish = gap > 0 ? motion_wish(decision->traffic, vehicle, gap + ZONE_ROUGHNESS, first->speed) : -INFINITY;
    if (wish >= decision->wish)
        return;
    if (vehicle->odometer < order->from)
        wish = greater(wish, lesser(wish_at_line(decision->traffic, vehicle, order->from),
                                    falls_in(order, first, gap) ? -EASING_OFF : INFINITY));
    decision_heed(decision, wish, (Wait){WAIT_CROSSING, first->entity});
}

/* A switched turn at the start of a claim is obeyed by the claim. Any further on is obeyed here. */
static void obey_later_lines(Decision *decision) {
    double line = vehicle_closed_line(decision->vehicle);
    if (isinf(line))
        return;
    decision_stop_at(decision, line, (Wait){.reason = WAIT_CLOSED});
    decision->stop_by = lesser(
        decision->stop_by, greater(line + LINE_PLAY, decision->vehicle->odometer +
                                                         stopping_distance(decision->vehicle->speed, AMBER_BRAKING)));
}

static void obey_lines(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    if (!vehicle->ending)
        decision->stop_by = lesser(decision->stop_by, vehicle->reach);
    if (vehicle->refusal.reason != WAIT_NONE)
        decision_stop_at(decision, vehicle->reach, vehicle->refusal);
    else if (!vehicle->ending && vehicle->outlook.faces_closed_turn)
        decision_stop_at(decision, vehicle->reach, (Wait){.reason = WAIT_CLOSED});
    if (isfinite(vehicle->change_deadline))
        decision_stop_at(decision, vehicle->change_deadline, (Wait){.reason = WAIT_LANE_CHANGE});
    if (isfinite(vehicle->change_deadline) && vehicle_is_unsettled(vehicle) && !shift_is_under_way(&vehicle->shift))
        decision->stop_by = lesser(decision->stop_by, vehicle->change_deadline + LINE_PLAY);
    const Courtesy *courtesy = &vehicle->courtesy;
    if (is_courteous(decision->traffic, vehicle)) {
        decision_stop_at(decision, courtesy->line, (Wait){WAIT_COURTESY, courtesy->favoured});
        if (vehicle_can_stop(vehicle, courtesy->line, SAFE_BRAKING))
            decision->stop_by = lesser(decision->stop_by, courtesy->line);
    }
    if (vehicle->outlook.holds_closed_turn)
        obey_later_lines(decision);
}

/* The metres that its axle travels, at least, up to an odometer reading. */
static double room_until(const Vehicle *vehicle, double limit) {
    return (limit - vehicle->odometer) * lesser(vehicle_stretch(vehicle, vehicle->odometer), 1);
}

static void slow_for_shift(Decision *decision, const Shift *shift) {
    if (shift_is_under_way(shift) && decision->vehicle->odometer < shift->start + shift->length * PULLED_OUT)
        decision_slow_to(decision, shift->length / shift_seconds(shift->to - shift->from, SHARPEST_SHIFT),
                         shift->start - decision->vehicle->odometer);
}

static void mind_passing(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    const Pass *pass = &vehicle->pass;
    slow_for_shift(decision, &vehicle->shift);
    const Vehicle *passer = passing_overtaker(decision->traffic, vehicle);
    if (passer && passer->pass.stage == PASS_OUT && vehicle->overtaking.speed == 0)
        decision_heed(decision, -vehicle->manner.braking, (Wait){WAIT_COURTESY, passer->entity});
    if (pass->stage != PASS_OUT && pass->stage != PASS_GIVEN_UP)
        return;
    if (entity_is_none(pass->overtaken))
        slow_for_shift(decision, &pass->back);
    else
        decision->stop_by = lesser(decision->stop_by, pass->back.start);
    if (pass->stage == PASS_GIVEN_UP)
        decision_stop_at(decision, pass->back.start, (Wait){WAIT_LEADER, pass->overtaken});
}

/* False if there is more to mind than the leader that its outlook has, if any. */
static bool follow_kept_leader(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    const Outlook *outlook = &vehicle->outlook;
    if (outlook->lead == LEAD_TANGLED || vehicle->ending)
        return false;
    vehicle->keeps_slot = true;
    if (!sees_kept_leader(vehicle)) {
        decision_ask(decision, OPEN_ROAD, vehicle->speed, -INFINITY, (Wait){0});
        return true;
    }
    const Vehicle *leader = vehicle_of(decision->traffic, outlook->leader);
    double gap = leader->odometer - vehicle->odometer + outlook->lead_in;
    if (gap < LEAST_GAP / 2 || leader->stop_line < INFINITY)
        return false;
    decision->stop_by = limit_behind(vehicle, leader, gap);
    decision_ask(decision, gap, leader->speed, -INFINITY, (Wait){WAIT_LEADER, leader->entity});
    vehicle->ahead = outlook->lead == LEAD_ON_OWN_TRACK ? leader->entity : (Entity){0};
    return true;
}

static void look_around(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    vehicle->ahead = (Entity){0};
    vehicle->hold = INFINITY;
    if (!follow_kept_leader(decision) && !decision_follow(decision))
        decision_ask(decision, OPEN_ROAD, vehicle->speed, -INFINITY, (Wait){0});
    if (vehicle->outlook.is_hindered || vehicle->stop_line < INFINITY)
        decision_mind_hindrances(decision);
    obey_lines(decision);
    if (!vehicle->outlook.is_plain)
        mind_passing(decision);
}

static void conclude(Decision *decision) {
    Vehicle *vehicle = decision->vehicle;
    array_each(order, &vehicle->orders)
        obey_order(decision, order);
    vehicle->wait = is_held_back(vehicle, decision->wish) ? decision->wait : (Wait){0};
    double room =
        vehicle->outlook.is_plain ? decision->stop_by - vehicle->odometer : room_until(vehicle, decision->stop_by);
    settle_acceleration(vehicle, decision->wish, decision->top_speed, room);
}

void decisions_make(const Traffic *traffic, Vehicle *const *vehicles, int count) {
    Decision decisions[MOST_DECISIONS];
    Pending pending;
    pending.wishes.count = 0;
    for (int i = 0; i < count; i++) {
        decisions[i] =
            (Decision){traffic, vehicles[i], &pending, .wish = INFINITY, .stop_by = INFINITY, .top_speed = INFINITY};
        look_around(&decisions[i]);
    }
    pending_answer(traffic, &pending);
    for (int i = 0; i < count; i++)
        conclude(&decisions[i]);
}

void motion_hold_short(const Traffic *traffic, Vehicle *vehicle, double line, double limit, Wait wait) {
    double wish = wish_at_line(traffic, vehicle, line);
    wish = greater(lesser(wish, safe_acceleration(vehicle->speed, room_until(vehicle, limit))), -HARDEST_BRAKING);
    if (wish >= vehicle->acceleration)
        return;
    vehicle->acceleration = wish;
    bool is_held_anyway = vehicle->wait.reason != WAIT_NONE && vehicle->speed < STANDING_SPEED;
    if (wish < HELD_BACK * vehicle->manner.acceleration && !is_held_anyway)
        vehicle->wait = wait;
}

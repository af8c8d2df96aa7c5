#include "traffic/pass_plan.h"

#include "map/ground.h"
#include "traffic/holders.h"
#include "traffic/holds.h"
#include "traffic/motion.h"
#include "traffic/moves.h"
#include "traffic/passing.h"

#define WORTH_PASSING 1.5     /* m/s */
#define CLOSING_TIME 2.5      /* s behind the other from which it thinks of passing */
#define CLOSING_DISTANCE 22.0 /* m likewise */
#define EFFORT_STEP 0.25      /* s */
#define LONGEST_EFFORT 25.0   /* s */
#define KEEN 0.9              /* share of its acceleration that it counts on */
#define RETURN_HEADWAY 0.7    /* s */
#define RETURN_GAP 2.0        /* m */
#define BRISK_MOVE 4.0        /* m/s2 sideways */
#define LAST_BRAKING 6.0      /* m/s2 with which it could still stop before its way back */
#define SPARE_SHARE 0.15
#define SPARE_GAP 0.03           /* m */
#define OVERHANG 0.3             /* m beyond the carriageway */
#define TIGHTEST_PASS (1 / 12.0) /* 1/m */

bool pass_plan_finish(const Traffic *traffic, const Vehicle *vehicle, PassPlan *plan) {
    const Leg *leg = &vehicle->legs.items[0];
    Body body = vehicle->traveller.body;
    Pass *pass = &plan->pass;
    double distance = vehicle_distance(vehicle);
    double bend[2];
    path_bends(&leg->track->path, distance, pass->back.end - leg->base, bend);
    Band offsets = band_hull(shift_offsets(&plan->out, vehicle->odometer, INFINITY),
                             shift_offsets(&pass->back, vehicle->odometer, INFINITY));
    pass->band = body_band(body, offsets, leg->track->bend);
    Band beside = band_around(plan->out.to, body.width);
    if (greater(bend[LEFT], bend[RIGHT]) > TIGHTEST_PASS ||
        !band_covers(ground_beside(traffic->map, leg->track, distance), beside, OVERHANG / 2))
        return false;
    array_each(blockage, &track_extras(traffic, leg->track)->blockages) {
        double from = leg->base + blockage->from;
        const Shift *shift = from > pass->back.start ? &pass->back : &plan->out;
        bool is_on_the_way = leg->base + blockage->to > vehicle->odometer && from < pass->back.end + body.front;
        bool may_be_back = !entity_is_none(pass->overtaken) || leg->base + blockage->to > pass->back.start;
        if (is_on_the_way && (blockage_side_gap(vehicle, shift, leg->base, blockage) < LEAST_SIDE_GAP ||
                              (may_be_back && bands_clash(blockage->band, home_band(vehicle, leg)))))
            return false;
    }
    plan->offer.radius = 1 / greater(greater(bend[LEFT], bend[RIGHT]), 1 / OPEN_ROAD);
    plan->offer.crosses_solid_line = ground_has_solid_line(traffic->map, leg->track, beside);
    return true;
}

double pass_return_gap(const Vehicle *other) {
    return RETURN_GAP + RETURN_HEADWAY * other->speed;
}

static double cruising_speed_of(const Vehicle *other) {
    return vehicle_is_at_stop(other) || (other->overtaking.speed == 0 && other->speed == 0)
               ? 0
               : greater(other->speed, other->desired_speed);
}

Effort pass_effort(const Vehicle *vehicle, const Vehicle *other, double ahead) {
    double lead_speed = cruising_speed_of(other);
    double needed =
        ahead + other->traveller.body.front + vehicle_tail(vehicle) + RETURN_GAP + RETURN_HEADWAY * lead_speed;
    Effort effort = {.speed = vehicle->speed};
    while (effort.distance - lead_speed * effort.seconds < needed) {
        if (effort.seconds > LONGEST_EFFORT)
            return (Effort){INFINITY, INFINITY, effort.speed};
        effort.speed += EFFORT_STEP * KEEN * vehicle->manner.acceleration *
                        (1 - square(square(effort.speed / vehicle->desired_speed)));
        effort.distance += EFFORT_STEP * effort.speed;
        effort.seconds += EFFORT_STEP;
    }
    return effort;
}

static bool can_be_overtaken(const Traffic *traffic, const Vehicle *vehicle, const Holder *holder) {
    const Vehicle *other = vehicle_of(traffic, holder->vehicle);
    bool is_slow = vehicle_is_at_stop(other) || (other->speed > other->desired_speed / 2 &&
                                                 other->desired_speed < vehicle->desired_speed - WORTH_PASSING);
    return is_slow && !holder->is_guest && other->held == 1 && other->odometer >= other->clear &&
           other->orders.count == 0 && !vehicle_is_unsettled(other) && !passing_overtaker(traffic, other) &&
           !(vehicle->manner.weaves && other->manner.weaves);
}

/* Sets the plan's slot and foremost, and returns how far to that side they all need it to keep; NaN if it cannot pass.
 */
static double gather_overtaken(const Traffic *traffic, Vehicle *vehicle, double side, PassPlan *plan) {
    const Leg *leg = &vehicle->legs.items[0];
    const HolderArray *holders = &track_state(traffic, leg->track)->holders;
    double edge = -INFINITY;
    double needed_until = INFINITY;
    for (int slot = holders_own_slot(traffic, vehicle) - 1; slot >= 0; slot--) {
        const Holder *holder = &holders->items[slot];
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        bool is_on_near_side = side * (holder->band.low - leg->band.low) < 0;
        if (is_on_near_side && band_gap(holder->band, leg->band) >= passing_gap(vehicle, other) && isinf(edge))
            continue;
        if (holder_distance(traffic, holder) - vehicle_tail(other) > needed_until)
            break;
        if (!can_be_overtaken(traffic, vehicle, holder))
            return NAN;
        double gap = greater(passing_gap(vehicle, other), vehicle->manner.side_gap) + SPARE_GAP;
        edge = greater(edge, (side > 0 ? holder->band.high : -holder->band.low) + gap);
        needed_until = holder_distance(traffic, holder) + other->traveller.body.front + 2 * pass_return_gap(other) +
                       vehicle->traveller.body.front + vehicle_tail(vehicle) +
                       stopping_distance(vehicle->desired_speed - other->speed, AMBER_BRAKING);
        plan->slot = slot;
        plan->pass.overtaken = other->entity;
    }
    return isinf(edge) ? NAN : edge;
}

bool pass_plan_overtaking(const Traffic *traffic, Vehicle *vehicle, PassPlan *plan) {
    const Leg *leg = &vehicle->legs.items[0];
    const Vehicle *leader = traffic_vehicle(traffic, vehicle->ahead);
    if (!leader || vehicle_track(leader) != leg->track)
        return false;
    double gap = bumper_gap(vehicle, leader, vehicle_distance(leader) - vehicle_distance(vehicle));
    double side = traffic->map->left_hand ? -1 : 1;
    const Track *beside = leg->track->beside[side > 0 ? LEFT : RIGHT];
    if (vehicle->manner.weaves && leader->speed > 0 && beside && track_admits(beside, &vehicle->traveller))
        return false;
    *plan = (PassPlan){.slot = 0};
    double edge = gap < CLOSING_DISTANCE + CLOSING_TIME * (vehicle->speed - leader->speed)
                      ? gather_overtaken(traffic, vehicle, side, plan)
                      : NAN;
    if (isnan(edge))
        return false;
    Band own = body_band(vehicle->traveller.body, (Band){0, 0}, leg->track->bend);
    double offset = side * edge - (side > 0 ? own.low : own.high);
    double width = offset - vehicle->shift.to;
    double length =
        greater(shift_shortest(&vehicle->traveller, width), vehicle->speed * shift_seconds(width, BRISK_MOVE));
    double room = gap + vehicle->traveller.body.front - shift_lag(&vehicle->traveller);
    double easy = lesser(greater(vehicle->speed, vehicle->desired_speed / 2) * shift_seconds(width, EASY_MOVE),
                         leader->speed > 0 ? INFINITY : room / PULLED_OUT);
    plan->out = shift_make(&vehicle->traveller, vehicle->shift.to, offset, vehicle->odometer, greater(length, easy));
    if (leader->speed == 0 && length * PULLED_OUT > room)
        return false;
    const Vehicle *foremost = vehicle_of(traffic, plan->pass.overtaken);
    Effort effort = pass_effort(vehicle, foremost, vehicle_distance(foremost) - vehicle_distance(vehicle));
    double delay = greater(plan->out.length * PULLED_OUT - room, 0) / greater(vehicle->speed, 1) / 2;
    double way = greater(effort.distance + delay * vehicle->speed, plan->out.end - vehicle->odometer);
    double back = greater(shift_shortest(&vehicle->traveller, width), effort.speed * shift_seconds(width, BRISK_MOVE));
    if (isinf(effort.seconds) || side * width <= 0)
        return false;
    double latest = vehicle->odometer + (1 + SPARE_SHARE) * way + stopping_distance(effort.speed, LAST_BRAKING);
    plan->pass.back = shift_make(&vehicle->traveller, offset, vehicle->shift.to, latest, back);
    plan->offer = (PassOffer){.lead_speed = cruising_speed_of(foremost),
                              .speed = effort.speed,
                              .seconds = effort.seconds + delay + PULLED_OUT * back / effort.speed,
                              .distance = way + PULLED_OUT * back};
    return pass_plan_finish(traffic, vehicle, plan);
}

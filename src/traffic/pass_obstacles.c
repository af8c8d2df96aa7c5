/* Planning a way round obstacles. */
#include "traffic/holders.h"
#include "traffic/holds.h"
#include "traffic/motion.h"
#include "traffic/moves.h"
#include "traffic/pass_plan.h"

#include "map/ground.h"

#define NOTICE_TIME 2.0      /* s before it would have to brake */
#define NOTICE_DISTANCE 25.0 /* m */
#define PASSING_SPEED 8.0    /* m/s that it plans on beside them */
#define LONGEST_PASS 140.0   /* m over rows that it could pull in between */
#define STEP_SPARE 0.15      /* s between the end of one move and the start of the next */
#define GAP_SPARE 0.03       /* m */

/* Obstacles in its way, and the room beside them, as distances towards the side on which it passes. */
typedef struct {
    double side;
    double from, to; /* odometer readings */
    double edge;     /* of the furthest out */
    double bend[2];
    double next_line; /* where it must be back in to wait for the next; INFINITY when there is none */
} Row;

static double outer_edge(Band band, double side) {
    return side > 0 ? band.high : -band.low;
}

static double offset_beside(const Vehicle *vehicle, const Row *row, double gap) {
    return row->side *
           (row->edge + gap + outer_edge(body_band(vehicle->traveller.body, (Band){0, 0}, row->bend), -row->side));
}

static double way_back(const Vehicle *vehicle, const Row *row) {
    double length =
        shift_shortest(&vehicle->traveller, offset_beside(vehicle, row, vehicle->manner.side_gap) - vehicle->shift.to);
    return length + (vehicle->traveller.has_trailers ? shift_lag(&vehicle->traveller) : 0) + SHORTEST_PLACE;
}

/* False when there are not so many rows, or one of them might yet move. */
static bool gather(const Traffic *traffic, const Vehicle *vehicle, int rows, Row *row) {
    const Leg *leg = &vehicle->legs.items[0];
    array_each(blockage, &track_extras(traffic, leg->track)->blockages) {
        double from = leg->base + blockage->from;
        if (leg->base + blockage->to < vehicle->odometer ||
            blockage_side_gap(vehicle, &vehicle->shift, leg->base, blockage) >= LEAST_SIDE_GAP)
            continue;
        double line = blockage_line(vehicle, leg, blockage, from - vehicle->traveller.body.front);
        if ((isinf(row->from) || line > row->to + way_back(vehicle, row)) && rows-- == 0) {
            row->next_line = line;
            return true;
        }
        if (blockage->passable_from > traffic_time(traffic))
            return false;
        row->from = lesser(row->from, from);
        row->to = greater(row->to, leg->base + blockage->to);
        row->edge = greater(row->edge, outer_edge(blockage->band, row->side));
        row->bend[LEFT] = greater(row->bend[LEFT], blockage->bend[LEFT]);
        row->bend[RIGHT] = greater(row->bend[RIGHT], blockage->bend[RIGHT]);
    }
    return rows == 0;
}

/* How much room there is beside the row for it and its gaps, as far as the kerb or what stands on the other side. */
static double spare_width(const Traffic *traffic, const Vehicle *vehicle, const Row *row) {
    const Leg *leg = &vehicle->legs.items[0];
    double limit = outer_edge(ground_beside(traffic->map, leg->track, 0), row->side) + LEAST_SIDE_GAP;
    array_each(blockage, &track_extras(traffic, leg->track)->blockages) {
        bool is_level = leg->base + blockage->to > vehicle->odometer &&
                        leg->base + blockage->from < row->to + way_back(vehicle, row);
        if (is_level && -outer_edge(blockage->band, -row->side) > row->edge)
            limit = lesser(limit, -outer_edge(blockage->band, -row->side));
    }
    Band own = body_band(vehicle->traveller.body, (Band){0, 0}, row->bend);
    return limit - row->edge - (own.high - own.low);
}

static bool plan_beside(const Traffic *traffic, const Vehicle *vehicle, const Row *row, PassPlan *plan) {
    double gap = lesser(vehicle->manner.side_gap, spare_width(traffic, vehicle, row) / 3);
    double offset = offset_beside(vehicle, row, greater(gap, LEAST_SIDE_GAP + GAP_SPARE));
    double width = offset - vehicle->shift.to;
    double shortest = shift_shortest(&vehicle->traveller, width);
    double speed = lesser(vehicle->desired_speed, greater(vehicle->speed, PASSING_SPEED));
    double easy = greater(speed * shift_seconds(width, EASY_MOVE), shortest);
    double room = (row->from - vehicle->odometer - shift_lag(&vehicle->traveller)) / PULLED_OUT;
    double length = clamp(room, shortest, easy);
    *plan = (PassPlan){.slot = vehicle->slot};
    plan->out = shift_make(&vehicle->traveller, vehicle->shift.to, offset,
                           vehicle->odometer + greater(room - length, 0) / 2, length);
    double start = greater(row->to, plan->out.end + STEP_SPARE * vehicle->desired_speed);
    double lag = plan->out.end - plan->out.start - length;
    double last = lesser(row->next_line, vehicle->reach) - SHORTEST_PLACE / 2 - lag;
    plan->pass.back =
        shift_make(&vehicle->traveller, offset, vehicle->shift.to, start, clamp(last - start, shortest, easy));
    plan->offer = (PassOffer){.is_obstacle = true, .speed = speed, .distance = plan->pass.back.end - vehicle->odometer};
    plan->offer.seconds =
        plan->offer.distance / speed + (speed - lesser(vehicle->speed, speed)) / (2 * vehicle->manner.acceleration);
    bool is_too_fast =
        vehicle->speed * shift_seconds(width, 2 * EASY_MOVE) > length + plan->out.start - vehicle->odometer;
    return !is_too_fast && pass_plan_finish(traffic, vehicle, plan);
}

bool pass_plan_obstacles(const Traffic *traffic, const Vehicle *vehicle, int rows, PassPlan *plan) {
    double notice =
        stopping_distance(vehicle->speed, vehicle->manner.braking) + NOTICE_TIME * vehicle->speed + NOTICE_DISTANCE;
    bool found = false;
    for (int side = -1; side <= 1; side += 2) {
        Row row = {side, INFINITY, -INFINITY, -INFINITY, .next_line = INFINITY};
        PassPlan candidate;
        if (!gather(traffic, vehicle, rows, &row) ||
            row.from - vehicle->odometer > notice + vehicle->traveller.body.back + 2 * vehicle->traveller.body.front)
            return false;
        if ((rows > 1 && row.to - row.from > LONGEST_PASS) || !plan_beside(traffic, vehicle, &row, &candidate))
            continue;
        if (!found || fabs(candidate.out.to - vehicle->shift.to) < fabs(plan->out.to - vehicle->shift.to))
            *plan = candidate;
        found = true;
    }
    return found;
}

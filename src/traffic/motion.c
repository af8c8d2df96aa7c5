#include "traffic/motion.h"

#include "traffic/holders.h"
#include "traffic/itinerary.h"
#include "traffic/lane_change.h"
#include "traffic/obstacles.h"
#include "traffic/parts.h"
#include "traffic/survey.h"

#define GREATEST_ACCELERATION 6.0 /* m/s2 */
#define SMALLEST_GAP 0.05         /* m that a driver's script is ever told of */
#define SIGHT_TIME 7.0            /* s ahead that a driver looks for a leader */
#define SIGHT_DISTANCE 50.0       /* m, at least */
#define ZONE_ROUGHNESS 1.0        /* m by which a zone overstates how near two bodies come */
#define EASING_OFF 0.5            /* m/s2 */
#define ROLLING 0.5               /* m/s */
#define ALONGSIDE 8.0             /* m ahead of its place behind another from which a driver still drops back */
#define CROSSING_SPARE 0.4        /* s */
#define STOP_BRAKING_SHARE 1.15   /* of the braking needed to stop at a line, the most that a driver uses */
#define BEND_BRAKING_SHARE 0.8    /* of comfortable braking, for slowing before a bend */
#define LINE_PLAY 0.5             /* m that it may roll past the line of a closed turn */
#define CHANGE_SECONDS 2.4        /* the least that a lane change under way may take */
#define HELD_BACK 0.5             /* share of its acceleration below which a driver counts as held back */
#define WAIT_MEMORY 0.3           /* weight of each vehicle's wait in its lane's recent wait */

/* The plan for one step, narrowed by each thing in the way. */
typedef struct {
    const Traffic *traffic;
    Vehicle *vehicle;
    double wish;
    double stop_by; /* the odometer reading by which it must be able to stop */
    Wait wait;
} Decision;

double motion_wish(const Traffic *traffic, const Vehicle *vehicle, double gap, double lead_speed) {
    double wish = traffic->rules.accelerate(traffic->rules.context, vehicle, greater(gap, SMALLEST_GAP), lead_speed);
    if (!isnan(wish))
        return clamp(wish, -HARDEST_BRAKING, GREATEST_ACCELERATION);
    /* With no script to ask, it aims for a speed from which it could stop in comfort. */
    double room = greater(gap - vehicle->manner.standing_gap, 0);
    double speed = lesser(vehicle->desired_speed, lesser(sqrt(vehicle->manner.braking * room), room));
    return clamp(speed - vehicle->speed, -HARDEST_BRAKING, vehicle->manner.acceleration);
}

bool motion_is_safe(double speed, double gap, double lead_speed) {
    double spare = gap - LEAST_GAP;
    return spare > 0 && speed * STEP_SECONDS + stopping_distance(speed, SAFE_BRAKING) <
                            spare + stopping_distance(lead_speed, HARDEST_BRAKING);
}

static void heed(Decision *decision, double wish, Wait wait) {
    if (wish >= decision->wish)
        return;
    decision->wish = wish;
    decision->wait = wait;
}

static void follow(Decision *decision, const Holder *ahead, double base) {
    const Vehicle *vehicle = decision->vehicle;
    const Vehicle *leader = vehicle_of(decision->traffic, ahead->vehicle);
    double gap = bumper_gap(vehicle, leader, leader->odometer - ahead->base + base - vehicle->odometer);
    heed(decision, motion_wish(decision->traffic, vehicle, gap, leader->speed), (Wait){WAIT_LEADER, leader->entity});
    double limit = vehicle->odometer + gap - LEAST_GAP + stopping_distance(leader->speed, HARDEST_BRAKING);
    decision->stop_by = lesser(decision->stop_by, limit);
}

static int own_slot(const HolderArray *holders, Vehicle *vehicle) {
    const Holder *guess = vehicle->slot < holders->count ? &holders->items[vehicle->slot] : NULL;
    if (!guess || !entity_equal(guess->vehicle, vehicle->entity) || guess->base != vehicle->legs.items[0].base)
        vehicle->slot = holders_find(holders, vehicle->entity, vehicle->legs.items[0].base);
    return vehicle->slot;
}

static bool follow_leader(Decision *decision) {
    const Traffic *traffic = decision->traffic;
    Vehicle *vehicle = decision->vehicle;
    double horizon = vehicle->odometer + greater(SIGHT_TIME * vehicle->speed, SIGHT_DISTANCE);
    for (int i = 0; i < vehicle->legs.count && vehicle->legs.items[i].base < horizon; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        const HolderArray *holders = &track_state(traffic, leg->track)->holders;
        int slot = i == 0 ? own_slot(holders, vehicle) : holders_slot_at(traffic, holders, 0);
        if (slot == 0 || entity_equal(holders->items[slot - 1].vehicle, vehicle->entity))
            continue;
        follow(decision, &holders->items[slot - 1], leg->base);
        /* One that is changing out of the lane does not hide the next. */
        for (; slot > 1 && (holders->items[slot - 1].leaving); slot--)
            follow(decision, &holders->items[slot - 2], leg->base);
        if (!holders->items[slot - 1].leaving)
            return true;
    }
    return false;
}

static void follow_in_old_lane(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    const HolderArray *holders = &track_state(decision->traffic, vehicle->change.old_lane)->holders;
    int slot = holders_find(holders, vehicle->entity, LEAVING);
    if (slot > 0)
        follow(decision, &holders->items[slot - 1], holders->items[slot].base);
}

/* A line does not move, so there is no cause to brake much harder than it takes to stop there. */
static double wish_at_line(const Decision *decision, double line) {
    const Vehicle *vehicle = decision->vehicle;
    double distance = line - vehicle->odometer;
    double wish = motion_wish(decision->traffic, vehicle, distance + vehicle->manner.standing_gap, 0);
    double needed = square(vehicle->speed) / (2 * greater(distance, SMALLEST_GAP));
    return greater(wish, -greater(STOP_BRAKING_SHARE * needed, vehicle->manner.braking));
}

static void stop_at(Decision *decision, double line, Wait wait) {
    heed(decision, wish_at_line(decision, line), wait);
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
    if (will_be_gone(vehicle, order, first))
        return;
    double gap = first->odometer - order->lead - vehicle->odometer;
    double wish = gap > 0 ? motion_wish(decision->traffic, vehicle, gap + ZONE_ROUGHNESS, first->speed) : -INFINITY;
    if (wish >= decision->wish)
        return;
    if (vehicle->odometer < order->from)
        wish = greater(
            wish, lesser(wish_at_line(decision, order->from), falls_in(order, first, gap) ? -EASING_OFF : INFINITY));
    heed(decision, wish, (Wait){WAIT_CROSSING, first->entity});
}

/* A switched turn at the start of a claim is obeyed by the claim. Any further on is obeyed here. */
static void obey_later_lines(Decision *decision) {
    double line = vehicle_closed_line(decision->vehicle);
    if (isinf(line))
        return;
    stop_at(decision, line, (Wait){.reason = WAIT_CLOSED});
    decision->stop_by = lesser(
        decision->stop_by, greater(line + LINE_PLAY, decision->vehicle->odometer +
                                                         stopping_distance(decision->vehicle->speed, AMBER_BRAKING)));
}

static bool sees_closed_turn(const Vehicle *vehicle) {
    return vehicle->held < vehicle->legs.count && vehicle->legs.items[vehicle->held].track->aspect != ASPECT_OPEN;
}

static void obey_lines(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    if (!vehicle->ending)
        decision->stop_by = lesser(decision->stop_by, vehicle->reach);
    if (vehicle->refusal.reason != WAIT_NONE)
        stop_at(decision, vehicle->reach, vehicle->refusal);
    else if (!vehicle->ending && sees_closed_turn(vehicle))
        stop_at(decision, vehicle->reach, (Wait){.reason = WAIT_CLOSED});
    if (isfinite(vehicle->change_deadline))
        stop_at(decision, vehicle->change_deadline, (Wait){.reason = WAIT_LANE_CHANGE});
    const Courtesy *courtesy = &vehicle->courtesy;
    if (is_courteous(decision->traffic, vehicle)) {
        stop_at(decision, courtesy->line, (Wait){WAIT_COURTESY, courtesy->favoured});
        if (vehicle_can_stop(vehicle, courtesy->line, SAFE_BRAKING))
            decision->stop_by = lesser(decision->stop_by, courtesy->line);
    }
    obey_later_lines(decision);
}

static double segment_speed_squared(const Vehicle *vehicle, const Segment *segment) {
    return segment->curvature == 0 ? INFINITY : vehicle->manner.bend_acceleration / fabs(segment->curvature);
}

static void survey_bends(Vehicle *vehicle) {
    double braking = 2 * BEND_BRAKING_SHARE * vehicle->manner.braking;
    const Leg *own = &vehicle->legs.items[0];
    int first = path_segment_at(&own->track->path, vehicle_distance(vehicle));
    const Segment *current = &own->track->path.segments.items[first++];
    vehicle->bend_speed = sqrt(segment_speed_squared(vehicle, current));
    vehicle->bends_known_until = own->base + current->distance + current->length;
    vehicle->bend_allowance = INFINITY;
    double horizon = vehicle->bends_known_until + square(greater(vehicle->desired_speed, vehicle->speed)) / braking;
    array_each(leg, &vehicle->legs) {
        const Path *path = &leg->track->path;
        if (leg != own && desired_speed_on(vehicle, leg->track) < vehicle->desired_speed)
            vehicle->bend_allowance =
                lesser(vehicle->bend_allowance, square(desired_speed_on(vehicle, leg->track)) + braking * leg->base);
        for (int i = leg == own ? first : 0; i < path->segments.count; i++) {
            double start = leg->base + path->segments.items[i].distance;
            if (start > horizon)
                return;
            double allowance = segment_speed_squared(vehicle, &path->segments.items[i]) + braking * start;
            vehicle->bend_allowance = lesser(vehicle->bend_allowance, allowance);
        }
    }
}

double motion_bend_speed(Vehicle *vehicle, double odometer) {
    if (vehicle->odometer >= vehicle->bends_known_until)
        survey_bends(vehicle);
    double braking = 2 * BEND_BRAKING_SHARE * vehicle->manner.braking;
    return lesser(vehicle->bend_speed, sqrt(greater(vehicle->bend_allowance - braking * odometer, 0)));
}

/* The greatest acceleration after which it can still stop within `distance`. */
static double safe_acceleration(double speed, double distance) {
    double after_step = distance - speed * STEP_SECONDS / 2;
    if (after_step < 0)
        return distance > 0 ? -square(speed) / (2 * distance) : -HARDEST_BRAKING;
    double half_step = SAFE_BRAKING * STEP_SECONDS / 2;
    return (sqrt(square(half_step) + 2 * SAFE_BRAKING * after_step) - half_step - speed) / STEP_SECONDS;
}

static void mind_obstacles(Decision *decision) {
    const Vehicle *vehicle = decision->vehicle;
    Body body = vehicle->traveller.body;
    array_each(leg, &vehicle->legs)
        array_each(blockage, &track_state(decision->traffic, leg->track)->blockages) {
            double gap = leg->base + blockage->from - vehicle->odometer - body.front;
            if (leg->base + blockage->to < vehicle->odometer || blockage->band.low > body.width / 2 ||
                blockage->band.high < -body.width / 2)
                continue;
            heed(decision, motion_wish(decision->traffic, vehicle, gap, blockage->speed),
                 (Wait){WAIT_OBSTACLE, blockage->entity});
            decision->stop_by = lesser(decision->stop_by, vehicle->odometer + gap - LEAST_GAP +
                                                              stopping_distance(blockage->speed, HARDEST_BRAKING));
        }
}

static void decide(const Traffic *traffic, Vehicle *vehicle) {
    Decision decision = {.traffic = traffic, .vehicle = vehicle, .wish = INFINITY, .stop_by = INFINITY};
    if (!follow_leader(&decision))
        heed(&decision, motion_wish(traffic, vehicle, OPEN_ROAD, vehicle->speed), (Wait){0});
    if (vehicle->change.old_lane)
        follow_in_old_lane(&decision);
    obey_lines(&decision);
    mind_obstacles(&decision);
    array_each(order, &vehicle->orders)
        obey_order(&decision, order);
    bool held_back =
        decision.wish < HELD_BACK * vehicle->manner.acceleration && vehicle->speed < vehicle->desired_speed / 2;
    vehicle->wait = held_back ? decision.wait : (Wait){0};
    double top = motion_bend_speed(vehicle, vehicle->odometer + vehicle->speed * STEP_SECONDS);
    vehicle->top_speed = top;
    if (vehicle->change.offset != 0)
        top = lesser(top, vehicle->change.length / CHANGE_SECONDS);
    double acceleration = lesser(decision.wish, (top - vehicle->speed) / STEP_SECONDS);
    acceleration = lesser(acceleration, safe_acceleration(vehicle->speed, decision.stop_by - vehicle->odometer));
    vehicle->acceleration = greater(acceleration, -HARDEST_BRAKING);
}

void motion_decide(void *context) {
    const Traffic *traffic = context;
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        decide(traffic, vehicle);
}

/* Returns the metres that the axle travels. */
static double roll(Vehicle *vehicle) {
    double speed = vehicle->speed + vehicle->acceleration * STEP_SECONDS;
    double distance = speed < 0 ? stopping_distance(vehicle->speed, -vehicle->acceleration)
                                : (vehicle->speed + speed) / 2 * STEP_SECONDS;
    vehicle->speed = greater(speed, 0);
    vehicle->last_move = distance / vehicle_stretch(vehicle, vehicle->odometer + distance / 2);
    vehicle->odometer += vehicle->last_move;
    return distance;
}

static void keep_time(Traffic *traffic, Vehicle *vehicle, double distance) {
    traffic->totals.distance += distance;
    if (distance >= STANDING_SPEED * STEP_SECONDS) {
        vehicle->standing = 0;
        return;
    }
    vehicle->standing += STEP_SECONDS;
    vehicle->lane_wait += STEP_SECONDS;
    vehicle->plan_wait += STEP_SECONDS;
    vehicle->trip.time_standing += STEP_SECONDS;
    traffic->totals.longest_wait = greater(traffic->totals.longest_wait, vehicle->standing);
}

/* Its free speed rises over distance as a lone driver's would, and is held down only by limits and bends. */
static void count_delay(Vehicle *vehicle, double distance) {
    double haste = square(vehicle->free_speed / vehicle->desired_speed);
    double gain = 2 * vehicle->manner.acceleration * (1 - square(haste)) * distance;
    double speed = lesser(sqrt(greater(square(vehicle->free_speed) + gain, 0)), vehicle->top_speed);
    double before = vehicle->free_speed;
    vehicle->free_speed = greater(speed, vehicle->speed);
    vehicle->trip.distance += distance;
    vehicle->trip.delay += STEP_SECONDS - (distance > 0 ? 2 * distance / (before + vehicle->free_speed) : 0);
}

void motion_take_manner(Vehicle *vehicle) {
    vehicle->desired_speed = desired_speed_on(vehicle, vehicle_track(vehicle));
    vehicle->bends_known_until = -INFINITY;
}

static void pass_leg(Traffic *traffic, Vehicle *vehicle) {
    Track *track = vehicle_track(vehicle);
    if (!track->is_turn) {
        float *recent = &traffic->map->recent_waits.items[track->id];
        *recent += (float)(WAIT_MEMORY * (vehicle->lane_wait - *recent));
        vehicle->lane_wait = 0;
    }
    survey_pass(traffic, vehicle);
    itinerary_pass(traffic, vehicle);
    motion_take_manner(vehicle);
    if (!vehicle_track(vehicle)->is_turn)
        lane_change_note_deadline(traffic, vehicle);
}

void motion_advance(void *context) {
    Traffic *traffic = context;
    traffic->steps++;
    traffic->totals.vehicle_updates += ecs_count(traffic->vehicles);
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        double distance = roll(vehicle);
        keep_time(traffic, vehicle, distance);
        count_delay(vehicle, distance);
        if (vehicle->change.offset != 0)
            lane_change_advance(traffic, vehicle);
        while (vehicle->held > 1 && vehicle->odometer >= vehicle->legs.items[1].base)
            pass_leg(traffic, vehicle);
        trailers_drag(traffic->map, vehicle);
        if (vehicle->ending && vehicle->odometer >= vehicle->reach)
            traffic_finish(traffic, vehicle, vehicle->trip.diverted ? OUTCOME_DIVERTED : OUTCOME_ARRIVED);
    }
}

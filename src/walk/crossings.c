#include "walk/crossings.h"

#define KERB_NOTICE 2.5         /* m before a kerb from which a walker looks at the traffic */
#define LEAST_REFUGE 1.2        /* m between two carriageways in which it can wait */
#define COMPANY 3.0             /* m from either end of a crossing within which others wait for the same one */
#define QUEUE_REACH 12.0        /* m before a crossing within which a driver is held by it */
#define LONGEST_KERB_WAIT 120.0 /* s after which a walker asks drivers to stop, whatever its script says */
#define LONGEST_HOLD_UP 40.0    /* s that a driver has stood after which newcomers wait, whatever their script says */
#define SLOW_WALK 1.0           /* m/s */
#define DRIVERS_SHARE 0.3       /* of that time for which they do, beyond what it takes to clear the crossing */

enum { JUDGING_STEPS = 5 };

static double leg_length(const Walker *walker, int leg) {
    const Waypoint *way = walker->way.items;
    if (leg > walker->leg)
        return vec2_distance(way[leg - 1].position, way[leg].position);
    Vec2 direction = vec2_unit(vec2_subtract(way[leg].position, way[leg - 1].position));
    return greater(vec2_dot(direction, vec2_subtract(way[leg].position, walker->position)), 0);
}

Claim walker_claim(const Walker *walker) {
    const Waypoint *way = walker->way.items;
    Claim claim = {.count = 0};
    int leg = walker->leg;
    for (; leg < walker->way.count && !way[leg].is_exposed && claim.before < KERB_NOTICE; leg++)
        claim.before += leg_length(walker, leg);
    if (leg >= walker->way.count || claim.before >= KERB_NOTICE)
        return claim;
    claim.level = way[leg].level;
    claim.points[claim.count++] = leg == walker->leg ? walker->position : way[leg - 1].position;
    double refuge = 0;
    for (; leg < walker->way.count && refuge < LEAST_REFUGE && claim.count < MOST_CLAIM_POINTS; leg++) {
        refuge += leg_length(walker, leg);
        if (!way[leg].is_exposed)
            continue;
        claim.points[claim.count++] = way[leg].position;
        claim.length += refuge;
        refuge = 0;
    }
    return claim;
}

static void look_at(const Traffic *traffic, const HolderArray *holders, Crossed crossed, CrossingOffer *offer) {
    array_each(holder, holders) {
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        double there = holder->base + crossed.distance;
        double nose = there - vehicle->traveller.body.front;
        bool is_rolling = vehicle->speed > STANDING_SPEED;
        if (vehicle->odometer - vehicle->traveller.body.back > there)
            continue;
        bool is_stopping =
            vehicle->wait.reason == WAIT_WALKER || (vehicle->refusal.reason == WAIT_CLOSED && vehicle->reach < there);
        bool is_coming = !is_stopping && (is_rolling || vehicle->wait.reason == WAIT_NONE);
        if (is_coming)
            offer->gap = lesser(offer->gap, vehicle_time_to(vehicle, nose));
        if ((is_coming || vehicle->wait.reason == WAIT_WALKER) && nose - vehicle->odometer < QUEUE_REACH)
            offer->queued = greater(offer->queued, vehicle->lane_wait);
    }
}

static double longest_waited(Walking *walking, Vec2 kerb, double least) {
    cells_find(&walking->close, box_around(kerb, COMPANY), &walking->found);
    array_each(index, &walking->found)
        least = greater(least, walking->walkers.items[*index].waited);
    return least;
}

static CrossingOffer make_offer(Walking *walking, const Walker *walker, const Claim *claim) {
    const Traffic *traffic = walking->traffic;
    CrossedArray *crossed = &walking->crossed;
    CrossingOffer offer = {.length = claim->length,
                           .seconds = (claim->before + claim->length) / walker->tastes.speed,
                           .gap = INFINITY,
                           .aspect = ASPECT_CLOSED};
    array_clear(crossed);
    for (int i = 1; i < claim->count; i++) {
        Exposure exposure =
            exposure_along(traffic->map, claim->points[i - 1], claim->points[i], claim->level, &walking->near, crossed);
        offer.is_marked |= exposure.is_marked;
        offer.speed_limit = greater(offer.speed_limit, exposure.speed_limit);
    }
    array_each(one, crossed) {
        offer.is_signalled |= crossed_aspect(*one, false, &offer.aspect);
        look_at(traffic, &track_state(traffic, one->track)->holders, *one, &offer);
        look_at(traffic, &track_state(traffic, one->track)->expected, *one, &offer);
    }
    offer.waited = longest_waited(walking, claim->points[0], walker->waited);
    offer.waited = longest_waited(walking, claim->points[claim->count - 1], offer.waited);
    return offer;
}

static bool may_ask(const Walking *walking, const Walker *walker, const CrossingOffer *offer) {
    if (walker->waited > LONGEST_KERB_WAIT)
        return true;
    if (offer->queued > LONGEST_HOLD_UP && offer->waited < DRIVERS_SHARE * offer->queued + offer->length / SLOW_WALK)
        return false;
    return walking->rules.judge_crossing(walking->rules.context, walker, offer);
}

/* The usual case, told with no square root. */
static bool is_far_from_kerb(const Walker *walker) {
    if (walker->leg >= walker->way.count)
        return true;
    const Waypoint *to = &walker->way.items[walker->leg];
    Vec2 along = vec2_subtract(to->position, to[-1].position);
    double left = vec2_dot(along, vec2_subtract(to->position, walker->position));
    return !to->is_exposed && left > 0 && square(left) > square(KERB_NOTICE) * vec2_dot(along, along);
}

/* All who wait are judged in the same step, so that they go together and leave the traffic its turn. */
void crossings_decide(Walking *walking) {
    bool is_judging = walking->traffic->steps % JUDGING_STEPS == 0;
    array_each(walker, &walking->walkers) {
        if (walker->gait == GAIT_STAYING || (walker->gait == GAIT_WALKING && is_far_from_kerb(walker)))
            continue;
        Claim claim = walker_claim(walker);
        Gait gait = walker->gait;
        bool is_in_road = claim.count > 0 && claim.before < LEAST_REFUGE;
        if (claim.count == 0 || (gait == GAIT_CROSSING && !is_in_road && walker->way.items[walker->leg - 1].is_exposed))
            gait = GAIT_WALKING;
        else if (gait == GAIT_WALKING || (gait != GAIT_CROSSING && is_judging)) {
            CrossingOffer offer = make_offer(walking, walker, &claim);
            gait = may_ask(walking, walker, &offer) ? GAIT_ASKING : GAIT_WAITING;
        }
        walking->is_filed = walking->is_filed && gait == walker->gait;
        walker->gait = gait;
    }
}

/* Keeps a number of vehicles on random trips, between places drawn evenly by lane length. */
#include "traffic/demand.h"

enum { FIRST_TRIES = 20, LATER_TRIES = 4, MOST_LATER_TRIES = 40, GOAL_TRIES = 4, FAILURES_PER_KIND = 200 };
/* After so many failures in a row the streets are full, and it gives up for this step. */
enum { FIRST_FAILURES = 5000, LATER_FAILURES = 200 };

static Spot draw_spot(Demand *demand, const LanePool *edges, const LanePool *anywhere, bool *at_edge) {
    *at_edge = edges->lanes.count > 0 && random_share(&demand->random) < demand->population.edge_share;
    Track *lane = lane_pool_draw(*at_edge ? edges : anywhere, &demand->random);
    return (Spot){lane, random_share(&demand->random) * lane->path.length};
}

static bool find_goal(Traffic *traffic, const Network *network, Vehicle *vehicle, Spot start) {
    for (int attempt = 0; attempt < GOAL_TRIES; attempt++) {
        bool at_edge;
        Spot goal = draw_spot(traffic->demand, &network->exits, &network->anywhere, &at_edge);
        if (at_edge)
            goal.distance = goal.lane->path.length;
        if (!departure_snap(traffic, vehicle, &goal))
            continue;
        RouteQuery query = {.traveller = &vehicle->traveller,
                            .starts = &start,
                            .start_count = 1,
                            .goals = &goal,
                            .goal_count = 1,
                            .taste = vehicle->trip.luck};
        if (route_find(&traffic->router, traffic->map, &query, &vehicle->route))
            return true;
    }
    return false;
}

/* Those on the road from the start, and those who come in at an edge, are already moving. */
static bool start_one(Traffic *traffic, Vehicle *vehicle) {
    const Network *network = demand_network(traffic, vehicle->trip.kind);
    if (network->anywhere.lanes.count == 0)
        return false;
    bool at_edge;
    Spot start = draw_spot(traffic->demand, &network->entrances, &network->anywhere, &at_edge);
    if (at_edge && traffic->steps > 0)
        start.distance = 0;
    if (!departure_snap(traffic, vehicle, &start))
        return false;
    double speed = departure_speed(traffic, vehicle, start, at_edge || traffic->steps == 0 ? INFINITY : 0);
    if (speed < 0 || !find_goal(traffic, network, vehicle, start))
        return false;
    vehicle->trip.id = ++traffic->demand->last_id;
    departure_enter(traffic, vehicle, start, 0, speed);
    return true;
}

/* A kind is kept until one starts, or else those that are hard to place would be rarer than the mix asks. */
static bool try_one(Traffic *traffic) {
    Demand *demand = traffic->demand;
    if (demand->next_kind < 0)
        demand->next_kind = mix_draw(&demand->population.mix, &demand->random);
    Trip trip = {.luck = random_bits(&demand->random),
                 .kind = demand->next_kind,
                 .flow = FROM_POPULATION,
                 .ordered = traffic_time(traffic)};
    Vehicle vehicle = departure_prepare(traffic, trip);
    bool started = start_one(traffic, &vehicle);
    if (!started)
        departure_cancel(traffic, &vehicle);
    demand->populated += started;
    demand->failures++;
    if (started || demand->failures == FAILURES_PER_KIND) {
        demand->next_kind = -1;
        demand->failures = 0;
    }
    return started;
}

void population_fill(Traffic *traffic) {
    Demand *demand = traffic->demand;
    double missing = demand->population.count - demand->populated;
    double tries =
        traffic->steps == 0 ? FIRST_TRIES * missing : lesser(LATER_TRIES * missing, MOST_LATER_TRIES + missing / 100);
    int most_failures = traffic->steps == 0 ? FIRST_FAILURES : LATER_FAILURES;
    int failures = 0;
    for (int i = 0; i < tries && failures < most_failures && demand->populated < demand->population.count; i++)
        failures = try_one(traffic) ? 0 : failures + 1;
}

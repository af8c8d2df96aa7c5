#include "traffic/cruising.h"

/* One that is out of sight counts as no leader. */
static void ask_about_leader(Wishes *wishes, Cruiser *cruiser) {
    const Vehicle *vehicle = cruiser->vehicle;
    bool sees = sees_kept_leader(vehicle);
    const Vehicle *leaders[2] = {vehicle, cruiser->leader};
    const double lead_ins[2] = {OPEN_ROAD, vehicle->outlook.lead_in};
    cruiser->leader = leaders[sees];
    wishes_add(wishes, vehicle, cruiser->leader->odometer - vehicle->odometer + lead_ins[sees], cruiser->leader->speed);
}

static Wait wait_at_line(const Vehicle *vehicle) {
    return vehicle->refusal.reason != WAIT_NONE ? vehicle->refusal : (Wait){.reason = WAIT_CLOSED};
}

static void conclude(Cruiser cruiser, double gap, double wish, bool is_held_by_line) {
    Vehicle *vehicle = cruiser.vehicle;
    bool follows = cruiser.leader != vehicle;
    const Entity aheads[2] = {{0}, vehicle->outlook.leader};
    vehicle->ahead = aheads[follows & (vehicle->outlook.lead == LEAD_ON_OWN_TRACK)];
    vehicle->hold = INFINITY;
    vehicle->keeps_slot = true;
    vehicle->wait = (Wait){0};
    if (is_held_back(vehicle, wish) && (is_held_by_line || follows))
        vehicle->wait = is_held_by_line ? wait_at_line(vehicle) : (Wait){WAIT_LEADER, cruiser.leader->entity};
    double stop_by = lesser(limit_behind(vehicle, cruiser.leader, gap), vehicle->reach);
    settle_acceleration(vehicle, wish, INFINITY, stop_by - vehicle->odometer);
}

void cruisers_decide(const Traffic *traffic, const Cruiser *cruisers, int count) {
    Cruiser seeing[MOST_CRUISERS];
    int stopping[MOST_CRUISERS] = {0};
    int stopping_count = 0;
    bool is_held_by_line[MOST_CRUISERS] = {false};
    Wishes wishes;
    wishes.count = 0;
    for (int i = 0; i < count; i++) {
        seeing[i] = cruisers[i];
        ask_about_leader(&wishes, &seeing[i]);
        stopping[stopping_count] = i;
        stopping_count +=
            (seeing[i].vehicle->refusal.reason != WAIT_NONE) | seeing[i].vehicle->outlook.faces_closed_turn;
    }
    for (int i = 0; i < stopping_count; i++) {
        const Vehicle *vehicle = cruisers[stopping[i]].vehicle;
        wishes_add(&wishes, vehicle, gap_to_line(vehicle, vehicle->reach), 0);
    }
    wishes_answer(traffic, &wishes);
    for (int i = 0; i < stopping_count; i++) {
        const Vehicle *vehicle = cruisers[stopping[i]].vehicle;
        double at_line = greater(wishes.accelerations[count + i], hardest_for_line(vehicle, vehicle->reach));
        is_held_by_line[stopping[i]] = at_line < wishes.accelerations[stopping[i]];
        wishes.accelerations[stopping[i]] = lesser(at_line, wishes.accelerations[stopping[i]]);
    }
    for (int i = 0; i < count; i++)
        conclude(seeing[i], wishes.gaps[i], wishes.accelerations[i], is_held_by_line[i]);
}

#include "traffic/wishes.h"

/* With no script to ask, it aims for a speed from which it could stop in comfort. */
static double wish_unscripted(const Vehicle *vehicle, double gap) {
    double room = greater(gap - vehicle->manner.standing_gap, 0);
    double speed = lesser(vehicle->desired_speed, lesser(sqrt(vehicle->manner.braking * room), room));
    return clamp(speed - vehicle->speed, -HARDEST_BRAKING, vehicle->manner.acceleration);
}

static double feasible(double wish) {
    return clamp(wish, -HARDEST_BRAKING, GREATEST_ACCELERATION);
}

double motion_wish(const Traffic *traffic, const Vehicle *vehicle, double gap, double lead_speed) {
    gap = greater(gap, SMALLEST_GAP);
    double wish = traffic->rules.accelerate(traffic->rules.context, vehicle, gap, lead_speed);
    return isnan(wish) ? wish_unscripted(vehicle, gap) : feasible(wish);
}

void wishes_answer(const Traffic *traffic, Wishes *wishes) {
    traffic->rules.accelerate_all(traffic->rules.context, wishes);
    for (int i = 0; i < wishes->count; i++) {
        double wish = wishes->accelerations[i];
        wishes->accelerations[i] = isnan(wish) ? wish_unscripted(wishes->vehicles[i], wishes->gaps[i]) : feasible(wish);
    }
}

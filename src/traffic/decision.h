/* A driver's plan for one step, narrowed by each thing in the way. */
#pragma once

#include "traffic/motion.h"

#define SMALLEST_GAP 0.05 /* m that a driver's script is ever told of */

typedef struct {
    const Traffic *traffic;
    Vehicle *vehicle;
    double wish;
    double stop_by; /* the odometer reading by which it must be able to stop */
    double top_speed;
    Wait wait;
} Decision;

static inline void decision_heed(Decision *decision, double wish, Wait wait) {
    if (wish >= decision->wish)
        return;
    decision->wish = wish;
    decision->wait = wait;
}

/* It must be down to that speed within the distance. */
static inline void decision_slow_to(Decision *decision, double speed, double distance) {
    double braking = decision->vehicle->manner.braking;
    double allowed = sqrt(square(speed) + 2 * braking * greater(distance, 0));
    decision->top_speed =
        lesser(decision->top_speed, greater(allowed, decision->vehicle->speed - 2 * braking * STEP_SECONDS));
}

double decision_wish_at_line(const Decision *decision, double line);

static inline void decision_stop_at(Decision *decision, double line, Wait wait) {
    decision_heed(decision, decision_wish_at_line(decision, line), wait);
}

/* From following.c: the vehicles ahead and beside. False when there is none to follow. */
bool decision_follow(Decision *decision);
/* From hindrances.c: obstacles, oncoming passers and its own stops. This sets the vehicle's `hold`. */
void decision_mind_hindrances(Decision *decision);
/* For passing something with that gap beside it, which moves at that speed. */
void decision_squeeze_by(Decision *decision, double side_gap, double speed, double distance);

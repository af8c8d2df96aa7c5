/* A driver's plan for one step, narrowed by each thing in the way. */
#pragma once

#include "traffic/motion.h"

#define SMALLEST_GAP 0.05   /* m that a driver's script is ever told of */
#define SIGHT_TIME 7.0      /* s ahead that a driver looks for a leader */
#define SIGHT_DISTANCE 50.0 /* m, at least */

enum { MOST_PENDING = 256 };

typedef struct Pending Pending;

typedef struct {
    const Traffic *traffic;
    Vehicle *vehicle;
    Pending *pending;
    double wish;
    double stop_by; /* the odometer reading by which it must be able to stop */
    double top_speed;
    Wait wait;
} Decision;

/* What several drivers are yet to be asked, all together, and what each answer is for. */
struct Pending {
    DriverWish wishes[MOST_PENDING];
    struct {
        Decision *decision;
        double least;
        Wait wait;
    } uses[MOST_PENDING];
    int count;
};

static inline double sight_of(const Vehicle *vehicle) {
    return greater(SIGHT_TIME * vehicle->speed, SIGHT_DISTANCE);
}

void pending_answer(const Traffic *traffic, Pending *pending);

/* The decision will heed what the driver would do behind that leader, but brake no harder for it than `least`. */
static inline void decision_ask(Decision *decision, double gap, double lead_speed, double least, Wait wait) {
    Pending *pending = decision->pending;
    if (pending->count == MOST_PENDING)
        pending_answer(decision->traffic, pending);
    pending->wishes[pending->count] = (DriverWish){decision->vehicle, greater(gap, SMALLEST_GAP), lead_speed, NAN};
    pending->uses[pending->count].decision = decision;
    pending->uses[pending->count].least = least;
    pending->uses[pending->count++].wait = wait;
}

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

void decision_stop_at(Decision *decision, double line, Wait wait);

/* From following.c: the vehicles ahead and beside. False when there is none to follow. */
bool decision_follow(Decision *decision);
/* From hindrances.c: obstacles, oncoming passers and its own stops. This lowers the vehicle's `hold`. */
void decision_mind_hindrances(Decision *decision);
/* For passing something with that gap beside it, which moves at that speed. */
void decision_squeeze_by(Decision *decision, double side_gap, double speed, double distance);

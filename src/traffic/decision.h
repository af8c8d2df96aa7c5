/* A driver's plan for one step, narrowed by each thing in the way. */
#pragma once

#include "traffic/motion.h"

#define STOP_BRAKING_SHARE 1.15 /* of the braking needed to stop at a line, the most that a driver uses */
#define HELD_BACK 0.5           /* share of its acceleration below which a driver counts as held back */
#define SIGHT_TIME 7.0          /* s ahead that a driver looks for a leader */
#define SIGHT_DISTANCE 50.0     /* m, at least */

enum { MOST_DECISIONS = 64 };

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
    Wishes wishes;
    struct {
        Decision *decision;
        double least;
        Wait wait;
    } uses[MOST_WISHES];
};

static inline double sight_of(const Vehicle *vehicle) {
    return greater(SIGHT_TIME * vehicle->speed, SIGHT_DISTANCE);
}

static inline bool sees_kept_leader(const Vehicle *vehicle) {
    return vehicle->outlook.leader_base < vehicle->odometer + sight_of(vehicle);
}

/* A line does not move, so there is no cause to brake much harder than it takes to stop there. */
static inline double hardest_for_line(const Vehicle *vehicle, double line) {
    double needed = square(vehicle->speed) / (2 * greater(line - vehicle->odometer, SMALLEST_GAP));
    return -greater(STOP_BRAKING_SHARE * needed, vehicle->manner.braking);
}

static inline double gap_to_line(const Vehicle *vehicle, double line) {
    return line - vehicle->odometer + vehicle->manner.standing_gap;
}

/* The greatest acceleration after which it can still stop within `distance`. */
static inline double safe_acceleration(double speed, double distance) {
    double after_step = distance - speed * STEP_SECONDS / 2;
    if (after_step < 0)
        return distance > 0 ? -square(speed) / (2 * distance) : -HARDEST_BRAKING;
    double half_step = SAFE_BRAKING * STEP_SECONDS / 2;
    return (sqrt(square(half_step) + 2 * SAFE_BRAKING * after_step) - half_step - speed) * STEPS_PER_SECOND;
}

/* The odometer reading by which it must be able to stop, in case its leader brakes as hard as can be. */
static inline double limit_behind(const Vehicle *vehicle, const Vehicle *leader, double gap) {
    return vehicle->odometer + gap - LEAST_GAP + stopping_distance(leader->speed, HARDEST_BRAKING);
}

static inline bool is_held_back(const Vehicle *vehicle, double wish) {
    return (wish < HELD_BACK * vehicle->manner.acceleration) & (vehicle->speed < vehicle->desired_speed / 2);
}

/* Caps the wish for bends, for a top speed, and so that it can stop within `room`. */
static inline void settle_acceleration(Vehicle *vehicle, double wish, double top_speed, double room) {
    vehicle->top_speed = motion_bend_speed(vehicle, vehicle->odometer + vehicle->speed * STEP_SECONDS);
    double acceleration = lesser(wish, (lesser(vehicle->top_speed, top_speed) - vehicle->speed) * STEPS_PER_SECOND);
    vehicle->acceleration = greater(lesser(acceleration, safe_acceleration(vehicle->speed, room)), -HARDEST_BRAKING);
}

/* For up to MOST_DECISIONS vehicles, whose outlooks are up to date. */
void decisions_make(const Traffic *traffic, Vehicle *const *vehicles, int count);
void pending_answer(const Traffic *traffic, Pending *pending);

/* The decision will heed what the driver would do behind that leader, but brake no harder for it than `least`. */
static inline void decision_ask(Decision *decision, double gap, double lead_speed, double least, Wait wait) {
    Pending *pending = decision->pending;
    if (pending->wishes.count == MOST_WISHES)
        pending_answer(decision->traffic, pending);
    int index = wishes_add(&pending->wishes, decision->vehicle, gap, lead_speed);
    pending->uses[index].decision = decision;
    pending->uses[index].least = least;
    pending->uses[index].wait = wait;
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

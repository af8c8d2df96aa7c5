/* Parking: bays along roads, and the cars that go from one to another. Scripts say where rows of bays lie and which bay
 * a driver likes best; this layer finds the manoeuvres, and sees to it that they touch nothing.
 *
 * A car in a bay is one of physics' sleepers. One that manoeuvres keeps a place in its lane, so that the ledger counts
 * it, and is an obstacle as large as all that it will sweep. */
#pragma once

#include "base/heap.h"
#include "parking/manoeuvre.h"
#include "physics/physics.h"

typedef enum {
    PARKER_STANDING,
    PARKER_WAITING, /* for a gap to pull out into */
    PARKER_LEAVING,
    PARKER_DRIVING, /* towards its goal, and not yet looking */
    PARKER_SEARCHING,
    PARKER_ENTERING,
    PARKER_PASSING /* it is ordinary traffic again */
} ParkerStage;

/* The component, on a vehicle. */
typedef struct {
    Entity entity;
    ParkerStage stage;
    BayRef bay;
    BayRef shunned;     /* that it could not get into */
    Vec2 goal;          /* near which it wants to park */
    bool goes_away;     /* its trip ends at its route's goal instead */
    double hindered;    /* s for which it has waited to begin a manoeuvre */
    double search_from; /* its trip's distance when it began to look */
    double searched;    /* m, before it last parked */
    double next_look;   /* s */
    bool is_redirected; /* its route does not yet lead to its goal */
    uint64_t alias;     /* its id in the trace, once it has been towed; otherwise 0 */
    Manoeuvre manoeuvre;
} Parker;

/* The component, on a car that is first in line at a dead end with no room for its loop. */
typedef struct {
    Entity entity;
    bool has_begun;
    double hindered;    /* s */
    double first_swing; /* rad; 0 until it is chosen */
    double end;         /* the odometer reading at which it is in the lane back */
    Manoeuvre manoeuvre;
} Turner;

/* The map as it was when its dead ends were last looked at. */
typedef struct {
    int revision, areas;
    Entity last_area;
} DeadEndSurvey;

typedef struct {
    double look;     /* m from its goal at which a driver begins to look */
    double sight;    /* m of driving within which it knows of free bays; and as much again as it has searched */
    double patience; /* s */
} ParkingHabits;

typedef struct {
    double drive, walk, searched; /* m */
    BayStyle style;
} BayOffer;

/* How parking reaches the scripts. All must be set before it is opened. */
typedef struct {
    void *context;
    void (*rows)(void *context, Entity road, BayRows *rows);
    ParkingHabits (*habits)(void *context);
    /* A driver takes the bay that costs least, and none that costs INFINITY. */
    double (*cost)(void *context, const BayOffer *offer);
    /* It has parked, or has been moved as it stood. */
    void (*tell)(void *context, const Parker *parker, bool was_moved);
} ParkingRules;

typedef struct {
    long parkings, given_up, towed, turns;
    double search_distance; /* m, of those parkings */
} ParkingTotals;

typedef struct {
    Physics *physics;
    Traffic *traffic;
    Component *bays, *parkers, *turners;
    Component *astir; /* a tag on the parkers that need to be seen to in each step */
    ParkingRules rules;
    bool is_open;        /* bays are laid out only from when they are first wanted */
    Traveller design;    /* the car that they are made for */
    Body widest;         /* what must be able to drive by them */
    int revision, areas; /* the map's, and how many it had, when they were last laid out */
    ParkingTotals totals;
    /* These two are worked out from the map. */
    IntArray cramped; /* the ids, in order, of the loops that would run into a building */
    DeadEndSurvey surveyed;
    /* The rest lasts less than a step. */
    ParkingHabits habits;
    EntityArray listed;
    IntArray near, reached;
    DoubleArray distances; /* by track id */
    Heap heap;
    SlabArray slabs;
} Parking;

Parking *parking_create(Schedule *schedule, Physics *physics);
void parking_free(Parking *parking);
/* Brings the bays up to date with the settled map, and moves the cars of those that have gone. */
void parking_meet_map(Parking *parking);

/* bays.c */
/* NULL for no bay. */
Bay *bay_at(const Parking *parking, BayRef ref);
Track *bay_lane(const Parking *parking, BayRef ref);
bool bay_is_free(const Parking *parking, const Bay *bay);

typedef struct {
    Vec2 point;
    double within;
    Entity ignored; /* it may stand on the bay */
    Entity shunned_road;
} BayWish;

/* Of those that are free and that nothing stands on. */
BayRef bays_nearest(Parking *parking, BayWish wish);
/* Beside a car in the bay, away from the traffic. */
Vec2 bay_door(const Parking *parking, BayRef ref);
/* Gives up the one that it holds, and takes this one, which may be none. */
void bay_hold(const Parking *parking, Parker *parker, BayRef ref);

/* The radius that manoeuvres count on, a little wider than the lock. */
static inline double parking_radius(const Parking *parking) {
    return 1.03 * parking->design.least_radius;
}

static inline bool bay_ref_equal(BayRef a, BayRef b) {
    return entity_equal(a.road, b.road) && a.index == b.index;
}

static inline Parker *parking_parker(const Parking *parking, Entity entity) {
    return ecs_get(parking->parkers, entity);
}

/* A towed car is a new body in the trace, in which nothing jumps. */
static inline uint64_t parking_trace_id(const Parking *parking, const Vehicle *vehicle) {
    const Parker *parker = parking_parker(parking, vehicle->entity);
    return parker && parker->alias ? parker->alias : vehicle->trip.id;
}

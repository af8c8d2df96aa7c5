/* A vehicle is a distance along its way and a sideways offset, and that point is its rear axle.
 *
 * Its odometer counts metres of track since it started. Its legs are the tracks just ahead, each with the odometer
 * reading at its start. It holds the first few: up to its reach it has the right to drive, and there it can stand
 * clear. On the rest it is merely expected. */
#pragma once

#include "map/route.h"

#define STEP_SECONDS 0.1
#define HARDEST_BRAKING 8.0 /* m/s2 */
#define AMBER_BRAKING 3.05  /* m/s2 at which traffic engineers expect a driver to stop for amber */
#define STANDING_SPEED 0.1  /* m/s */

typedef struct {
    char *name;
    Traveller traveller;
    double wheelbase;
} Kind;

/* What the core must know of a driver to plan for it. How it really drives is up to its script. */
typedef struct {
    double speed_factor;      /* its desired speed over the limit */
    double acceleration;      /* m/s2 */
    double braking;           /* m/s2, in comfort */
    double bend_acceleration; /* m/s2 sideways */
    double standing_gap;      /* m */
    double gap_factor;        /* on a junction's gap */
    double patience;          /* s before it insists on its turn; after twice that it looks for another way */
} Manner;

typedef struct {
    Track *track;
    double base;
    double gate, clear; /* the reach, and the clear point, that it had before it claimed this leg */
    int step;           /* in its route; negative when the route begins further on */
    bool is_later_line; /* a switched turn too far into its claim to be obeyed at the gate */
} Leg;

/* The vehicle goes second in a zone. Distances are odometer readings, as Zone explains them. */
typedef struct {
    Entity first;
    double from, to, lead;
    double first_from, first_to;
} Order;

typedef struct {
    Track *old_lane; /* NULL once its body is out of it */
    double start, length;
    double offset; /* at the start, from the new lane; 0 when no change is under way */
} LaneChange;

/* It stops short of `line` for a while, to leave room for another. */
typedef struct {
    Entity favoured;
    double line;
    double until;
} Courtesy;

typedef enum {
    WAIT_NONE,
    WAIT_LEADER,      /* for the vehicle ahead */
    WAIT_CLOSED,      /* for its turn to be opened */
    WAIT_PRIORITY,    /* for a gap in traffic with priority */
    WAIT_ROOM,        /* for room beyond the junction */
    WAIT_SWEEP,       /* for others to leave the ground that it will sweep */
    WAIT_RULE,        /* for the junction's rule to admit it */
    WAIT_CROSSING,    /* for one that goes first in a zone */
    WAIT_LANE_CHANGE, /* for a gap in the next lane */
    WAIT_COURTESY,    /* to let another by */
    WAIT_OBSTACLE,    /* for something in the road to go, or for a way round it */
    WAIT_ONCOMING,    /* for oncoming traffic, where there is no room for both */
    WAIT_STOP,        /* at a stop of its own */
    WAIT_WORKS,       /* for a road that has been edited to open */
    WAIT_REASON_COUNT
} WaitReason;

typedef struct {
    WaitReason reason;
    Entity other;
} Wait;

enum { FROM_ORDER = -1, FROM_POPULATION = -2 };

typedef struct {
    uint64_t id;
    uint64_t luck; /* seeds all that is random about it */
    int kind;
    int flow;       /* that it came from, or FROM_ORDER or FROM_POPULATION */
    double ordered; /* s; when it was due to start */
    double started; /* s */
    double distance;
    double delay; /* s beyond what it would have taken alone, from when it was due */
    double time_standing;
    bool touring;  /* it keeps to its route, however slow */
    bool diverted; /* it could no longer reach its goal */
} Trip;

typedef struct {
    Entity entity;
    double odometer, speed, acceleration, desired_speed;
    double last_move; /* of the odometer, in the last step */
    Traveller traveller;
    BodyId body;
    Manner manner;
    ARRAY(Leg) legs;
    int held;     /* how many legs */
    int slot;     /* where it last was among the first leg's holders */
    double reach; /* these two are odometer readings */
    double clear; /* from here to its reach it is in nobody's way */
    bool ending;  /* its reach is its goal */
    ARRAY(Order) orders;
    ARRAY(Pose) trailers; /* of their axles */
    LaneChange change;
    double change_deadline; /* odometer reading by which it must begin to change lane; INFINITY for none */
    Courtesy courtesy;
    /* The square of the speed from which it could slow for every bend ahead is this, less braking over its odometer. */
    double bend_allowance, bend_speed, bends_known_until;
    double top_speed; /* that bends and limits allow in this step */
    Wait refusal;     /* of its last request for a claim */
    Wait wait;        /* what most holds it back */
    bool overdraws;   /* it may claim room that is not yet free, for those who fill it wait for it in turn */
    bool urged;       /* to ask for its next claim early, for somebody behind needs the room that it is counted for */
    bool stalled;     /* so those who would give way to it need not */
    double standing;  /* s without a break */
    double refused_time; /* s first in line */
    double starved_time; /* s of those for want of room */
    double last_chance;  /* until this time it may still take a turn that closed while it gave way */
    double lane_wait;    /* s standing on this lane */
    double plan_wait;    /* s standing since it chose its route */
    double change_wait;  /* s standing for a lane change */
    double free_speed;   /* that it would have here alone */
    double delay_booked; /* s of its delay that the survey has counted */
    double entered;      /* s; when it came onto this road */
    int plans;
    Route route;
    Trip trip;
    double wheelbase;
    int script; /* the script's number for its driver */
} Vehicle;

typedef struct {
    Pose pose;
    double curvature;
    int level;
} Placement;

/* Worked out on demand: the heading is the direction in which the rear axle travels. */
Placement vehicle_placement(const Vehicle *vehicle);
/* Metres that the axle travels for each metre of track, which differs from 1 during a lane change. */
double vehicle_stretch(const Vehicle *vehicle, double odometer);
/* LEFT, RIGHT, or -1 for neither. */
int vehicle_indicator(const Vehicle *vehicle);
/* A guess at the seconds it needs to reach an odometer reading, if nothing stops it. */
double vehicle_time_to(const Vehicle *vehicle, double odometer);
/* The odometer reading at which it must stop for a closed turn within its claims; INFINITY for none. */
double vehicle_closed_line(const Vehicle *vehicle);
void vehicle_release(void *data);

static inline Track *vehicle_track(const Vehicle *vehicle) {
    return vehicle->legs.items[0].track;
}

static inline double vehicle_distance(const Vehicle *vehicle) {
    return vehicle->odometer - vehicle->legs.items[0].base;
}

static inline double leg_end(const Leg *leg) {
    return leg->base + leg->track->path.length;
}

static inline double stopping_distance(double speed, double braking) {
    return square(speed) / (2 * braking);
}

static inline bool vehicle_can_stop(const Vehicle *vehicle, double odometer, double braking) {
    return vehicle->odometer + stopping_distance(vehicle->speed, braking) <= odometer;
}

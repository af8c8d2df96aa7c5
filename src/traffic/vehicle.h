/* A vehicle is a distance along its way and a sideways offset, and that point is its rear axle.
 *
 * Its odometer counts metres of track since it started. Its legs are the tracks just ahead, each with the odometer
 * reading at its start. It holds the first few: up to its reach it has the right to drive, and there it can stand
 * clear. On the rest it is merely expected. */
#pragma once

#include "map/roaming.h"
#include "map/route.h"
#include "traffic/course.h"
#include "traffic/shift.h"

#define STEP_SECONDS 0.1
#define STEPS_PER_SECOND 10.0
#define HARDEST_BRAKING 8.0 /* m/s2 */
#define AMBER_BRAKING 3.05  /* m/s2 at which traffic engineers expect a driver to stop for amber */
#define STOP_PLAY 2.0       /* m short of a stop that count as there */
#define STANDING_SPEED 0.1  /* m/s */

#define ID_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:."

typedef struct {
    char *name; /* of ID_CHARACTERS */
    Traveller traveller;
    double wheelbase;
    long spawned, arrived;
} Kind;

/* What the core must know of a driver to plan for it. How it really drives is up to its script. */
typedef struct {
    float acceleration;      /* m/s2 */
    float braking;           /* m/s2, in comfort */
    float standing_gap;      /* m */
    float speed_factor;      /* its desired speed over the limit */
    float bend_acceleration; /* m/s2 sideways */
    float gap_factor;        /* on a junction's gap */
    float patience;          /* s before it insists on its turn; after twice that it looks for another way */
    float side_gap;          /* m that it would like beside anything that it passes */
    float passing_gap;       /* m that wider vehicles must leave beside it */
    float squeeze_speed;     /* m/s faster than another at which it would pass with no room to spare */
    int group_size;          /* that may go through a narrowing together while others wait at its far end */
    bool weaves;             /* it is narrow, and chooses its place across the road */
} Manner;

typedef struct {
    Track *track;
    double base;
    Band band;          /* that it takes there */
    BodyId body;        /* as which it counts in the track's zones */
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

/* A track that some of it is on, or soon will be, though not its axle: a lane beside its own, or one that its tail has
 * yet to leave. */
typedef struct {
    Track *track;
    double until; /* the odometer reading at which its tail is out; INFINITY for a lane beside */
} Visit;

typedef enum { PASS_NONE, PASS_WANTED, PASS_OUT, PASS_GIVEN_UP, PASS_BACK } PassStage;

/* Pulling out and in again, round obstacles or slower vehicles. */
typedef struct {
    PassStage stage;
    Band band;        /* all that it takes meanwhile */
    Shift back;       /* the way back in, begun as late as it may be */
    Entity overtaken; /* the foremost; no entity when it passes obstacles */
    double waited;    /* s that it has stood for the chance */
} Pass;

/* While another is beside it, it keeps to its place and its speed. */
typedef struct {
    Entity by;
    double until; /* where the other's pass ends, which tells that pass from a later one */
    double speed;
} Overtaking;

/* A stop that it makes in its lane. */
typedef struct {
    Entity road;  /* no entity for wherever it can */
    double share; /* of the way along the road */
    double seconds;
} Stop;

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
    WAIT_BARRIER,     /* for a level crossing to open */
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
    WAIT_WALKER,      /* for somebody on foot */
    WAIT_REASON_COUNT
} WaitReason;

typedef struct {
    WaitReason reason;
    Entity other;
} Wait;

typedef struct {
    Pose pose;
    double curvature;
    int level;
} Placement;

/* It keeps its place in its lane, as one that stands there, while something else moves its body about nearby. */
typedef struct {
    bool is_on;
    Placement placement;
    double speed; /* negative in reverse */
} Excursion;

enum { FROM_ORDER = -1, FROM_POPULATION = -2 };

typedef struct {
    uint64_t luck;  /* seeds all that is random about it */
    double ordered; /* s; when it was due to start */
    double started; /* s */
    double time_standing;
    bool touring;  /* it keeps to its route, however slow */
    bool diverted; /* it could no longer reach its goal */
    uint64_t id;
    int kind;
    int flow; /* that it came from, or FROM_ORDER or FROM_POPULATION */
    double distance;
    double delay; /* s beyond what it would have taken alone, from when it was due */
} Trip;

/* Whom it follows: nobody, one that hides all others, or several or something that needs a look in every step. */
typedef enum __attribute__((packed)) {
    LEAD_UNKNOWN,
    LEAD_NONE,
    LEAD_ON_OWN_TRACK,
    LEAD_ON_LATER_TRACK,
    LEAD_TANGLED
} Lead;

/* What outlook.h keeps. Zeroed, it knows nothing. */
typedef struct {
    bool is_known;
    bool holds_closed_turn, faces_closed_turn;
    bool is_plain;       /* it is no rig, keeps to its track's middle and has no part in a pass */
    bool is_hindered;    /* an obstacle or an oncoming passer may be on a track that it holds */
    bool is_in_pass : 1; /* or waits for the chance of one */
    bool is_narrow : 1;
    bool is_rig;
    Lead lead;
    float least_change; /* m that it needs to change lane; INFINITY where it has no other, and 0 if it weaves */
    unsigned leader_moves;
    Entity leader;
    double lead_in;     /* the gap to the leader, less the difference of their odometers */
    double leader_base; /* this and the next two are odometer readings */
    double next_base;   /* INFINITY unless it holds its next leg */
    double legs_end;    /* INFINITY if it can lay out no more */
} Outlook;

/* What every step reads comes first, grouped by the systems that read it, up to the start of `manner`. */
typedef struct {
    Entity entity;
    double odometer, speed, acceleration, desired_speed;
    double reach;     /* an odometer reading */
    double stop_line; /* odometer reading of the first of its stops; INFINITY until that is on a leg */
    unsigned moves;   /* counts what it has done that makes its followers look again */
    bool ending;      /* its reach is its goal */
    bool urged;       /* to ask for its next claim early, for somebody behind needs the room that it is counted for */
    bool keeps_slot;  /* in this step it cannot get ahead of the holder before it, in any queue */
    bool stalled;     /* so those who would give way to it need not */

    Outlook outlook;
    int held;   /* how many legs */
    int script; /* the script's number for its driver */

    Wait refusal;           /* of its last request for a claim */
    Wait wait;              /* what most holds it back */
    double change_deadline; /* odometer reading by which it must begin to change lane; INFINITY for none */
    ARRAY(Order) orders;
    Entity ahead; /* the nearest that it follows on its own track */
    double hold;  /* odometer reading at which a stop, an obstacle or an oncoming passer holds it; or INFINITY */

    /* The square of the speed from which it could slow for every bend ahead is this, less braking over its odometer. */
    double bend_allowance, bend_speed, bends_known_until;
    double top_speed;  /* that bends and limits allow in this step */
    double last_move;  /* of the odometer, in the last step */
    double free_speed; /* that it would have here alone */
    double standing;   /* s without a break */
    double lane_wait;  /* s standing on this lane */

    Courtesy courtesy;
    double refused_time; /* s first in line */
    double starved_time; /* s of those for want of room */
    double sees_from;    /* the odometer reading from which it can judge the traffic that it must give way to */
    ARRAY(Stop) stops;   /* yet to be made */

    ARRAY(Leg) legs;
    double plan_wait; /* s standing since it chose its route */
    Trip trip;
    Manner manner;

    Traveller traveller;
    double berth;         /* m more that followers leave it, for its tail lags on bends */
    double clear;         /* from this odometer reading to its reach it is in nobody's way */
    double awaited_until; /* the odometer reading up to which others have orders to let it go first */
    BodyId body;
    int slot; /* where it last was among the first leg's holders */
    ARRAY(Visit) visits;
    ARRAY(Course) courses; /* a rig's, from the one that it is on to those planned beyond its reach */
    Shift shift;
    Pass pass;
    Overtaking overtaking;
    Route route;
    Excursion excursion;
    double wheelbase;
    ARRAY(Pose) trailers; /* of their axles */
    double last_chance;   /* until this time it may still take a turn that closed while it gave way */
    double relents_until; /* until this time it asks no favours, for they have locked the traffic */
    double change_wait;   /* s standing for a lane change */
    double delay_booked;  /* s of its delay that the survey has counted */
    double entered;       /* s; when it came onto this road */
    int courses_made;
    int in_group; /* how many went ahead of it, without a break, through its last narrowing */
    int plans;
    bool overdraws;  /* it may claim room that is not yet free, for those who fill it wait for it in turn */
    bool has_rivals; /* a rig whose plan met another's when it last looked */
} Vehicle;

/* An odd number of lines spreads vehicles over every set of a cache. */
_Static_assert(sizeof(void *) < sizeof(double) || sizeof(Vehicle) % (2 * CACHE_LINE) == CACHE_LINE, "pad or trim it");

Placement placement_aside(Placement placement, Sideways sideways);
/* Worked out on demand: the heading is the direction in which the rear axle travels. */
Placement vehicle_placement(const Vehicle *vehicle);
/* Where it will be at a later reading, on its legs as they are now. */
Placement vehicle_placement_at(const Vehicle *vehicle, double odometer);
/* Metres that the axle travels for each metre of track, which differs from 1 off the track's middle. */
double vehicle_stretch(const Vehicle *vehicle, double odometer);
/* What it takes of a track while its odometer goes from `from` to `to`. */
Band vehicle_band(const Vehicle *vehicle, const Track *track, double from, double to);
/* The same as others on the track must respect it: with all of a pass, and the whole width for a long rig. */
Band vehicle_claimed_band(const Map *map, const Vehicle *vehicle, const Leg *leg);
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

/* Of its body; negative in reverse. */
static inline double vehicle_true_speed(const Vehicle *vehicle) {
    return vehicle->excursion.is_on ? vehicle->excursion.speed : vehicle->speed;
}

static inline bool vehicle_is_passing(const Vehicle *vehicle) {
    return vehicle->pass.stage >= PASS_OUT;
}

/* Whether it is moving sideways, or has a move ahead of it, or stands across two lanes. */
static inline bool vehicle_is_unsettled(const Vehicle *vehicle) {
    bool visits_beside = vehicle->visits.count > 0 && isinf(array_last(&vehicle->visits).until);
    return shift_is_under_way(&vehicle->shift) || vehicle_is_passing(vehicle) ||
           (visits_beside && array_last(&vehicle->visits).track->forward == vehicle_track(vehicle)->forward);
}

static inline bool vehicle_is_at_stop(const Vehicle *vehicle) {
    return vehicle->speed < STANDING_SPEED && vehicle->odometer > vehicle->stop_line - STOP_PLAY;
}

/* The gap that it leaves beside another as it goes by. */
static inline double passing_gap(const Vehicle *vehicle, const Vehicle *other) {
    return traveller_is_narrow(&vehicle->traveller) ? LEAST_SIDE_GAP
                                                    : greater(other->manner.passing_gap, LEAST_SIDE_GAP);
}

static inline double vehicle_tail(const Vehicle *vehicle) {
    return vehicle->traveller.body.back + vehicle->berth;
}

static inline double leg_end(const Leg *leg) {
    return leg->base + leg->track->path.length;
}

/* What it takes while its nose comes on to a leg, and its axle is still on those before. */
static inline Band vehicle_entering_band(const Vehicle *vehicle, int index) {
    const Leg *leg = &vehicle->legs.items[index];
    Band band = leg->band;
    for (const Leg *before = leg - 1;
         before >= vehicle->legs.items && leg_end(before) > leg->base - vehicle->traveller.body.front; before--)
        band = band_hull(band, before->band);
    return band;
}

/* Where the track's own zones must do, a rig counts as its design vehicle. */
static inline BodyId leg_zone_body(const Leg *leg) {
    return leg->body == ON_COURSE ? leg->track->design : leg->body;
}

static inline double stopping_distance(double speed, double braking) {
    return square(speed) / (2 * braking);
}

static inline bool vehicle_can_stop(const Vehicle *vehicle, double odometer, double braking) {
    return vehicle->odometer + stopping_distance(vehicle->speed, braking) <= odometer;
}

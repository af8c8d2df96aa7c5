/* People on foot. Scripts choose how fast they go, which way, and when they cross; this module sees to it that no
 * vehicle on its tracks touches one, and that neither holds the other up for ever.
 *
 * A vehicle's "shadow" is the ground that it would sweep before it could stop. A walker never steps into a shadow, and
 * a driver never lets its shadow reach a walker. One who crosses also claims the line ahead, and drivers who can stop
 * short of that do. */
#pragma once

#include "traffic/traffic.h"
#include "walk/cells.h"
#include "walk/exposure.h"
#include "walk/wayfinding.h"

#define WALKER_BODY ((Body){.front = 0.15, .back = 0.15, .width = 0.46})
#define FASTEST_WALKER 6.0 /* m/s */

enum { MOST_WALKERS = 100000 };

typedef enum {
    GAIT_WALKING,
    GAIT_WAITING,  /* at a kerb */
    GAIT_ASKING,   /* it would cross, as soon as every driver can stop for it */
    GAIT_CROSSING, /* it has a claim */
    GAIT_STAYING,  /* at its goal */
} Gait;

typedef struct {
    uint64_t id;
    int kind;
    Vec2 position, direction;
    Vec2 last_position; /* a step ago */
    int level;
    double pace;  /* m/s that the crowd allows it */
    double aside; /* its liking for the left of a footway, from -1 to 1 */
    Gait gait;
    bool is_out;  /* it has come into the open, which it does only where no vehicle is */
    bool stays;   /* when it arrives */
    bool is_done; /* it goes at the end of this step */
    Tastes tastes;
    Whereabouts goal;
    WaypointArray way;
    int leg;       /* the waypoint that it is making for */
    int revision;  /* of the map, for which its way was found */
    int detours;   /* on this walk */
    double left;   /* the least that it has had left of this leg */
    double stuck;  /* s since that fell */
    double waited; /* s at this kerb */
    double started, distance;
    Vec2 shooed; /* the way out of ground that something wants; no length for none */
} Walker;

/* A chance to cross. */
typedef struct {
    double length, seconds;
    double gap;    /* s until the next vehicle that is not held by a signal; INFINITY for none */
    double waited; /* s, by whoever has been there longest */
    double queued; /* s that a driver who is about to go over it, or would but for walkers, has stood on its lane */
    double speed_limit;
    bool is_marked, is_signalled;
    Aspect aspect; /* of the traffic that comes straight over it, if it is signalled */
} CrossingOffer;

/* How walking reaches the scripts. All must be set. */
typedef struct {
    void *context;
    /* The share of its own speed that it keeps among so many to a square metre. */
    double (*pace)(void *context, const Walker *walker, double density);
    bool (*judge_crossing)(void *context, const Walker *walker, const CrossingOffer *offer);
    void (*arrive)(void *context, const Walker *walker, bool is_stranded);
} WalkingRules;

/* Ground near a walker that a vehicle is on, or is about to be. */
typedef enum {
    PERIL_STILL,  /* something stands there */
    PERIL_SHADOW, /* something moves there, or could not stop short of it */
    PERIL_WANTED, /* a driver would like to go there */
} PerilKind;

typedef struct {
    Slab slab;
    PerilKind kind;
    int next; /* of the same walker's; -1 for none */
} Peril;

/* What the drivers make of one walker in this step. */
typedef struct {
    int perils;      /* its first */
    bool is_refused; /* one of them cannot stop short of its claim */
} Notice;

/* A part of a vehicle at one point of its way ahead. */
typedef struct {
    Slab slab;
    double odometer, before; /* readings: its own, and that of the point before */
} Imprint;

typedef struct {
    char *name;
} WalkerKind;

typedef struct {
    long started, arrived, stranded;
    double longest_wait; /* at a kerb */
} WalkingTotals;

typedef struct {
    Traffic *traffic;
    const struct Ways *ways;
    WalkingRules rules;
    ARRAY(Walker) walkers; /* in order of id */
    ARRAY(WalkerKind) kinds;
    WalkingTotals totals;
    /* The rest is worked out from that, or lasts less than a step. */
    Wayfinder finder;
    bool is_filed; /* the cells are up to date */
    Cells close, far, claimants;
    ARRAY(Notice) notices; /* by walker */
    ARRAY(Peril) perils;
    ARRAY(Imprint) imprints;
    Grid obstacles;            /* of traffic's obstructions, by slot */
    ARRAY(Box) obstacle_boxes; /* with which each is in that */
    IntArray found, near;
    CrossedArray crossed;
} Walking;

typedef struct {
    uint64_t id;
    int kind;
    Whereabouts from;
    Tastes tastes;
    double aside;
} WalkerDef;

Walking *walking_create(Schedule *schedule, Traffic *traffic);
void walking_free(Walking *walking);

/* Adds the kind if it is new, and returns its index. */
int walking_kind(Walking *walking, const char *name);
/* It stays where it is until it is sent. No other walker may have its id. */
Walker *walking_add(Walking *walking, const WalkerDef *def);
/* False, with nothing changed, when there is no way. The map must be settled. */
bool walking_send(Walking *walking, Walker *walker, Whereabouts goal);
void walking_remove(Walking *walking, Walker *walker);
/* NULL when it is not out. Good until one is added or removed. */
Walker *walking_find(const Walking *walking, uint64_t id);
/* Brings the cells up to date. */
void walking_file(Walking *walking);

static inline double walker_speed(const Walker *walker) {
    return vec2_distance(walker->position, walker->last_position) / STEP_SECONDS;
}

static inline bool walker_is_at_kerb(const Walker *walker) {
    return walker->gait == GAIT_WAITING || walker->gait == GAIT_ASKING;
}

static inline bool walker_has_claim(const Walker *walker) {
    return walker->gait == GAIT_ASKING || walker->gait == GAIT_CROSSING;
}

/* True once in every `period` steps, at different steps for different walkers. */
static inline bool walker_is_due(const Walking *walking, const Walker *walker, int period) {
    return ((uint64_t)walking->traffic->steps + walker->id) % (uint64_t)period == 0;
}

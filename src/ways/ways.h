/* Railways and canals, and what runs on them.
 *
 * A *passage* is one way along them, from a first halt to a last. A *convoy* is a train, a tram or a boat on a passage.
 * It holds the ground from its tail to its reach, as a driver holds a claim, and no two hold the same ground. A
 * *crossing* is a part of a passage that street traffic also uses, which a convoy enters only while it is closed.
 * Scripts say when convoys leave and when crossings close. A distance on a passage is that of a convoy's nose. */
#pragma once

#include "traffic/parts.h"

#define PATCH_LENGTH 2.0      /* m */
#define CROSSING_SETBACK 3.0  /* m short of a crossing at which a convoy waits */
#define EMERGENCY_BRAKING 2.5 /* times a convoy's usual braking */

enum { MOST_HALTS = 64, MOST_PASSAGES = 1000, MOST_CONVOYS = 1000, STINT_MARKS = 5, PATCHES_IN_BLOCK = 16 };

/* The part of a passage that lies along one road. */
typedef struct {
    Entity road;
    bool forward;
    double from; /* it ends where the next begins */
    int level;
    double speed_limit;
    Vec2 marks[STINT_MARKS]; /* evenly along the road as it was, to tell whether an edit has moved it */
} Stint;

/* All the ground that a convoy sweeps along so much of its passage. */
typedef struct {
    Slab slab;
    int levels[2];
    double speed;       /* the most with its nose here, for the bends and limits ahead of it and beneath it */
    bool bars_standing; /* it would be in the way of a street, or of a convoy that is not just following it */
} Patch;

typedef struct {
    double acceleration, braking, bend_acceleration; /* m/s2 */
    double top_speed;
} Handling;

typedef struct {
    int number;
    int users; /* scripts that have planned it and not dropped it */
    int kind;
    RigId rig;
    Handling handling;
    Path path;
    ARRAY(Stint) stints;
    ARRAY(double) halts;
    /* Derived. */
    ARRAY(Patch) patches;
    ARRAY(Box) blocks; /* round each run of PATCHES_IN_BLOCK */
} Passage;

typedef enum {
    CONVOY_WAITING, /* for its ground */
    CONVOY_READY,   /* it has that, and waits for any crossing there to close */
    CONVOY_RUNNING,
} ConvoyStage;

typedef struct {
    uint64_t id; /* from among those of vehicles */
    int passage; /* its number */
    ConvoyStage stage;
    double nose, speed, last_move;
    double reach;
    double end;               /* where an edit has cut its passage, or else INFINITY */
    int halt;                 /* that it is at, or comes to next */
    double dwell;             /* s left at that */
    double started;           /* s */
    double standing, refused; /* s without a break; the second is of waiting for ground */
} Convoy;

/* Where a lane's traffic waits for a crossing. */
typedef struct {
    Pose pose; /* of the middle of the lane, just ahead of a waiting car */
    double width;
    int level;
    bool is_at_kerb;
} Barrier;

typedef struct {
    int passage;     /* its number */
    int first, last; /* patches */
    bool is_shared;  /* the passage runs along the street, so vehicles may stand on it while it is open */
    Aspect aspect;   /* to the street */
    double since;    /* s */
    Entity obstacle; /* while it is closed */
    ARRAY(Barrier) barriers;
} Crossing;

typedef ARRAY(Crossing) CrossingArray;

typedef struct Ways {
    Traffic *traffic;
    ARRAY(Passage) passages;
    ARRAY(Convoy) convoys;
    CrossingArray crossings;
    int last_number;
    /* The map for which all that is derived was worked out. No revision is 0. */
    int revision, retired;
} Ways;

Ways *ways_create(Schedule *schedule, Traffic *traffic);
void ways_free(Ways *ways);
/* Works out what is derived, if the settled map or the passages have changed. Not within a step. */
void ways_meet_map(Ways *ways);

/* NULL if there is no such thing. */
Passage *ways_passage(const Ways *ways, int number);
Convoy *ways_convoy(const Ways *ways, uint64_t id);

/* Takes the passage, unless it has its like already, and gives the number. */
int ways_keep_passage(Ways *ways, Passage *passage);

static inline bool ways_are_surveyed(const Ways *ways) {
    const Map *map = ways->traffic->map;
    return ways->revision == map->revision + 1 && ways->retired == map->retired.count;
}

static inline double crossing_from(const Crossing *crossing) {
    return crossing->first * PATCH_LENGTH;
}

static inline double crossing_to(const Crossing *crossing) {
    return (crossing->last + 1) * PATCH_LENGTH;
}

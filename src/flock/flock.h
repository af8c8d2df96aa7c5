/* A flock of birds of one kind. Each bird but the first has a leader, who is always its senior: less than half as far
 * down the list. So they form a tree with the first at its root, and no deeper than the logarithm of their number. */
#pragma once

#include "flock/habitat.h"
#include "flock/octree.h"

#define HIGHEST_FLIGHT 2000.0 /* m */
#define FASTEST_BIRD 100.0    /* m/s */

enum { NO_LEADER = -1, BIRDS_WORTH_THREADS = 2000 };

typedef enum { FLOCKING_BY_LEADERS, FLOCKING_CLASSIC } Flocking;

/* How a kind of bird flies and looks. The weights are 1 for an ordinary flock. */
typedef struct {
    Flocking flocking;
    double separation, cohesion, alignment, purpose, fear, whim; /* the weights */
    double speed, top_speed;
    double agility;         /* m/s2, the most that it can accelerate */
    double spacing;         /* m within which it shies from another */
    double sight;           /* m within which a classic bird heeds others; and from its leader, at which one hurries */
    double lowest, highest; /* m above the ground that it likes to keep between */
    double shyness;         /* m from a moving vehicle at which it takes fright */
    double menace;          /* m from it at which its prey do */
    int octree_depth;
    double wingspan;
    Colour colour;
} Species;

typedef enum { BIRD_FLYING, BIRD_LANDING, BIRD_PERCHED } Activity;

typedef struct {
    Vec3 position;
    Vec3 velocity;  /* over the last step */
    Vec3 perch;     /* where it means to sit, while the flock settles */
    double turning; /* m/s2 to the left, lately */
    double alarm;   /* s until it is calm enough to land */
    int leader;
    Activity activity;
} Bird;

typedef ARRAY(Bird) BirdArray;

typedef enum { ERRAND_ROAM, ERRAND_FLY, ERRAND_SETTLE } Errand;

/* What a bird makes of those about it. */
typedef struct {
    Vec3 crowding;       /* away from those too close */
    Vec3 fright;         /* away from danger; 1 at the worst of one */
    Vec3 centre, course; /* the place and the velocity that it would match, if it has company */
    bool has_company;
    bool is_warned; /* one beside it has just taken fright */
    int senior;     /* the nearest of those too close that could lead it, or NO_LEADER */
} Senses;

typedef struct {
    char *name, *kind;
    char *prey; /* the kind that it hunts, or NULL */
    Species species;
    BirdArray birds;
    Errand errand;
    Vec3 goal; /* when it roams, its home */
    Random random;
    /* These last less than a step. */
    Octree octree;
    ARRAY(Senses) senses;
    BirdArray next;
    IntArray groups;
} Flock;

typedef struct {
    Vec3 centre, velocity;
    double spread;       /* m from the centre, as a root mean square */
    double polarisation; /* of those in the air: 1 when all fly one way, and near 0 when they fly every way */
    int perched, alarmed;
} FlockSummary;

/* The middle of what a script may set. */
Species species_usual(void);

/* Puts birds in the air about a point, which becomes their home. */
void flock_populate(Flock *flock, int count, Vec3 centre);
void flock_free(Flock *flock);
FlockSummary flock_summarise(const Flock *flock);

/* Any that sit take off. */
void flock_send(Flock *flock, Errand errand, Vec3 goal);
/* To the trees nearest a point. False, and nothing changes, if none is within reach. */
bool flock_roost(Flock *flock, const Habitat *habitat, Vec2 point, double reach);
/* To the ground about a point, or whatever roofs are over it. */
void flock_land(Flock *flock, const Habitat *habitat, Vec2 point, double radius);

/* Builds an octree of its birds. */
void flock_index(const Flock *flock, Octree *octree);

/* Into how many shares the work on its birds is best cut, for the threads. */
int flock_shares(const Flock *flock);

/* How many birds, from the first on, could lead this one. */
static inline int bird_seniors(int index) {
    return (index + 1) / 2;
}

/* The way that it faces on the map. */
static inline Vec2 bird_heading(const Bird *bird) {
    if (bird->activity != BIRD_PERCHED)
        return vec2_unit(vec3_flat(bird->velocity));
    return vec2_from_angle((double)(hash_number(0, bird->perch.x) % 360) * DEGREE);
}

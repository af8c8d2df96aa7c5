/* One step of Chipmunk2D, for the few bodies that move freely and whatever they might strike. Each step builds a space
 * afresh and frees it, so Chipmunk remembers nothing that a save would have to hold. */
#pragma once

#include "physics/tyres.h"

#define CRASHING_JOLT 1.5 /* m/s that a prop must take off a vehicle for that to be a crash */

typedef enum { ACTOR_TRAFFIC, ACTOR_VEHICLE, ACTOR_PROP } ActorRole;

/* Traffic keeps its velocity, as its tracks would have it, until it is struck. */
typedef struct {
    ActorRole role;
    Rigid rigid;     /* the bout's own copy */
    Chassis chassis; /* of a prop, only the grip counts */
    double toppling; /* m/s of a blow that fells a prop; INFINITY if none does */
    bool flattens;   /* once fallen, it goes under the wheels */
    bool fallen;
    bool active; /* it was moving freely, or it has been struck; what the step made of the others means nothing */
} Actor;

typedef struct {
    Vec2 ends[2];
} Wall;

typedef ARRAY(Wall) WallArray;

enum { TOUCHED_WALL = -1 };

/* Two actors met, or one met a wall. The first is the one that was coming on faster. */
typedef struct {
    int actors[2];
    Vec2 point;
    double speed;   /* at which they closed */
    double impulse; /* kg m/s that passed between them */
} Touch;

/* Zeroed, it is ready. */
typedef struct {
    ARRAY(Actor) actors;
    WallArray walls; /* on level 0 */
    ARRAY(Touch) touches;
    bool greeted; /* Chipmunk has had its chance to print its banner */
} Bout;

/* Moves the actors on by STEP_SECONDS, and lists the touches, one for each pair. */
void bout_step(Bout *bout);
/* Of its actors, walls and touches. */
void bout_clear(Bout *bout);
void bout_free(Bout *bout);

/* A body that is not on tracks: a prop, or a vehicle with its trailers. It is plain numbers, and all that Chipmunk is
 * told at the start of a step. */
#pragma once

#include "traffic/parts.h"

#define GRAVITY 9.81       /* m/s2 */
#define FASTEST_BODY 150.0 /* m/s */

/* Of a piece's centre, which is also that of its mass. */
typedef struct {
    Vec2 centre, velocity;
    double heading, spin;
} Motion;

typedef struct {
    Body body;        /* a prop's "axle" is its centre */
    double mass;      /* kg */
    double wheelbase; /* from its axle to the steered one, or to the hitch that draws it */
    double hitch;     /* of a trailer: m ahead of the axle of the piece that pulls it */
    Motion motion;
} Piece;

typedef struct {
    Entity entity;
    uint64_t id; /* as in the trace */
    int level;
    bool round;   /* a disc as wide as its body */
    bool resting; /* it stays as it is until it is struck or driven */
    ARRAY(Piece) pieces;
} Rigid;

/* Metres from its axle forward to its centre. */
static inline double piece_balance(const Piece *piece) {
    return (piece->body.front - piece->body.back) / 2;
}

static inline double piece_length(const Piece *piece) {
    return piece->body.front + piece->body.back;
}

/* Along its heading; negative in reverse. */
static inline double piece_speed(const Piece *piece) {
    return vec2_dot(piece->motion.velocity, vec2_from_angle(piece->motion.heading));
}

/* Of the point that lies `arm` from the centre. */
static inline Vec2 motion_velocity_at(const Motion *motion, Vec2 arm) {
    return vec2_advance(motion->velocity, vec2_left(arm), motion->spin);
}

Pose piece_axle(const Piece *piece);
Slab piece_slab(const Piece *piece);
/* About its centre, in kg m2. */
double piece_inertia(const Piece *piece);
/* Sets its motion to that of an axle which rolls without slipping. */
void piece_roll(Piece *piece, Pose axle, double speed, double spin);

/* It owns its pieces. */
Rigid rigid_copy(const Rigid *rigid);
void rigid_release(void *data);
/* As vehicle_parts gives those of one on tracks. Returns how many. */
int rigid_parts(const Rigid *rigid, double steer, Part parts[MOST_BODIES]);
double rigid_mass(const Rigid *rigid);
/* In kg m/s. */
Vec2 rigid_momentum(const Rigid *rigid);
/* No point of it moves faster than this. */
double rigid_greatest_speed(const Rigid *rigid);
Box rigid_bounds(const Rigid *rigid);
bool rigid_touches(const Rigid *rigid, const Slab *slab);
void rigid_rest(Rigid *rigid);

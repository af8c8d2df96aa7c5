/* What the ground does to a body: tyres that roll, steer, drive and brake within their grip, or plain sliding. */
#pragma once

#include "physics/rigid.h"

typedef struct {
    double throttle; /* from -1, in reverse, to 1 */
    double brake;    /* from 0 to 1 */
    double steer;    /* rad to the left, which the wheels then turn to */
    bool handbrake;  /* locks the rear wheels */
    bool hazards;    /* both indicators blink */
} Controls;

typedef struct {
    double grip;         /* the coefficient of friction */
    double lock;         /* rad */
    double acceleration; /* m/s2 from rest at full throttle */
    double top_speed;
    double steer; /* rad; where the wheels point now */
    Controls controls;
} Chassis;

/* Its controls would not move it, or its wheels, from rest. */
static inline bool chassis_is_idle(const Chassis *chassis) {
    return chassis->controls.throttle == 0 &&
           fabs(chassis->steer - clamp(chassis->controls.steer, -chassis->lock, chassis->lock)) < 1e-3;
}

/* Turns the wheels towards the angle that the controls ask for. */
void tyres_steer(Chassis *chassis, double seconds);
/* Changes the velocity and the spin of one of the rigid's pieces. */
void tyres_roll(const Chassis *chassis, Rigid *rigid, int index, double seconds);
/* The same for a piece with no wheels. */
void tyres_slide(Piece *piece, double friction, double seconds);

/* A vehicle's body on a manoeuvre, while the vehicle keeps its place in its lane. */
#pragma once

#include "parking/manoeuvre.h"
#include "traffic/obstacles.h"

#define TAKING_OVER 1.8 /* m/s below which a car on its tracks can begin one */
#define ROLLING_ON 1.8  /* m/s at which it comes back to them */

/* The claim must have been cleared. */
void excursion_begin(Traffic *traffic, Vehicle *vehicle, Manoeuvre *manoeuvre, const Obstacle *claim);
/* In each step, once its driver has decided. */
void excursion_hold_place(Vehicle *vehicle);
/* Moves it for a step, stopping for walkers, and returns the metres. */
double excursion_advance(Traffic *traffic, Vehicle *vehicle, Manoeuvre *manoeuvre, bool rolls_on);
/* The manoeuvre is over, and has ended at that odometer reading. */
void excursion_drive_on(Traffic *traffic, Vehicle *vehicle, const Manoeuvre *manoeuvre, double odometer);

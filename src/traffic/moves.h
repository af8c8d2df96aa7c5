/* Moving sideways in the middle of a road: within a lane, into the next, or part of the way. */
#pragma once

#include "traffic/merging.h"

#define EASY_MOVE 2.4 /* m/s2 sideways */

/* Whether it has a lane to itself in which to begin one, with no claim beyond it. */
bool move_is_allowed(const Vehicle *vehicle);
/* The first lane that runs its way on which it could not take that band, measured on its own lane, up to the odometer
 * reading `until`; NULL when there is none. */
Track *move_barred_on(Traffic *traffic, const Vehicle *vehicle, Band band, double until);
/* The same for a shift, which must also not take it into an obstacle that it could not stop for. */
bool move_is_free(Traffic *traffic, const Vehicle *vehicle, const Shift *shift);
/* The shift is measured on its own lane. From now on it belongs to `lane`, which may be that one. */
void move_begin(Traffic *traffic, Vehicle *vehicle, Shift shift, Track *lane);
/* The first behind it in that band of the lane who could do so in comfort, and holds no claim beyond it, hangs back. */
void move_ask_to_be_let_in(Traffic *traffic, const Vehicle *vehicle, Track *lane, Band band, double stops_by);

/* What one who is refused asks of others, so that nobody starves: room kept for it, and ground kept clear for its
 * swing. */
#pragma once

#include "traffic/stretch.h"

void favours_ask(Traffic *traffic, const Stretch *stretch);
/* Asks it to stop at that reading for a moment, unless it has been asked to stop sooner. */
void favours_hold_at(const Traffic *traffic, Vehicle *vehicle, double line, Entity favoured);
/* For one that stands between two lanes and must get into its own: nobody new comes on to that meanwhile. */
void favours_keep_lane(Traffic *traffic, const Vehicle *vehicle);
/* How much of a lane is kept for one who has waited longer than this vehicle. */
double favours_promised_length(const Traffic *traffic, const Vehicle *vehicle, const Track *lane);

/* Feet and wheels wear grass and scrub to bare earth, and it grows back. */
#pragma once

#include "sim/world.h"

#define FOOTFALL_WEAR 0.04 /* of a strip one cell wide, for each who walks along it */

/* Wears a strip one cell wide by that share. Returns the tiles that it worked on, as a measure of its cost. Once
 * MOST_COVER_TILES are worn, no others are until some grow over. */
int wear_tread(Cover *cover, Vec2 from, Vec2 to, double share);
/* From 0 to 1. */
double wear_at(const Cover *cover, Vec2 point);
/* The system; its context is the world. */
void wear_step(void *context);

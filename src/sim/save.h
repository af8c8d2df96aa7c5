/* A world in a save. Its tracks and claims are saved as they are, so that it goes on exactly. Where they cannot be
 * used, because this release derives more than the one that saved them did, the world is read without them: the map is
 * derived afresh from its roads, and vehicles are put back by their journeys. */
#pragma once

#include "sim/journeys.h"

/* Raise it when the tracks and claims of older saves would no longer be safe to drive on. */
enum { TRACKS_VERSION = 1 };

extern const Schema WORLD_SCHEMA;

/* As one value. The map is settled first. */
void world_write(World *world, Writer *writer);
/* Into a world that has just been created, which on failure is fit only to be freed. With `journeys`, the tracks are
 * left out, and the caller must then have the map's rules ready and call world_derive_afresh. */
bool world_read(World *world, Reader *reader, Journeys *journeys);
void world_derive_afresh(World *world);

/* Every vehicle that has a driver, in an order that a save keeps. */
void world_each_driven(World *world, void (*visit)(void *context, Vehicle *vehicle), void *context);

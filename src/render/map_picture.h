/* Keeps a map's roads, junctions and areas sorted into chunks, and has a chunk painted again when one of its own
 * changes or goes. */
#pragma once

#include "paint/painter.h"
#include "render/chunks.h"

typedef struct MapPicture MapPicture;

/* The map and the palette must outlive it. Destroy it before its renderer. */
MapPicture *map_picture_create(Renderer *renderer, Map *map, const Palette *palette);
void map_picture_destroy(MapPicture *picture);

/* Takes in the settled map's changes, clearing its `stale_picture` tags. */
void map_picture_follow(MapPicture *picture);
/* Whether it has taken in every edit. Nothing may be painted until it has. */
bool map_picture_is_current(const MapPicture *picture);
/* Has everything painted again, as when the palette has changed. */
void map_picture_spoil(MapPicture *picture);
ChunkCache *map_picture_chunks(const MapPicture *picture);

/* Keeps what does not move on the graphics card, in square chunks. A thing belongs to the chunk that holds its centre
 * and may reach beyond it. A chunk is painted only when it is in view, and again only when it has been edited or the
 * zoom has moved to another band of detail. */
#pragma once

#include "draw/layers.h"
#include "render/renderer.h"

enum { CHUNK_METRES = 1000 };

typedef struct {
    int16_t column, row;
} ChunkKey;

/* Fills `layers`, whose origin and tolerance are set. It may leave out what is too small to see at that tolerance,
 * which is between a sixteenth and a quarter of a pixel at quality 1. It must not call the cache. */
typedef void ChunkPainter(void *context, ChunkKey key, Layers *layers);

typedef struct ChunkCache ChunkCache;

ChunkKey chunk_at(Vec2 point);

/* Destroy it before its renderer. */
ChunkCache *chunk_cache_create(Renderer *renderer, ChunkPainter *painter, void *context);
void chunk_cache_destroy(ChunkCache *cache);

/* Says that a chunk exists. A new `revision` marks it as edited; the same one changes nothing, so this may be called
 * every frame. `bounds` holds all that it will paint, and is empty for a chunk that no longer has anything. */
void chunk_cache_set(ChunkCache *cache, ChunkKey key, Box bounds, uint64_t revision);
/* Forgets every chunk. */
void chunk_cache_clear(ChunkCache *cache);

/* Call once a frame, after renderer_begin. Paints the stale chunks in view until `budget_seconds` have passed: always
 * at least one, and all if it is INFINITY. The rest keep their old look. Returns whether none is left stale. */
bool chunk_cache_update(ChunkCache *cache, double quality, double budget_seconds);
/* Draws the layers from `lowest` to `highest` inclusive, each across all chunks before the next, in one draw call. */
void chunk_cache_draw(ChunkCache *cache, int lowest, int highest);

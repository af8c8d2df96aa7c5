/* The GL side of the chunk cache: the painted layers of all chunks in one pair of buffers. */
#pragma once

#include "render/chunks.h"
#include "render/pool.h"

typedef struct {
    int layer;
    int first_index, index_count; /* Within its chunk's block. */
} StoredLayer;

/* Zeroed, it holds nothing. */
typedef struct {
    ARRAY(StoredLayer) layers;
    int vertex_block, index_block;
    Box bounds;
} StoredChunk;

typedef struct {
    int layer;
    int order; /* Of its chunk, among those queued. */
    int first_vertex, first_index, index_count;
} QueuedLayer;

typedef struct {
    GLuint vertex_array;
    Pool vertices, indices;
    ARRAY(QueuedLayer) queue;

    /* The arguments of a draw call, kept for their memory. */
    ARRAY(GLsizei) counts;
    ARRAY(const void *) offsets;
    ARRAY(GLint) bases;
} ChunkStore;

Vec2 chunk_origin(ChunkKey key);

ChunkStore chunk_store_create(void);
void chunk_store_free(ChunkStore *store);

/* The layers' origin is the chunk's. */
StoredChunk chunk_store_add(ChunkStore *store, ChunkKey key, const Layers *layers);
/* For when there is time to spare. */
void chunk_store_make_room(ChunkStore *store);
void chunk_store_remove(ChunkStore *store, StoredChunk *chunk);

/* Queues the chunk's layers from `lowest` to `highest`, to be drawn before the store next changes. */
void chunk_store_queue(ChunkStore *store, const StoredChunk *chunk, int lowest, int highest);
/* Draws the queue, lowest layer first, and empties it. */
void chunk_store_draw(ChunkStore *store, Renderer *renderer);

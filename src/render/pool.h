/* One GL buffer shared among many blocks of items, so that one draw call can reach them all. */
#pragma once

#include "base/array.h"

#include <glad/gl.h>

typedef struct {
    int first, count; /* A block of no items is a free handle. */
} PoolBlock;

/* Zeroed but for its item size, a pool is empty and ready. */
typedef struct {
    int item_size;
    GLuint buffer; /* Adding may replace it, and move every block. */
    int capacity;
    ARRAY(PoolBlock) blocks;
} Pool;

/* Copies in one or more items, and returns the index of their block in `blocks`. */
int pool_add(Pool *pool, const void *items, int count);
/* Moves the blocks now if it is nearly full, so that adding need not soon. */
void pool_make_room(Pool *pool);
void pool_remove(Pool *pool, int block);
void pool_free(Pool *pool);

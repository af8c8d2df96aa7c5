/* A block goes in the first gap that holds it. When none does, all move to a new buffer with room to spare. */
#include "render/pool.h"

#include <assert.h>

static GLsizeiptr bytes(const Pool *pool, int count) {
    return (GLsizeiptr)count * pool->item_size;
}

static void repack(Pool *pool, int extra) {
    int needed = extra;
    array_each(block, &pool->blocks)
        needed += block->count;
    pool->capacity = needed + needed / 2;
    int used = 0;

    GLuint fresh;
    glGenBuffers(1, &fresh);
    glBindBuffer(GL_COPY_READ_BUFFER, pool->buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, fresh);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes(pool, pool->capacity), NULL, GL_STATIC_DRAW);
    array_each(block, &pool->blocks) {
        if (block->count == 0)
            continue;
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, bytes(pool, block->first), bytes(pool, used),
                            bytes(pool, block->count));
        block->first = used;
        used += block->count;
    }
    glDeleteBuffers(1, &pool->buffer);
    pool->buffer = fresh;
}

static int compare_first_first(const void *one, const void *other) {
    return ((const PoolBlock *)one)->first - ((const PoolBlock *)other)->first;
}

/* Where it begins; -1 for none. */
static int find_gap(const Pool *pool, int count) {
    ARRAY(PoolBlock) taken = {0};
    array_each(block, &pool->blocks)
        if (block->count > 0)
            array_push(&taken, *block);
    array_sort(&taken, compare_first_first);
    int first = 0;
    for (int i = 0; i < taken.count && taken.items[i].first - first < count; i++)
        first = taken.items[i].first + taken.items[i].count;
    array_free(&taken);
    return count <= pool->capacity - first ? first : -1;
}

void pool_make_room(Pool *pool) {
    int spare = pool->capacity / 4;
    if (spare > 0 && find_gap(pool, spare) < 0)
        repack(pool, 0);
}

static int free_handle(Pool *pool) {
    for (int i = 0; i < pool->blocks.count; i++)
        if (pool->blocks.items[i].count == 0)
            return i;
    array_push(&pool->blocks, (PoolBlock){0});
    return pool->blocks.count - 1;
}

int pool_add(Pool *pool, const void *items, int count) {
    assert(count > 0);
    if (find_gap(pool, count) < 0)
        repack(pool, count);
    int first = find_gap(pool, count);
    glBindBuffer(GL_COPY_WRITE_BUFFER, pool->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, bytes(pool, first), bytes(pool, count), items);
    int block = free_handle(pool);
    pool->blocks.items[block] = (PoolBlock){first, count};
    return block;
}

void pool_remove(Pool *pool, int block) {
    pool->blocks.items[block].count = 0;
}

void pool_free(Pool *pool) {
    glDeleteBuffers(1, &pool->buffer);
    array_free(&pool->blocks);
    *pool = (Pool){.item_size = pool->item_size};
}

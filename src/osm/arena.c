#include "osm/arena.h"

enum { BLOCK_SIZE = 256 * 1024, LARGE_SIZE = BLOCK_SIZE / 8, ALIGNMENT = 8 };

static char *add_block(Arena *arena, size_t size) {
    char *block = NEW_MANY(char, size);
    array_push(&arena->blocks, block);
    return block;
}

void *arena_allocate(Arena *arena, size_t size) {
    if (size > LARGE_SIZE)
        return add_block(arena, size);
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->next || padded > arena->room) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    char *start = arena->next;
    arena->next += padded;
    arena->room -= padded;
    return start;
}

void *arena_copy(Arena *arena, const void *source, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, source, size) : copy;
}

void arena_free(Arena *arena) {
    array_each(block, &arena->blocks)
        free(*block);
    array_free(&arena->blocks);
    *arena = (Arena){0};
}

/* Memory for many small things that never move and are freed together. A zeroed arena is empty and ready. */
#pragma once

#include "base/array.h"

typedef struct {
    ARRAY(char *) blocks;
    char *next;
    size_t room;
} Arena;

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* `source` may be NULL when `size` is 0. */
void *arena_copy(Arena *arena, const void *source, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

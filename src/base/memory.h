/* Allocation that never returns NULL: with no memory left, the program says so and exits. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* Zeroed room for `count` items. Release it with free(). */
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/* Room that begins on a cache line, with the first `kept` bytes of `block`, which it frees. */
void *memory_move_aligned(void *block, size_t kept, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_MANY(Type, count) ((Type *)memory_zeroed((size_t)(count), sizeof(Type)))
#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

#define SWAP(first, second)                                                                                            \
    do {                                                                                                               \
        __typeof__(first) swapped = (first);                                                                           \
        (first) = (second);                                                                                            \
        (second) = swapped;                                                                                            \
    } while (0)

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static void *checked(void *block) {
    if (block)
        return block;
    fputs("byway: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *memory_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, count ? count : 1, size ? size : 1));
}

void *memory_move_aligned(void *block, size_t kept, size_t count, size_t size) {
    void *moved = NULL;
    size_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes) && posix_memalign(&moved, CACHE_LINE, bytes ? bytes : 1) != 0)
        moved = NULL;
    checked(moved);
    if (kept > 0)
        memcpy(moved, block, kept);
    free(block);
    return moved;
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}

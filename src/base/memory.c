#include "base/memory.h"

#include "base/pages.h"

#include <stdio.h>
#include <string.h>

static void *checked(void *block) {
    if (block)
        return block;
    fputs("byway: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *noted(void *block, size_t size) {
    pages_note_block(checked(block), size);
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    return noted(calloc(count ? count : 1, size ? size : 1), count * size);
}

void *memory_resize(void *block, size_t count, size_t size) {
    return noted(reallocarray(block, count ? count : 1, size ? size : 1), count * size);
}

void *memory_move_aligned(void *block, size_t kept, size_t count, size_t size) {
    void *moved = NULL;
    size_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes) && posix_memalign(&moved, CACHE_LINE, bytes ? bytes : 1) != 0)
        moved = NULL;
    noted(moved, bytes);
    if (kept > 0)
        memcpy(moved, block, kept);
    free(block);
    return moved;
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}

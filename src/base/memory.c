#include "base/memory.h"

#include "base/pages.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { MOVED_AT_ONCE = 1 << 20 }; /* bytes, in whole pages */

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

/* The system takes back each piece of a large block once it is copied, so that the two never both take memory. */
static void move_bytes(char *to, char *from, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t piece = MOVED_AT_ONCE - (uintptr_t)(from + done) % MOVED_AT_ONCE;
        piece = piece < size - done ? piece : size - done;
        memcpy(to + done, from + done, piece);
        if (piece == MOVED_AT_ONCE)
            madvise(from + done, piece, MADV_DONTNEED);
        done += piece;
    }
}

void *memory_move_aligned(void *block, size_t kept, size_t count, size_t size) {
    void *moved = NULL;
    size_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes) && posix_memalign(&moved, CACHE_LINE, bytes ? bytes : 1) != 0)
        moved = NULL;
    move_bytes(noted(moved, bytes), block, kept);
    free(block);
    return moved;
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}

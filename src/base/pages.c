#include "base/pages.h"

#include <stdlib.h>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)

#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_PAGE = 2 << 20, HEAP_STEP = 8 * LARGE_PAGE };

/* Of the one heap that a process has; NULL until large pages are preferred. */
static _Atomic(char *) advised_end;

static void advise(char *start, const char *end) {
    start -= (uintptr_t)start % (uintptr_t)getpagesize();
    if (end > start)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}

/* The heap grows in long steps, so that most of each is still untouched when it is advised. */
void pages_prefer_large(void) {
    mallopt(M_TOP_PAD, HEAP_STEP);
    mallopt(M_MMAP_THRESHOLD, 2 * LARGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_STEP);
    mallopt(M_ARENA_MAX, 1);
    advised_end = sbrk(0);
}

void pages_note_block(void *block, size_t size) {
    char *advised = atomic_load_explicit(&advised_end, memory_order_relaxed);
    char *end = advised ? sbrk(0) : NULL;
    if (end != advised) {
        advise(advised, end);
        advised_end = end;
    }
    if (advised && size >= LARGE_PAGE && (char *)block > end)
        advise(block, (char *)block + malloc_usable_size(block));
}

#else

void pages_prefer_large(void) {
}

void pages_note_block(void *block, size_t size) {
    (void)block;
    (void)size;
}

#endif

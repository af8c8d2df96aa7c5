/* Large pages of memory. A step in a big town reads all over the heap, and takes a quarter longer with small ones.
 * Where the system has none to give, this does nothing. */
#pragma once

#include <stddef.h>

/* Once, as the program starts. */
void pages_prefer_large(void);
/* After each allocation. */
void pages_note_block(void *block, size_t size);

/* Writing a file so that a kill, a power cut or a full disk leaves the one that was there whole. A link is followed,
 * and a device or a pipe is simply written to. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* A file that is being written, and that takes the place of the one at its path only once it is whole. */
typedef struct Draft Draft;

/* NULL on failure. */
Draft *draft_open(const char *path, Error *error);
FILE *draft_file(const Draft *draft);
/* Whether every write so far has succeeded. Ask soon after writing, while the cause of a failure is known. */
bool draft_is_sound(const Draft *draft, Error *error);

typedef enum {
    KEEP_SURELY, /* waits for the disk */
    KEEP_QUICKLY /* for what is written often and can be made again: proof against all but a power cut */
} Durability;

/* Both free it. Discarding takes NULL too. */
bool draft_keep(Draft *draft, Durability durability, Error *error);
void draft_discard(Draft *draft);

/* It need not check its writes. If it fails for a reason of its own, nothing is replaced. */
typedef bool FileWriter(void *context, FILE *file, Error *error);

bool replace_file(const char *path, const void *bytes, size_t size, Error *error);
bool replace_file_by(const char *path, FileWriter *write, void *context, Error *error);
/* Whether that looks possible, for saying so before long work and not after it. */
bool replace_is_possible(const char *path, Error *error);

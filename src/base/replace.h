/* Writing a file so that a kill, a power cut or a full disk leaves the one that was there whole. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* It need not check its writes. If it fails for a reason of its own, nothing is replaced. */
typedef bool FileWriter(void *context, FILE *file, Error *error);

/* A link is followed, and a device or a pipe is simply written to. */
bool replace_file(const char *path, const void *bytes, size_t size, Error *error);
bool replace_file_by(const char *path, FileWriter *write, void *context, Error *error);
/* Whether that looks possible, for saying so before long work and not after it. */
bool replace_is_possible(const char *path, Error *error);

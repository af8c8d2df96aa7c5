/* The files that a command line names for writing. */
#pragma once

#include "app/options.h"

/* Fails if one would take the place of an input, of a script or of another, or is a "-" that its flag does not take.
 * `root` holds the bundled worlds, and is NULL for a command that opens none. */
bool outputs_check(const Options *options, const char *root, Error *error);

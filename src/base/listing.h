/* Finding files by a pattern of the shell's. */
#pragma once

#include <glob.h>

/* The paths in the folder that fit, in order. The folder's own name is no pattern. Free them with globfree. */
glob_t listing_find(const char *folder, const char *pattern);

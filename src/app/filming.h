/* What `--gif` and `--frames` ask for: the end of a run, at the pace of real time. */
#pragma once

#include "app/display.h"

typedef struct Filming Filming;

/* For a run of so many steps. NULL on failure. */
Filming *filming_begin(Scripts *scripts, const Options *options, const char *root, long steps, Error *error);
/* Before the first step, and after each. */
bool filming_see(Filming *filming, Error *error);
/* Frees it. */
bool filming_finish(Filming *filming, Error *error);
/* Frees it, and writes no GIF. */
void filming_abandon(Filming *filming);

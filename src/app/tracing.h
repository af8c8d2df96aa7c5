/* Where a run's trace goes. With no --trace, all of this does nothing. */
#pragma once

#include "app/options.h"
#include "base/replace.h"
#include "sim/world.h"

typedef struct {
    const char *name;
    FILE *file;
    Draft *draft; /* that the file belongs to, if any */
    bool is_live; /* each step is sent on as it is written */
} Tracing;

bool tracing_takes_output(const Options *options);
/* Writes the header and the world as it is. Finish or abandon it, even after a failure. */
bool tracing_begin(Tracing *tracing, const Options *options, const World *world, Error *error);
bool tracing_add(Tracing *tracing, const World *world, Error *error);
bool tracing_finish(Tracing *tracing, Error *error);
/* An earlier trace that this one was to replace is left as it was. */
void tracing_abandon(Tracing *tracing);

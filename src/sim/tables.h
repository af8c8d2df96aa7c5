/* A survey's tallies as CSV files: roads, turns, trips and detectors. docs/measuring.md describes the columns. */
#pragma once

#include "base/error.h"
#include "sim/world.h"

/* Makes the folder if need be, so that a long run does not end by finding that it cannot. */
bool tables_prepare(const char *folder, Error *error);
bool tables_write(const World *world, const char *folder, Error *error);

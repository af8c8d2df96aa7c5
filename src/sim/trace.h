/* The trace: CSV with one row for each body at each step. docs/commands.md describes the columns. */
#pragma once

#include "sim/world.h"

#include <stdio.h>

void trace_write_header(FILE *file);
void trace_write_step(FILE *file, const World *world);

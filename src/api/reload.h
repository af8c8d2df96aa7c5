/* What scripts.c and reload.c share. */
#pragma once

#include "api/state.h"

/* Runs the stock game and the mods for the first time. */
bool reload_first(Scripts *scripts, Error *error);

void scripts_renew_shelves(Scripts *scripts, Shelf first, Shelf end);
void scripts_drop_shelves(const Scripts *scripts, const int *shelves, Shelf first, Shelf end);
/* The caller has dealt with the world before. */
void scripts_start_world(Scripts *scripts, uint64_t seed);
void scripts_end_world(Scripts *scripts);

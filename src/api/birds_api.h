/* What the rest of src/api needs of byway.birds. */
#pragma once

#include "api/state.h"

/* bird_kinds.c */
int define_bird(lua_State *lua);
/* Overlays the fields of the table at `index`. On an error nothing has changed. */
void flock_tune(lua_State *lua, Flock *flock, int index);
/* Gives the flocks their kinds' new definitions. */
void birds_refresh(lua_State *lua);
/* Pushes a table of all that a flock flies by. */
void species_push(lua_State *lua, const Flock *flock);

extern const Record BIRD_KIND_RECORD;
extern const Module BIRDS_MODULE;

/* What the files behind byway.walking share. */
#pragma once

#include "api/state.h"

#define WALKER_TAGS "walker_tags" /* in the scripts' state: by id */

extern const Module WALKING_MODULE;
extern const Record WALKER_KIND_RECORD, CROSSING_OFFER_RECORD, WALKER_ARRIVED_RECORD;

static inline Walking *walking_of(lua_State *lua) {
    return scripts_of(lua)->world->walking;
}

/* walker_kinds.c */
int define_walker(lua_State *lua);
void walkers_attach(Scripts *scripts);
/* Those of the kind's usual walker. `spread` is set to how far the speeds of others lie about its. */
Tastes walker_kind_tastes(lua_State *lua, const char *kind, double *spread);
/* Pushes a table with what can be read of it at any time, its tag among that. */
void walker_push(lua_State *lua, const Walker *walker);
/* Pops its new tag. */
void walker_set_tag(lua_State *lua, uint64_t id);

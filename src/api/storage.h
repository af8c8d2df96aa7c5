/* The state that scripts keep in a world: each mod's storage, its timers, components and random numbers, and which
 * migrations have run. It is all one table of plain data. */
#pragma once

#include "api/mods.h"

void mod_state_push(lua_State *lua);
/* Pushes the table of that name within it. */
void mod_state_push_part(lua_State *lua, const char *name);
/* Adds one to the counter of that name, and returns it. */
lua_Integer mod_state_count(lua_State *lua, const char *name);
/* Takes the state from the table at `index`, which is used up. Tables of storage that scripts hold stay good. */
void mod_state_restore(lua_State *lua, int index);
/* Runs, in order, the migrations that this world has not yet had. */
void migrations_run(Scripts *scripts);

/* For a new world. Storage is not the world's alone, for scripts hold it: a reload's scratch world shares it. */
void mod_state_start(lua_State *lua);
/* Notes the state as the mods have left it by loading, and gives that to a new world. */
void mod_state_keep_first(lua_State *lua);
void mod_state_take_first(lua_State *lua);
uint64_t mod_state_digest(void *context);

void storage_push(lua_State *lua, const Mod *mod);
int migration_declare(lua_State *lua);

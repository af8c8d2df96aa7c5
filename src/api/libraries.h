/* Lua's own libraries as scripts have them: nothing reaches outside, all work is counted, and every result is the same
 * in every process. */
#pragma once

#include "api/budget.h"

/* libraries.c: fills the shelf of globals, from which each mod's are copied. */
void libraries_open(lua_State *lua);
/* Gives the copy of `math` on top the mod's own random numbers. */
void libraries_add_random(lua_State *lua, const Mod *mod);
/* Replaces functions of the table on top. Each new one has the old as its upvalue. */
void library_wrap(lua_State *lua, const luaL_Reg *functions);

/* Within such a function: the old one. It has no upvalues of its own, so it can be run in place. */
static inline int call_wrapped(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Each of these changes the library on top. */
void ordering_install_basics(lua_State *lua);
void lists_install(lua_State *lua);
void patterns_install(lua_State *lua);

/* ordering.c: pushes a list of the table's keys in the order of `pairs`, and returns their number. */
int ordered_keys_push(lua_State *lua, int table);

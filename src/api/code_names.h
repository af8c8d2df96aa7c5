/* A save holds no code. A function or a class in saved state is named by the way to it from what the scripts have
 * defined, such as the definition of a driver, then its `params`, then `curve`; and is looked for there on opening. */
#pragma once

#include "api/state.h"

/* Pushes a table of the places that names start from. `controls` is the stack index of a world's junction controls. */
void code_roots_push(lua_State *lua, int controls);
/* Pushes the name of each Lua function and each metatable that can be reached from the roots, by that value. */
void code_names_push(lua_State *lua, int roots);
/* Pushes what has that name, or nil. */
void code_find(lua_State *lua, int roots, const char *name, size_t length);

/* Where each driver's `me` is kept. As a table it takes nearly a kilobyte, and compiled drivers never read it, so one
 * that no script holds is packed: it keeps just the numbers in which drivers of its kind differ, and shares the rest.
 */
#pragma once

#include "api/state.h"

/* Gives the vehicle an empty one, and with that its `script`. */
void me_create(lua_State *lua, Vehicle *vehicle);
/* No script may hold it. */
void me_pack(lua_State *lua, const Vehicle *vehicle);
/* Pushes it as a table of its own, which it then stays. */
void me_push(lua_State *lua, const Vehicle *vehicle);
/* Pushes it for the core to read. True when that table is only lent, until the next call. */
bool me_peek(lua_State *lua, const Vehicle *vehicle);
/* Tells the one on top its vehicle's present speeds. */
void me_set_speeds(lua_State *lua, const Vehicle *vehicle);

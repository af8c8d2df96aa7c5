/* What a rule does to many of its junction's turns in one call. They are given as a text with a letter for each.
 */
#pragma once

#include "api/handles.h"

/* For JUNCTION_CLASS. */
int signalling_set_aspects(lua_State *lua);
int signalling_demand(lua_State *lua);
int signalling_await(lua_State *lua);

/* `early` are those to whom the turn is open whatever its aspect. */
void signalling_switch(lua_State *lua, Track *turn, Aspect aspect, Users early);

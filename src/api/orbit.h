/* The part of byway.view that is for looking at flocks. */
#pragma once

#include "api/interface.h"

int view_orbit(lua_State *lua);
int view_to_space(lua_State *lua);
int view_show_guides(lua_State *lua);

extern const Record ORBIT_RECORD, GUIDES_RECORD;

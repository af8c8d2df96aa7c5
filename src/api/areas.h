/* Buildings and pieces of ground, as scripts add, find, change and remove them. An edit names an area by its outline,
 * so that the log of edits holds only plain data. */
#pragma once

#include "api/state.h"

int map_area_call(lua_State *lua);
int map_areas_call(lua_State *lua);
int map_buildings_call(lua_State *lua);
int map_building_call(lua_State *lua);
/* For map.remove and map.change, when their first argument is an area. */
int area_remove_call(lua_State *lua);
int area_change_call(lua_State *lua);

extern const Record AREA_RECORD, AREA_CHANGE_RECORD, FOUND_AREA_RECORD, BUILDING_RECORD;

/* What scripts can do to one vehicle. */
#pragma once

#include "api/handles.h"

int vehicle_tune(lua_State *lua);
int vehicle_reroute(lua_State *lua);
int vehicle_remove(lua_State *lua);
/* Pushes the params that scripts have given this one driver, or nil. */
void tuning_push(lua_State *lua, const Vehicle *vehicle);

/* drivers.c: after its `me` has changed. */
void driver_read_manner(Scripts *scripts, Vehicle *vehicle);

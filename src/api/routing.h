/* byway.routing, and what scripts can do to one vehicle. */
#pragma once

#include "api/handles.h"
#include "traffic/departure.h"

extern const Module ROUTING_MODULE;

/* traffic_api.c: from the value on top, which `name` names in an error. */
Endpoint endpoint_read(lua_State *lua, const char *name);

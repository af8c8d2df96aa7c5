/* byway.routing: what roads seem to cost, and the ways that follow from that. */
#pragma once

#include "api/handles.h"
#include "traffic/departure.h"

extern const Module ROUTING_MODULE;

/* Charges the script for one search. */
void routing_note_search(lua_State *lua);

/* traffic_api.c: from the value on top, which `name` names in an error. */
Endpoint endpoint_read(lua_State *lua, const char *name);

/* A vehicle's bodies as scripts see them: where they are, and where they would be along a route. */
#pragma once

#include "api/state.h"
#include "traffic/demand.h"
#include "traffic/parts.h"

extern const Record PART_RECORD;

/* Each pushes one result and returns 1. */
int parts_push(lua_State *lua, const Part *parts, int count);
int swept_path_push(lua_State *lua, Traffic *traffic, const FlowDef *trip);

/* The functions of byway.traffic that read and change the demand that has been asked for. */
#pragma once

#include "api/binding.h"
#include "traffic/demand.h"

int demand_list_flows(lua_State *lua);
int demand_change(lua_State *lua);
int demand_describe_kept(lua_State *lua);
extern const Record FLOW_STATE_RECORD, FLOW_CHANGE_RECORD;

/* From traffic_api.c. */
/* From the options at `index`, or else just `kind`, or else the default kind. */
Mix mix_read(lua_State *lua, int index, const char *kind);
/* Raises an error while demand may not change. */
Traffic *open_traffic(lua_State *lua);

/* What the files that show traffic to the player share. */
#pragma once

#include "api/handles.h"
#include "api/interface.h"
#include "traffic/parts.h"

Observer *observer_of(lua_State *lua);

/* Its bodies where the picture has them. Returns how many. */
int screen_parts(lua_State *lua, const Vehicle *vehicle, Part parts[MOST_BODIES]);
/* Of the first of those. */
Vec2 screen_middle(lua_State *lua, const Vehicle *vehicle);

static inline bool track_is_shown(const Track *track) {
    return track && !track->retired;
}

/* The level above whose roads a mark on the track must be drawn. */
static inline int upper_level(const Track *track) {
    return (int)clamp(greater(track->levels[START], track->levels[END]), 0, DEEPEST_LEVEL);
}

/* traffic_sketch.c */
int sketch_vehicle(lua_State *lua);
int sketch_sweep(lua_State *lua);
int sketch_route(lua_State *lua);
int sketch_way(lua_State *lua);
int sketch_claims(lua_State *lua);

/* tint.c */
int sketch_tint(lua_State *lua);
int sketch_zones(lua_State *lua);

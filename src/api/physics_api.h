/* What the files behind byway.physics share, and what the rest of src/api needs of them. */
#pragma once

#include "api/handles.h"

static inline Physics *physics_of(lua_State *lua) {
    return scripts_of(lua)->world->physics;
}

/* physics_api.c */
/* Raises an error while the core is walking its vehicles. */
Physics *changeable_physics(lua_State *lua);
/* From the table at `index`. */
Controls controls_read(lua_State *lua, int index);
void free_body_push(lua_State *lua, Entity entity);

/* pilots.c */
int define_pilot(lua_State *lua);
/* Once for each world. */
void pilots_attach(Scripts *scripts);
/* Tells physics of the kind of vehicle whose definition is at `index`. */
void kind_build_compile(lua_State *lua, int index, int kind);
/* The handle of a vehicle or a prop; nil for no entity. Returns 1. */
int body_push(lua_State *lua, Entity entity);

/* berths.c */
int park_vehicle(lua_State *lua);
int list_parked(lua_State *lua);

/* props.c */
int define_prop(lua_State *lua);
/* Gives the props in the world their new definitions. */
void props_refresh(lua_State *lua);
int place_prop(lua_State *lua);
int list_props(lua_State *lua);

extern const Record PILOT_RECORD, CRASH_RECORD, KNOCK_RECORD, PROP_KIND_RECORD, PLACING_RECORD, PARKING_RECORD;
extern const Module PHYSICS_MODULE;

/* Scripts' own components, tags, entities, queries and systems. Anything that has a handle can carry a component. */
#pragma once

#include "api/mods.h"

/* A vehicle keeps its components until the handlers of its last step have run. */
void components_note_finish(lua_State *lua, const Vehicle *vehicle);
/* After each step: drops the components of things that are gone. */
void components_tidy(lua_State *lua);
bool script_entity_exists(lua_State *lua, int64_t number);
/* Pushes the component's values by handle, and returns their place on the stack. */
int component_push_members(lua_State *lua, const char *id);
void component_push_value(lua_State *lua, int thing, const char *id);
int define_component(lua_State *lua);

/* queries.c */
/* The type of handle that a query means by that name, or a negative number. */
int thing_type(const char *name);
int query_list(lua_State *lua);
int define_system(lua_State *lua);

extern const Record COMPONENT_RECORD, SYSTEM_RECORD;
extern const Module ECS_MODULE;

/* The state has `components`, by id and then by handle, and `entities`, by number. They are kept as plain data, so
 * that they are saved as storage is, and outlast a change to their definition. */
#include "api/components.h"

#include "api/handles.h"
#include "api/plain.h"
#include "api/storage.h"

enum { TIDY_STEPS = 50 };

const Record COMPONENT_RECORD = {
    "byway.Component", "With no `fields` it is a tag.",
    (const Field[]){
        {"fields?", AS_TABLE, 0, "Each with its default, which also gives its type.", .type = "table<string, any>"},
        {"about?", AS_TEXT, .about = ""},
        {0}}};

int define_component(lua_State *lua) {
    luaL_argcheck(lua, thing_type(luaL_checkstring(lua, 1)) < 0, 1, "this id is the core's");
    if (lua_gettop(lua) == 1)
        lua_newtable(lua);
    definition_read(lua, "component", &COMPONENT_RECORD, NULL);
    lua_getfield(lua, -1, "fields");
    plain_copy(lua, -1, "a component");
    lua_setfield(lua, -3, "fields");
    definition_keep(lua, "component");
    return 0;
}

int component_push_members(lua_State *lua, const char *id) {
    definition_push(lua, "component", id);
    mod_state_push_part(lua, "components");
    luaL_getsubtable(lua, -1, id);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    return lua_gettop(lua);
}

static bool push_fields(lua_State *lua, const char *id) {
    definition_push(lua, "component", id);
    bool has_fields = lua_getfield(lua, -1, "fields") == LUA_TTABLE;
    lua_remove(lua, -2);
    return has_fields;
}

/* Gives the value on top any field that the definition has gained since it was set. */
static void fill_defaults(lua_State *lua, const char *id) {
    int value = lua_gettop(lua);
    if (lua_istable(lua, value) && push_fields(lua, id)) {
        for (lua_pushnil(lua); lua_next(lua, value + 1); lua_settop(lua, value + 2)) {
            lua_pushvalue(lua, -2);
            if (lua_rawget(lua, value) != LUA_TNIL)
                continue;
            lua_copy(lua, value + 2, -1);
            plain_copy(lua, value + 3, "a component");
            lua_rawset(lua, value);
        }
    }
    lua_settop(lua, value);
}

/* A default of false stands for anything that may be absent, such as a handle. */
static void check_values(lua_State *lua, int values, int fields) {
    for (lua_pushnil(lua); lua_next(lua, values); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        int given = lua_type(lua, -2);
        int usual = lua_rawget(lua, fields);
        if (usual == LUA_TNIL)
            raise_unknown(lua, "field", luaL_tolstring(lua, -3, NULL), fields);
        if (lua_toboolean(lua, -1) && usual != given)
            raise_error(lua, "'%s' must be a %s, not a %s", luaL_tolstring(lua, -3, NULL), lua_typename(lua, usual),
                        lua_typename(lua, given));
    }
}

static int set_component(lua_State *lua) {
    enum { THING = 1, ID, VALUES, MEMBERS, FIELDS, VALUE };
    handle_check_live(lua, THING);
    const char *id = luaL_checkstring(lua, ID);
    if (!lua_isnoneornil(lua, VALUES))
        luaL_checktype(lua, VALUES, LUA_TTABLE);
    lua_settop(lua, VALUES);
    component_push_members(lua, id);
    bool is_tag = !push_fields(lua, id);
    luaL_argcheck(lua, !is_tag || lua_isnil(lua, VALUES), VALUES, "a tag has no fields");
    lua_pushvalue(lua, THING);
    if (lua_rawget(lua, MEMBERS) != LUA_TTABLE || is_tag) {
        is_tag ? lua_pushboolean(lua, true) : lua_newtable(lua);
        lua_replace(lua, VALUE);
    }
    if (lua_istable(lua, VALUES)) {
        check_values(lua, VALUES, FIELDS);
        plain_copy(lua, VALUES, "a component");
        table_overlay(lua, VALUE, -1);
        lua_pop(lua, 1);
    }
    fill_defaults(lua, id);
    lua_pushvalue(lua, THING);
    lua_pushvalue(lua, VALUE);
    lua_rawset(lua, MEMBERS);
    return 1;
}

void component_push_value(lua_State *lua, int thing, const char *id) {
    int members = component_push_members(lua, id);
    lua_pushvalue(lua, thing);
    lua_rawget(lua, members);
    lua_remove(lua, members);
    fill_defaults(lua, id);
}

/* A vehicle's handle is never stale. */
static void check_thing(lua_State *lua) {
    if (!handle_test(lua, 1, HANDLE_VEHICLE))
        handle_check_live(lua, 1);
}

static int get_component(lua_State *lua) {
    check_thing(lua);
    component_push_value(lua, 1, luaL_checkstring(lua, 2));
    return 1;
}

static int has_component(lua_State *lua) {
    get_component(lua);
    return give_boolean(lua, !lua_isnil(lua, -1));
}

static void drop_member(lua_State *lua, int members, int thing) {
    lua_pushvalue(lua, thing);
    lua_pushnil(lua);
    lua_rawset(lua, members);
}

static int remove_component(lua_State *lua) {
    check_thing(lua);
    drop_member(lua, component_push_members(lua, luaL_checkstring(lua, 2)), 1);
    return 0;
}

static void strip(lua_State *lua, int thing) {
    mod_state_push_part(lua, "components");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_istable(lua, -1))
            drop_member(lua, lua_gettop(lua), thing);
    lua_pop(lua, 1);
}

static int spawn_entity(lua_State *lua) {
    lua_Integer number = mod_state_count(lua, "entities");
    mod_state_push_part(lua, "entities");
    lua_pushboolean(lua, true);
    lua_rawseti(lua, -2, number);
    return handle_push(lua, HANDLE_ENTITY, (Entity){0}, number);
}

bool script_entity_exists(lua_State *lua, int64_t number) {
    mod_state_push_part(lua, "entities");
    bool exists = lua_rawgeti(lua, -1, number) != LUA_TNIL;
    lua_pop(lua, 2);
    return exists;
}

static int destroy_entity(lua_State *lua) {
    int64_t number = handle_check(lua, 1, HANDLE_ENTITY)->index;
    handle_check_live(lua, 1);
    strip(lua, 1);
    mod_state_push_part(lua, "entities");
    lua_pushnil(lua);
    lua_rawseti(lua, -2, number);
    return 0;
}

static int thing_exists(lua_State *lua) {
    luaL_argexpected(lua, handle_any(lua, 1), 1, "a handle");
    return give_boolean(lua, handle_exists(lua, handle_any(lua, 1)));
}

void components_note_finish(lua_State *lua, const Vehicle *vehicle) {
    if (!handle_find(lua, HANDLE_VEHICLE, vehicle->entity, (int64_t)vehicle->trip.id))
        return;
    mod_state_push_part(lua, "finished");
    vehicle_push(lua, vehicle);
    append_to_list(lua);
    lua_pop(lua, 1);
}

/* A node or a road that was removed keeps its entity, and an undo may bring it back. */
static bool is_lost(lua_State *lua, const Handle *handle) {
    bool may_return = handle && handle->type <= HANDLE_LANE && ecs_alive(map_of(lua)->ecs, handle->entity);
    return !handle || (!may_return && !handle_exists(lua, handle));
}

void components_tidy(lua_State *lua) {
    mod_state_push_part(lua, "finished");
    for (lua_Integer last = (lua_Integer)lua_rawlen(lua, -1); last > 0; last--) {
        lua_rawgeti(lua, -1, last);
        strip(lua, lua_gettop(lua));
        lua_pushnil(lua);
        lua_rawseti(lua, -3, last);
        lua_pop(lua, 1);
    }
    mod_state_push_part(lua, "components");
    for (lua_pushnil(lua); traffic_of(lua)->steps % TIDY_STEPS == 0 && lua_next(lua, -2); lua_pop(lua, 1)) {
        int members = lua_gettop(lua);
        for (lua_pushnil(lua); lua_istable(lua, members) && lua_next(lua, members); lua_pop(lua, 1))
            if (is_lost(lua, handle_any(lua, -2)))
                drop_member(lua, members, members + 1);
        lua_settop(lua, members);
    }
}

static int entity_id(lua_State *lua) {
    return give_integer(lua, handle_check(lua, 1, HANDLE_ENTITY)->index);
}

const Class ENTITY_CLASS = {"byway.Entity", "A thing of a script's own, which is nothing but its components.",
                            (const Entry[]){{"id", entity_id, NULL, "integer", "Never used again."}, {0}}};

const Module ECS_MODULE = {
    .name = "ecs",
    .about = "Components of a script's own. A thing is any handle, and loses its components when it is gone.",
    .entries =
        (const Entry[]){
            {"set", set_component, "thing: any; component: string; values?: table", "any",
             "Adds the component or changes those fields, and gives its value: a table that may be changed, or true."},
            {"get", get_component, "thing: any; component: string", "any", "Its value, or nil."},
            {"has", has_component, "thing: any; component: string", "boolean", ""},
            {"remove", remove_component, "thing: any; component: string", "", ""},
            {"query", query_list, "with: string|string[]; without?: string|string[]", "any[]",
             "The things that have all of the first and none of the second, as for a system."},
            {"spawn", spawn_entity, "", "byway.Entity", ""},
            {"destroy", destroy_entity, "entity: byway.Entity", "", ""},
            {"exists", thing_exists, "thing: any", "boolean", "False for a stale handle and for a finished vehicle."},
            {0}},
    .classes = (const Class *const[]){&ENTITY_CLASS, NULL},
};

/* Giving a saved world its Lua tables. The core takes their shapes for granted, so each is looked at first. */
#include "api/snapshot_state.h"

#include "api/reload.h"

/* Pushes a field of the table at `index` that the core reads for itself, so it must be a table with no tricks. */
static void push_bare_table(lua_State *lua, int index, const char *name) {
    index = lua_absindex(lua, index);
    lua_pushnil(lua);
    lua_setmetatable(lua, index);
    luaL_getsubtable(lua, index, name);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
}

static void refuse(lua_State *lua, const char *why) {
    lua_pushfstring(lua, NO_PLACE "%s", why);
    lua_error(lua);
}

static void expect_bare_tables(lua_State *lua, int table, const char *what) {
    table = lua_absindex(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (!lua_istable(lua, -1))
            refuse(lua, lua_pushfstring(lua, "it is damaged: one of its %s is no table", what));
        lua_pushnil(lua);
        lua_setmetatable(lua, -2);
    }
}

static void expect_definition(lua_State *lua, const char *category, const char *id) {
    push_shelf(lua, SHELF_DEFINITIONS);
    if (lua_getfield(lua, -1, category) != LUA_TTABLE || lua_getfield(lua, -1, id) == LUA_TNIL)
        refuse(lua, lua_pushfstring(lua, "it needs the %s '%s', which no script defines", category, id));
    lua_pop(lua, 3);
}

static void expect_control(lua_State *lua, Control control) {
    int top = lua_gettop(lua);
    push_shelf(lua, SHELF_CONTROLS);
    if (control.rule > 0 &&
        (lua_rawgeti(lua, -1, control.rule) != LUA_TTABLE || lua_rawgeti(lua, -1, 1) != LUA_TSTRING))
        refuse(lua, "it is damaged: a junction has no rule");
    if (control.rule > 0)
        expect_definition(lua, "junction", lua_tostring(lua, -1));
    lua_settop(lua, top);
}

static void expect_sound_state(lua_State *lua, int values) {
    push_bare_table(lua, values, "state");
    expect_bare_tables(lua, -1, "mods' parts");
    push_bare_table(lua, -1, "storage");
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_type(lua, -2) != LUA_TSTRING || !lua_istable(lua, -1))
            refuse(lua, "it is damaged: a mod's storage is no table");
    lua_pop(lua, 2);
}

static void compile_kinds(lua_State *lua) {
    const Traffic *traffic = traffic_of(lua);
    for (int i = 0; i < traffic->kinds.count; i++) {
        expect_definition(lua, "vehicle", traffic->kinds.items[i].name);
        if (kind_compile(lua, traffic->kinds.items[i].name) != i)
            refuse(lua, "it is damaged: it has a kind of vehicle twice");
    }
}

static void shelve_profiles(lua_State *lua, int values) {
    const Map *map = map_of(lua);
    push_shelf(lua, SHELF_PROFILES);
    restyle_push_ids(lua);
    push_bare_table(lua, values, "profiles");
    int sources = lua_gettop(lua);
    expect_bare_tables(lua, sources, "profiles");
    for (int i = 0; i < map->profiles.count; i++, lua_settop(lua, sources)) {
        if (lua_rawgeti(lua, sources, i + 1) != LUA_TTABLE || lua_getfield(lua, -1, "table") != LUA_TTABLE)
            continue;
        lua_pushvalue(lua, -1);
        lua_pushlightuserdata(lua, map->profiles.items[i]);
        lua_rawset(lua, sources - 2);
        if (lua_getfield(lua, -2, "id") == LUA_TSTRING)
            lua_rawset(lua, sources - 1);
    }
}

void restore_shelves(lua_State *lua, int values) {
    const Scripts *scripts = scripts_of(lua);
    for (const SavedShelf *saved = SAVED_SHELVES; saved->name; saved++) {
        push_bare_table(lua, values, saved->name);
        expect_bare_tables(lua, -1, saved->name);
        lua_rawseti(lua, LUA_REGISTRYINDEX, scripts->shelves[saved->shelf]);
    }
    push_bare_table(lua, values, "drivers");
    expect_bare_tables(lua, -1, "drivers");
    expect_sound_state(lua, values);
    ecs_each(Node, node, scripts->world->map->nodes)
        expect_control(lua, node->control);
    ecs_each(Junction, junction, scripts->world->map->junctions)
        expect_control(lua, junction->control);
    compile_kinds(lua);
    shelve_profiles(lua, values);
    push_bare_table(lua, values, "layouts");
    relayout_expect(lua);
}

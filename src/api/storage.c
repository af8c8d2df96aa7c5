#include "api/storage.h"

#include "api/errors.h"
#include "api/events.h"
#include "api/plain.h"

#define STORAGE "byway.storage"         /* in the registry: by mod's name */
#define FIRST_STATE "byway.first_state" /* likewise: the state, and the record of it */
#define MIGRATIONS " migrations"        /* among the handlers, where no event can have that name */

void mod_state_push(lua_State *lua) {
    push_shelf(lua, SHELF_STATE);
}

void mod_state_push_part(lua_State *lua, const char *name) {
    mod_state_push(lua);
    luaL_getsubtable(lua, -1, name);
    lua_remove(lua, -2);
}

lua_Integer mod_state_count(lua_State *lua, const char *name) {
    mod_state_push_part(lua, "counters");
    lua_getfield(lua, -1, name);
    lua_Integer count = (lua_Integer)((lua_Unsigned)lua_tointeger(lua, -1) + 1);
    lua_pop(lua, 1);
    set_integer(lua, name, count);
    lua_pop(lua, 1);
    return count;
}

void mod_state_start(lua_State *lua) {
    mod_state_push(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, STORAGE);
    lua_setfield(lua, -2, "storage");
    lua_pop(lua, 1);
}

void storage_push(lua_State *lua, const Mod *mod) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, STORAGE);
    luaL_getsubtable(lua, -1, mod_numbered(scripts_of(lua), mod->home)->manifest.name);
    lua_remove(lua, -2);
}

void mod_state_keep_first(lua_State *lua) {
    lua_newtable(lua);
    mod_state_push(lua);
    plain_remember(lua, -1);
    lua_rawseti(lua, -3, 2);
    lua_rawseti(lua, -2, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, FIRST_STATE);
}

/* The storage of a script that came later, such as the running test, stays where that script can reach it. */
void mod_state_take_first(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_newtable(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, STORAGE);
    table_overlay(lua, top + 1, top + 2);
    for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 2)) {
        lua_newtable(lua);
        plain_pour(lua, -2, -1);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, FIRST_STATE);
    lua_rawgeti(lua, top + 3, 2);
    plain_recall(lua, -1);
    table_overlay(lua, top + 2, top + 1);
    mod_state_push(lua);
    lua_rawgeti(lua, top + 3, 1);
    table_overlay(lua, -2, -1);
    lua_settop(lua, top);
}

/* A mod that the saved world never had keeps what its own script has put in its storage. */
void mod_state_restore(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    int top = lua_gettop(lua);
    lua_pushvalue(lua, index);
    mod_state_push(lua);
    if (lua_rawequal(lua, -1, -2)) {
        lua_newtable(lua);
        table_overlay(lua, -1, index);
        lua_replace(lua, top + 1);
    }
    mod_state_start(lua);
    luaL_getsubtable(lua, top + 1, "storage");
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, STORAGE);
    for (lua_pushnil(lua); lua_next(lua, top + 4); lua_pop(lua, 1)) {
        bool is_saved = lua_getfield(lua, top + 3, lua_tostring(lua, -2)) == LUA_TTABLE;
        lua_pop(lua, 1);
        lua_pushvalue(lua, -1);
        if (is_saved)
            lua_pop(lua, 1);
        else
            lua_setfield(lua, top + 3, lua_tostring(lua, -3));
    }
    plain_pour(lua, top + 2, top + 1);
    lua_settop(lua, top);
    scripts_of(lua)->mods->migrations_due = true;
}

static int digest_state(lua_State *lua) {
    mod_state_push(lua);
    *(uint64_t *)lua_touserdata(lua, 1) = plain_digest(lua, -1);
    return 0;
}

uint64_t mod_state_digest(void *context) {
    uint64_t digest = 0;
    scripts_protect(context, digest_state, &digest, NULL);
    return digest;
}

/* Its upvalues are the migration, its full name, and its mod. One that fails leaves the storage as it was. */
static int migrate(lua_State *lua) {
    lua_settop(lua, 0);
    mod_state_push_part(lua, "migrated");
    if (lua_getfield(lua, 1, lua_tostring(lua, lua_upvalueindex(2))) != LUA_TNIL)
        return 0;
    storage_push(lua, mod_numbered(scripts_of(lua), (int)lua_tointeger(lua, lua_upvalueindex(3))));
    plain_remember(lua, 3);
    lua_pushcfunction(lua, errors_describe);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 3);
    if (lua_pcall(lua, 1, 0, 5) != LUA_OK) {
        plain_recall(lua, 4);
        return lua_error(lua);
    }
    lua_settop(lua, 1);
    set_boolean(lua, lua_tostring(lua, lua_upvalueindex(2)), true);
    return 0;
}

int migration_declare(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    const Mod *mod = calling_mod(lua);
    lua_settop(lua, 2);
    lua_pushfstring(lua, "%s:%s", mod_numbered(scripts_of(lua), mod->home)->manifest.name, name);
    lua_pushinteger(lua, mod->number);
    lua_pushcclosure(lua, migrate, 3);
    handler_add(lua, MIGRATIONS, lua_pushfstring(lua, "the migration '%s'", name), 2);
    scripts_of(lua)->mods->migrations_due = true;
    return 0;
}

static int run_migrations(lua_State *lua) {
    lua_pushnil(lua);
    handlers_call(lua, MIGRATIONS);
    return 0;
}

void migrations_run(Scripts *scripts) {
    if (!scripts->mods->migrations_due)
        return;
    scripts->mods->migrations_due = false;
    scripts_protect(scripts, run_migrations, NULL, NULL);
}

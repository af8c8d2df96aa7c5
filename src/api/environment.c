/* What a script finds around it. Each mod has its own globals and its own copy of each library and of `byway`, so it
 * can change nothing for another. */
#include "api/halting.h"
#include "api/libraries.h"
#include "api/saves.h"
#include "api/storage.h"

#include <lualib.h>

enum { WORK_PER_CALL = 100 };

enum { ENTRY_UPVALUE = 1, MOD_UPVALUE, PIECE_UPVALUE };

static int call_entry(lua_State *lua) {
    const Entry *entry = lua_touserdata(lua, lua_upvalueindex(ENTRY_UPVALUE));
    halting_note_call(lua, entry);
    budget_charge(lua, entry->function == map_import ? WORK_LIMIT / 10 : WORK_PER_CALL);
    history_note_call(lua, entry);
    int results = budget_call_api(lua, entry->function);
    if (lua_toboolean(lua, lua_upvalueindex(PIECE_UPVALUE)))
        budget_charge_piece(lua);
    return results;
}

/* Whether it adds to the map or to the demand. */
static bool builds_piece(const Entry *entry) {
    static const char *const names[] = {"node", "road", "area", "junction", "ban", "spawn", "flow"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(entry->name, names[i]) == 0)
            return true;
    return false;
}

void entry_push(lua_State *lua, const Entry *entry, int mod) {
    lua_pushlightuserdata(lua, (void *)entry);
    lua_pushinteger(lua, mod);
    lua_pushboolean(lua, builds_piece(entry));
    lua_pushcclosure(lua, call_entry, PIECE_UPVALUE);
}

Mod *calling_mod(lua_State *lua) {
    return mod_numbered(scripts_of(lua), (int)lua_tointeger(lua, lua_upvalueindex(MOD_UPVALUE)));
}

const Entry *running_entry(lua_State *lua, int level) {
    lua_Debug frame;
    if (!lua_getstack(lua, level, &frame))
        return NULL;
    int top = lua_gettop(lua);
    lua_getinfo(lua, "f", &frame);
    bool is_entry = lua_tocfunction(lua, -1) == call_entry && lua_getupvalue(lua, -1, ENTRY_UPVALUE);
    const Entry *entry = is_entry ? lua_touserdata(lua, -1) : NULL;
    lua_settop(lua, top);
    return entry;
}

static int refuse_unknown_function(lua_State *lua) {
    raise_unknown(lua, "API function", luaL_tolstring(lua, 2, NULL), 1);
}

static bool is_withheld(const char *name) {
    static const char *const withheld[] = {"os", "io", "debug", "package", "load", "loadfile", "loadstring", "dofile"};
    for (int i = 0; i < COUNT_OF(withheld); i++)
        if (strcmp(name, withheld[i]) == 0)
            return true;
    return false;
}

static int refuse_unknown_global(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const char *name = luaL_tolstring(lua, 2, NULL);
    if (is_withheld(name))
        raise_error(lua, "unknown global '%s': scripts run in a sandbox, which has none", name);
    lua_pushliteral(lua, "byway");
    if (lua_rawget(lua, 1) == LUA_TTABLE) {
        lua_pushstring(lua, name);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            raise_error(lua, "unknown global '%s' (did you mean 'byway.%s'?)", name, name);
    }
    raise_unknown(lua, "global", name, 1);
}

/* Makes a missing name in the table on top an error. */
static void make_strict(lua_State *lua, lua_CFunction refuse) {
    lua_newtable(lua);
    lua_pushcfunction(lua, refuse);
    lua_setfield(lua, -2, "__index");
    set_boolean(lua, "__metatable", false);
    lua_setmetatable(lua, -2);
}

static void push_module_for(lua_State *lua, const Module *module, int mod) {
    lua_newtable(lua);
    for (const Entry *entry = module->entries; entry->name; entry++) {
        if (!entry->parameters)
            continue;
        entry_push(lua, entry, mod);
        lua_setfield(lua, -2, entry->name);
    }
    make_strict(lua, refuse_unknown_function);
}

void module_push(lua_State *lua, const Module *module) {
    push_module_for(lua, module, STOCK_MOD);
}

static void push_api(lua_State *lua, const Mod *mod) {
    push_module_for(lua, &ROOT_MODULE, mod->number);
    storage_push(lua, mod);
    lua_setfield(lua, -2, "storage");
    for (const Module *const *module = API_MODULES; *module; module++) {
        if (*module == &ROOT_MODULE || *module == &SIM_MODULE)
            continue;
        push_module_for(lua, *module, mod->number);
        lua_setfield(lua, -2, (*module)->name);
    }
}

static void push_libraries(lua_State *lua) {
    lua_newtable(lua);
    push_shelf(lua, SHELF_GLOBALS);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        if (lua_istable(lua, -1)) {
            lua_newtable(lua);
            table_overlay(lua, -1, -2);
            lua_remove(lua, -2);
        }
        lua_setfield(lua, -4, lua_tostring(lua, -2));
    }
    lua_pop(lua, 1);
}

static void push_new_environment(lua_State *lua, const Mod *mod) {
    push_libraries(lua);
    lua_getfield(lua, -1, LUA_MATHLIBNAME);
    libraries_add_random(lua, mod);
    lua_pop(lua, 1);
    push_api(lua, mod);
    lua_setfield(lua, -2, "byway");
    loader_push_require(lua, mod);
    lua_setfield(lua, -2, "require");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);
    make_strict(lua, refuse_unknown_global);
}

void environment_push(lua_State *lua, const Mod *mod) {
    push_shelf(lua, SHELF_ENVIRONMENTS);
    if (lua_rawgeti(lua, -1, mod->number) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_environment(lua, mod);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, mod->number);
    }
    lua_remove(lua, -2);
}

void environment_forget(lua_State *lua, const Mod *mod) {
    push_shelf(lua, SHELF_ENVIRONMENTS);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, mod->number);
    lua_pop(lua, 1);
}

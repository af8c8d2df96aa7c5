/* Running script files, and `require`. */
#include "api/budget.h"

#define NEAR_STRANGE_BYTE "near '<\\" /* as Lua's parser puts it */
#define OWNERS "byway.owners"         /* in the registry: by chunk name, the number of its mod */

enum { DEEPEST_SEARCH = 200, WORK_PER_SEARCH = 5000 };

void loader_note_owner(lua_State *lua, const char *name, const Mod *mod) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, OWNERS);
    set_integer(lua, name, mod->number);
    lua_pop(lua, 1);
}

/* NULL if it may be meant for Lua. */
static const char *why_not_source(const char *text, size_t size) {
    if (text[0] == LUA_SIGNATURE[0])
        return "it is compiled";
    if (text[strspn(text, " \t\n")] == '<')
        return "it is XML or a web page; if it is a map, end its name in .osm";
    if (strncmp(text, "{\\rtf", strlen("{\\rtf")) == 0)
        return "it is rich text; save it as plain text";
    if (strncmp(text, "PK\3\4", strlen("PK\3\4")) == 0)
        return "it is a zip archive; unpack it first";
    return strlen(text) < size ? "it is not plain text; save it as UTF-8, or if it is a map, end its name in .osm"
                               : NULL;
}

void loader_load(lua_State *lua, const char *path, const Mod *mod) {
    int top = lua_gettop(lua);
    environment_push(lua, mod);
    size_t size;
    const char *text = loader_read_source(lua, path, &size);
    const char *name = lua_pushfstring(lua, "@%s", path);
    loader_note_owner(lua, name, mod);
    push_shelf(lua, SHELF_MODULES);
    set_integer(lua, name, (lua_Integer)hash_text(0, text));
    int status = metering_load(lua, text, size, name, mod->number, top + 1);
    if (status != LUA_OK && why_not_source(text, size))
        raise_error(lua, "%s is not Lua source: %s", path, why_not_source(text, size));
    if (status != LUA_OK && strstr(lua_tostring(lua, -1), NEAR_STRANGE_BYTE))
        lua_pushfstring(lua, "%s (a character that Lua cannot read, such as a no-break space or a curly quote)",
                        lua_tostring(lua, -1));
    if (status != LUA_OK)
        lua_error(lua);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

uint64_t loader_digest(lua_State *lua, const char *name) {
    push_shelf(lua, SHELF_MODULES);
    lua_getfield(lua, -1, name);
    uint64_t digest = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return digest;
}

bool loader_is_stock_function(lua_State *lua, int index) {
    if (!lua_isfunction(lua, index))
        return false;
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, OWNERS);
    bool is_stock = lua_getfield(lua, -1, about.source) == LUA_TNUMBER && lua_tointeger(lua, -1) == STOCK_MOD;
    lua_pop(lua, 2);
    return is_stock;
}

Mod *responsible_mod(lua_State *lua) {
    int number = STOCK_MOD;
    lua_Debug frame;
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, OWNERS);
    for (int level = 0; number == STOCK_MOD && level < DEEPEST_SEARCH && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        lua_getfield(lua, -1, frame.source);
        number = (int)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return mod_numbered(scripts_of(lua), number);
}

/* Closes a guard, which is the list {modules, path}, when its file has ended in any way. */
static int end_module(lua_State *lua) {
    scripts_of(lua)->mods->loading--;
    lua_settop(lua, 1);
    lua_rawgeti(lua, 1, 1);
    lua_rawgeti(lua, 1, 2);
    if (lua_getfield(lua, 2, lua_tostring(lua, 3)) == LUA_TLIGHTUSERDATA) {
        lua_pushnil(lua);
        lua_setfield(lua, 2, lua_tostring(lua, 3));
    }
    return 0;
}

/* Marks the module as being run until the value that this pushes is closed. */
static void begin_module(lua_State *lua, int modules, const char *path) {
    lua_newtable(lua);
    lua_pushvalue(lua, modules);
    append_to_list(lua);
    lua_pushstring(lua, path);
    append_to_list(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, end_module);
    lua_setfield(lua, -2, "__close");
    lua_setmetatable(lua, -2);
    lua_toclose(lua, -1);
    scripts_of(lua)->mods->loading++;
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, modules, path);
}

/* By path: what each of the mod's files returned. */
static int push_modules(lua_State *lua, const Mod *mod) {
    push_shelf(lua, SHELF_MODULES);
    if (lua_rawgeti(lua, -1, mod->number) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, mod->number);
    }
    lua_remove(lua, -2);
    return lua_gettop(lua);
}

void loader_require(lua_State *lua, const char *path, const Mod *mod) {
    int modules = push_modules(lua, mod);
    int known = lua_getfield(lua, modules, path);
    if (known == LUA_TLIGHTUSERDATA)
        raise_error(lua, "the module %s requires itself, by way of others or not", path);
    if (known == LUA_TNIL) {
        begin_module(lua, modules, path);
        loader_load(lua, path, mod);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1))
            lua_pushboolean(lua, true);
        lua_setfield(lua, modules, path);
        lua_settop(lua, modules);
        lua_getfield(lua, modules, path);
    }
    lua_remove(lua, modules);
}

/* Fills in the path of the module in the mod's folder, if it is there. A link may not lead out of the folder. */
static bool find_module(lua_State *lua, const Mod *mod, const char *name, char *path) {
    const char *folder = mod->manifest.folder;
    const char *stem = luaL_gsub(lua, name, ".", "/");
    path_compose(path, "%s/%s.lua", folder, stem);
    if (!loader_is_file(scripts_of(lua), path))
        path_compose(path, "%s/%s/init.lua", folder, stem);
    lua_pop(lua, 1);
    if (!folder[0] || !loader_is_file(scripts_of(lua), path))
        return false;
    if (folder_exists(folder) && !folder_holds(folder, path) && folder_holds("/", path))
        raise_error(lua, "the module '%s' is a link to a file outside %s", name, folder);
    return true;
}

static bool depends_on(const Mod *mod, const char *name) {
    for (int i = 0; i < mod->manifest.dependency_count; i++)
        if (strcmp(mod->manifest.dependencies[i].name, name) == 0)
            return true;
    return false;
}

/* "name:module" is a module of another mod, and "name" is what its init.lua returned. Nil if that mod is optional and
 * absent. A world or a test may use any mod that is loaded. */
static bool require_from_other(lua_State *lua, const Mod *asker, const char *name) {
    const char *colon = strchr(name, ':');
    const char *other_name = lua_pushlstring(lua, name, strcspn(name, ":"));
    const Mod *other = mod_loaded(scripts_of(lua), other_name);
    bool declared = depends_on(asker, other_name) || other == asker || (other && asker->kind > MOD_ADDED);
    if (!declared && (other || colon))
        raise_error(lua, "to require '%s', list '%s' among the dependencies in mod.lua", name, other_name);
    char path[PATH_MAX];
    if (other && colon && !find_module(lua, other, colon + 1, path))
        raise_error(lua, "there is no module '%s' in the mod '%s'", colon + 1, other_name);
    if (other)
        loader_require(lua, colon ? path : other->manifest.entry, other);
    else
        lua_pushnil(lua);
    return declared;
}

/* Its upvalue is the mod that it belongs to. */
static int require_module(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    const Mod *asker = mod_numbered(scripts, (int)lua_tointeger(lua, lua_upvalueindex(1)));
    const Mod *home = mod_numbered(scripts, asker->home);
    bool lies_deeper = strcmp(asker->manifest.folder, home->manifest.folder) != 0;
    const Mod *places[] = {lies_deeper ? asker : home, home, mod_numbered(scripts, STOCK_MOD)};
    char path[PATH_MAX];
    budget_charge(lua, WORK_PER_SEARCH);
    for (int i = 0; i < COUNT_OF(places); i++) {
        if (!find_module(lua, places[i], name, path))
            continue;
        loader_require(lua, path, places[i]);
        return 1;
    }
    if (require_from_other(lua, asker, name))
        return 1;
    path_compose(path, "%s/%s.lua", asker->manifest.folder, luaL_gsub(lua, name, ".", "/"));
    loader_note_file(scripts, path);
    raise_error(lua, "there is no module '%s' in %s or among the stock scripts", name, asker->manifest.folder);
}

void loader_push_require(lua_State *lua, const Mod *mod) {
    lua_pushinteger(lua, mod->number);
    lua_pushcclosure(lua, require_module, 1);
}

void loader_forget(lua_State *lua, const Mod *mod) {
    push_shelf(lua, SHELF_MODULES);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, mod->number);
    lua_pop(lua, 1);
}

void loader_run(lua_State *lua, const char *path) {
    mod_run_script(lua, path, MOD_TEST);
}

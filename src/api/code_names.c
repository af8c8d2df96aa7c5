/* A name has a line for each step: ".key", "#index" or "^upvalue". */
#include "api/code_names.h"

#include "api/libraries.h"

enum { LONGEST_NAME = 1024 };

/* Sets the field of the table on top to the mod's modules, by their paths within its folder. */
static void set_modules(lua_State *lua, const Mod *mod) {
    int into = lua_gettop(lua);
    size_t folder = strlen(mod->manifest.folder);
    push_shelf(lua, SHELF_MODULES);
    if (lua_rawgeti(lua, -1, mod->number) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, into + 2);) {
            const char *path = lua_tostring(lua, -2);
            bool is_within = strncmp(path, mod->manifest.folder, folder) == 0 && path[folder] == '/';
            lua_setfield(lua, into, is_within ? path + folder + 1 : path);
        }
    }
    lua_settop(lua, into);
}

void code_roots_push(lua_State *lua, int controls) {
    controls = lua_absindex(lua, controls);
    lua_newtable(lua);
    push_shelf(lua, SHELF_DEFINITIONS);
    lua_setfield(lua, -2, "definitions");
    push_shelf(lua, SHELF_HANDLERS);
    lua_setfield(lua, -2, "handlers");
    lua_pushvalue(lua, controls);
    lua_setfield(lua, -2, "controls");
    luaL_getsubtable(lua, -1, "mods");
    array_each(mod, &scripts_of(lua)->mods->known) {
        push_shelf(lua, SHELF_ENVIRONMENTS);
        if (lua_rawgeti(lua, -1, (*mod)->number) == LUA_TTABLE) {
            lua_newtable(lua);
            set_modules(lua, *mod);
            lua_pushvalue(lua, -2);
            lua_setfield(lua, -2, "globals");
            lua_setfield(lua, -4, (*mod)->manifest.name);
        }
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

/* No other table is named, so that a save cannot lay its hands on a mod's globals. */
static bool is_code(lua_State *lua, int index) {
    if (!lua_istable(lua, index))
        return lua_isfunction(lua, index) && !lua_iscfunction(lua, index);
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && strncmp(lua_tostring(lua, -2), "__", 2) == 0) {
            lua_pop(lua, 2);
            return true;
        }
    }
    return false;
}

/* Each is a place on the stack. */
typedef struct {
    int names, met, queue;
    lua_Integer taken;
} Search;

/* Pops a value and, beneath it, the name that it would have. */
static void meet(lua_State *lua, const Search *search) {
    int value = lua_gettop(lua);
    lua_pushvalue(lua, value);
    bool is_new = (lua_istable(lua, value) || is_code(lua, value)) && lua_rawget(lua, search->met) == LUA_TNIL;
    if (is_new && lua_rawlen(lua, value - 1) < LONGEST_NAME) {
        int tables[] = {search->met, search->names};
        for (int i = 0; i <= is_code(lua, value); i++) {
            lua_pushvalue(lua, value);
            lua_pushvalue(lua, value - 1);
            lua_rawset(lua, tables[i]);
        }
        lua_pushvalue(lua, value);
        lua_rawseti(lua, search->queue, (lua_Integer)lua_rawlen(lua, search->queue) + 1);
    }
    lua_settop(lua, value - 2);
}

static void meet_fields(lua_State *lua, const Search *search, int table, const char *name) {
    int count = ordered_keys_push(lua, table);
    int keys = lua_gettop(lua);
    for (int i = 1; i <= count; i++, lua_settop(lua, keys)) {
        bool is_text = lua_rawgeti(lua, keys, i) == LUA_TSTRING && !strchr(lua_tostring(lua, -1), '\n');
        lua_pushvalue(lua, -1);
        int type = lua_rawget(lua, table);
        if ((type != LUA_TTABLE && type != LUA_TFUNCTION) || !(is_text || lua_isinteger(lua, keys + 1)))
            continue;
        lua_pushfstring(lua, "%s%c%s\n", name, is_text ? '.' : '#', lua_tostring(lua, keys + 1));
        lua_insert(lua, -2);
        meet(lua, search);
    }
}

static void meet_upvalues(lua_State *lua, const Search *search, int function, const char *name) {
    for (int i = 1;; i++) {
        const char *upvalue = lua_getupvalue(lua, function, i);
        if (!upvalue)
            return;
        lua_pushfstring(lua, "%s^%s\n", name, upvalue);
        lua_insert(lua, -2);
        meet(lua, search);
    }
}

/* The roots are searched in turn, those whose names are likeliest to last first. */
void code_names_push(lua_State *lua, int roots) {
    static const char *const order[] = {"definitions", "mods", "handlers", "controls"};
    roots = lua_absindex(lua, roots);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    Search search = {.names = lua_gettop(lua) + 1, .met = lua_gettop(lua) + 2, .queue = lua_gettop(lua) + 3};
    while (lua_gettop(lua) < search.queue)
        lua_newtable(lua);
    for (int i = 0; i < COUNT_OF(order); i++) {
        lua_pushfstring(lua, ".%s\n", order[i]);
        lua_getfield(lua, roots, order[i]);
        meet(lua, &search);
        for (; lua_rawgeti(lua, search.queue, search.taken + 1) != LUA_TNIL; search.taken++) {
            int value = search.queue + 1;
            lua_pushvalue(lua, value);
            lua_rawget(lua, search.met);
            (lua_istable(lua, value) ? meet_fields : meet_upvalues)(lua, &search, value, lua_tostring(lua, -1));
            lua_settop(lua, search.queue);
        }
        lua_settop(lua, search.queue);
    }
    lua_settop(lua, search.names);
}

static void push_upvalue(lua_State *lua, int function, const char *name) {
    for (int i = 1; lua_isfunction(lua, function) && !lua_iscfunction(lua, function); i++) {
        const char *upvalue = lua_getupvalue(lua, function, i);
        if (!upvalue)
            break;
        if (strcmp(upvalue, name) == 0)
            return;
        lua_pop(lua, 1);
    }
    lua_pushnil(lua);
}

void code_find(lua_State *lua, int roots, const char *name, size_t length) {
    lua_pushvalue(lua, roots);
    int value = lua_gettop(lua);
    const char *end = name + length;
    for (const char *stop; (stop = memchr(name, '\n', (size_t)(end - name))) && stop > name; name = stop + 1) {
        const char *key = lua_pushlstring(lua, name + 1, (size_t)(stop - name - 1));
        if (name[0] == '^')
            push_upvalue(lua, value, key);
        else if (!lua_istable(lua, value))
            lua_pushnil(lua);
        else if (name[0] == '#')
            lua_rawgeti(lua, value, strtoll(key, NULL, 10));
        else
            lua_rawget(lua, value);
        lua_replace(lua, value);
        lua_settop(lua, value);
    }
    if (!is_code(lua, value)) {
        lua_pushnil(lua);
        lua_replace(lua, value);
    }
}

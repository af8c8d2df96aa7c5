/* What a script finds around it: Lua's harmless libraries, `byway`, and `require`. Each mod has globals of its own. */
#include "api/state.h"

#include <errno.h>
#include <lualib.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NEAR_STRANGE_BYTE "near '<\\" /* as Lua's parser puts it */

enum { LARGEST_FILE = 64 << 20 };

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static void note_file(Scripts *scripts, const char *path) {
    array_each(file, &scripts->files)
        if (strcmp(*file, path) == 0)
            return;
    array_push(&scripts->files, memory_copy_text(path));
}

void loader_read(lua_State *lua, const char *path) {
    note_file(scripts_of(lua), path);
    struct stat status;
    if (stat(path, &status) != 0)
        raise_error(lua, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        raise_error(lua, "cannot read %s: it is not a file", path);
    if (status.st_size > LARGEST_FILE)
        raise_error(lua, "cannot read %s: it is over %d MiB", path, LARGEST_FILE >> 20);
    char *text = lua_newuserdatauv(lua, (size_t)status.st_size + 1, 0);
    FILE *file = fopen(path, "rb");
    if (!file)
        raise_error(lua, "cannot read %s: %s", path, strerror(errno));
    size_t size = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    text[size] = '\0';
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        raise_error(lua, "cannot read %s: it is in UTF-16; save it as UTF-8", path);
    size_t skipped = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    lua_pushlstring(lua, text + skipped, size - skipped);
    lua_remove(lua, -2);
}

static const char *push_folder(lua_State *lua, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? lua_pushlstring(lua, path, (size_t)(slash - path)) : lua_pushstring(lua, ".");
}

const char *loader_resolve(lua_State *lua, const char *path) {
    lua_Debug frame;
    for (int level = 0; path[0] != '/' && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        if (frame.source[0] != '@')
            continue;
        const char *beside = lua_pushfstring(lua, "%s/%s", push_folder(lua, frame.source + 1), path);
        lua_remove(lua, -2);
        if (is_file(beside))
            return beside;
        lua_pop(lua, 1);
    }
    return lua_pushstring(lua, path);
}

/* Pushes the chunk, with the environment at `environment`. */
static void load_file(lua_State *lua, const char *path, int environment) {
    loader_read(lua, path);
    size_t size;
    const char *text = lua_tolstring(lua, -1, &size);
    int status = luaL_loadbufferx(lua, text, size, lua_pushfstring(lua, "@%s", path), "t");
    if (status != LUA_OK && !strchr(lua_tostring(lua, -1), ':'))
        raise_error(lua, "%s is not Lua source", path);
    if (status != LUA_OK && strstr(lua_tostring(lua, -1), NEAR_STRANGE_BYTE))
        lua_pushfstring(lua, "%s (a character that Lua cannot read, such as a no-break space or a curly quote)",
                        lua_tostring(lua, -1));
    if (status != LUA_OK)
        lua_error(lua);
    lua_pushvalue(lua, environment);
    lua_setupvalue(lua, -2, 1);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

/* Pushes the path of the module in a folder, if it is there. */
static const char *find_module(lua_State *lua, const char *folder, const char *name) {
    const char *stem = luaL_gsub(lua, name, ".", "/");
    const char *path = lua_pushfstring(lua, "%s/%s.lua", folder, stem);
    if (!is_file(path))
        path = lua_pushfstring(lua, "%s/%s/init.lua", folder, stem);
    return is_file(path) ? path : NULL;
}

static void push_environment(lua_State *lua, const char *folder);

/* Its upvalues are the folder and the environment of the script that it belongs to. */
static int require_module(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const char *own = find_module(lua, lua_tostring(lua, lua_upvalueindex(1)), name);
    const char *stock = lua_pushfstring(lua, "%s/scripts", scripts_of(lua)->def.root);
    const char *path = own ? own : find_module(lua, stock, name);
    if (!path)
        raise_error(lua, "there is no module '%s' in %s or among the stock scripts", name,
                    lua_tostring(lua, lua_upvalueindex(1)));
    push_shelf(lua, SHELF_MODULES);
    int modules = lua_gettop(lua);
    int known = lua_getfield(lua, modules, path);
    if (known == LUA_TLIGHTUSERDATA)
        raise_error(lua, "the module '%s' requires itself, by way of others or not", name);
    if (known != LUA_TNIL)
        return 1;
    if (own)
        lua_pushvalue(lua, lua_upvalueindex(2));
    else
        push_environment(lua, stock);
    load_file(lua, path, lua_gettop(lua));
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, modules, path);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, path);
    return 1;
}

static void push_environment(lua_State *lua, const char *folder) {
    lua_newtable(lua);
    lua_pushstring(lua, folder);
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, require_module, 2);
    lua_setfield(lua, -2, "require");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    lua_newtable(lua);
    push_shelf(lua, SHELF_GLOBALS);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void loader_run(lua_State *lua, const char *path) {
    push_environment(lua, push_folder(lua, path));
    load_file(lua, path, lua_gettop(lua));
    lua_call(lua, 0, 0);
    lua_pop(lua, 2);
}

static int print_message(lua_State *lua) {
    int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++)
        fprintf(stderr, "%s%s", i > 1 ? "\t" : "", luaL_tolstring(lua, i, NULL));
    fputc('\n', stderr);
    return 0;
}

/* Lua's own is seeded by the clock. */
static int seeded_random(lua_State *lua) {
    Random *random = &scripts_of(lua)->random;
    if (lua_gettop(lua) == 0)
        return give_number(lua, random_share(random));
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = random_bits(random);
    uint64_t drawn = (uint64_t)low + (span ? bits % span : bits);
    return give_integer(lua, (lua_Integer)drawn);
}

static int seed_random(lua_State *lua) {
    scripts_of(lua)->random = random_stream(hash_number(0, luaL_optnumber(lua, 1, 0)), "scripts");
    return 0;
}

/* Its upvalue says what kind of name was looked for. */
static int refuse_unknown(lua_State *lua) {
    raise_unknown(lua, lua_tostring(lua, lua_upvalueindex(1)), luaL_tolstring(lua, 2, NULL), 1);
}

/* Makes a missing name in the table on top an error. */
static void make_strict(lua_State *lua, const char *what) {
    lua_newtable(lua);
    lua_pushstring(lua, what);
    lua_pushcclosure(lua, refuse_unknown, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

void module_push(lua_State *lua, const Module *module) {
    lua_newtable(lua);
    for (const Entry *entry = module->entries; entry->name; entry++) {
        lua_pushcfunction(lua, entry->function);
        lua_setfield(lua, -2, entry->name);
    }
    make_strict(lua, "API function");
}

static void push_api(lua_State *lua) {
    module_push(lua, &ROOT_MODULE);
    for (const Module *const *module = API_MODULES; *module; module++) {
        if (*module == &ROOT_MODULE || *module == &SIM_MODULE)
            continue;
        module_push(lua, *module);
        lua_setfield(lua, -2, (*module)->name);
    }
}

static void open_libraries(lua_State *lua) {
    static const luaL_Reg libraries[] = {{LUA_COLIBNAME, luaopen_coroutine},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_UTF8LIBNAME, luaopen_utf8},
                                         {LUA_MATHLIBNAME, luaopen_math}};
    static const char *const withheld[] = {"dofile", "loadfile", "load", "_G"};
    luaL_requiref(lua, LUA_GNAME, luaopen_base, false);
    table_overlay(lua, -2, -1);
    lua_pop(lua, 1);
    for (int i = 0; i < COUNT_OF(withheld); i++)
        set_text(lua, withheld[i], NULL);
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, false);
        lua_setfield(lua, -2, libraries[i].name);
    }
    lua_getfield(lua, -1, LUA_MATHLIBNAME);
    luaL_setfuncs(lua, (luaL_Reg[]){{"random", seeded_random}, {"randomseed", seed_random}, {0}}, 0);
    lua_pop(lua, 1);
}

void loader_open_globals(lua_State *lua) {
    push_shelf(lua, SHELF_GLOBALS);
    open_libraries(lua);
    lua_pushcfunction(lua, print_message);
    lua_setfield(lua, -2, "print");
    push_api(lua);
    lua_setfield(lua, -2, "byway");
    make_strict(lua, "global");
    lua_pop(lua, 1);
}

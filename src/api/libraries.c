#include "api/libraries.h"

#include "api/errors.h"
#include "api/storage.h"

#include <lualib.h>

enum { WORK_PER_MESSAGE = 5000, WORK_PER_CATCH = 1000, WORK_PER_VALUE = 2, WORK_PER_CONVERSION = 100 };

void library_wrap(lua_State *lua, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        lua_getfield(lua, -1, functions->name);
        lua_pushcclosure(lua, functions->func, 1);
        lua_setfield(lua, -2, functions->name);
    }
}

/* The line is written at once, so that those of a sweep's runs are not mixed. */
static int print_message(lua_State *lua) {
    int count = lua_gettop(lua);
    budget_charge(lua, WORK_PER_MESSAGE);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        size_t length;
        const char *text = luaL_tolstring(lua, i, &length);
        lua_replace(lua, i);
        budget_charge(lua, (int64_t)length * BYTES_PER_UNIT);
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_addstring(&line, text);
    }
    luaL_addchar(&line, '\n');
    fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stderr);
    return 0;
}

/* Charging raises the error of a spent budget again, so that nothing can catch it. */
static int finish_protected(lua_State *lua, int status, lua_KContext unused) {
    (void)unused;
    bool sound = status == LUA_OK || status == LUA_YIELD;
    if (!sound && scripts_of(lua)->budget->breach != WITHIN_BUDGET)
        return lua_error(lua);
    budget_charge(lua, sound ? 0 : WORK_PER_CATCH);
    lua_pushboolean(lua, sound);
    lua_replace(lua, 1);
    return lua_gettop(lua);
}

/* The handler is at 1, and the function and its arguments follow. */
static int run_protected(lua_State *lua) {
    return finish_protected(lua, lua_pcallk(lua, lua_gettop(lua) - 2, LUA_MULTRET, 1, 0, finish_protected), 0);
}

static int counted_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushcfunction(lua, errors_name_argument);
    lua_insert(lua, 1);
    return run_protected(lua);
}

/* Its upvalue is the script's own handler. */
static int handle_error(lua_State *lua) {
    errors_name_argument(lua);
    if (scripts_of(lua)->budget->breach != WITHIN_BUDGET)
        return 1;
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
    return 1;
}

static int counted_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_pushcclosure(lua, handle_error, 1);
    lua_insert(lua, 1);
    return run_protected(lua);
}

/* For the functions of coroutines that catch errors. */
static int call_then_charge(lua_State *lua) {
    int results = call_wrapped(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    budget_charge(lua, (int64_t)results * WORK_PER_VALUE);
    return results;
}

/* For those that may read the whole of each text that they are given. */
static int charge_then_call(lua_State *lua) {
    int64_t work = 0;
    for (int i = lua_gettop(lua); i > 0; i--)
        work += lua_type(lua, i) == LUA_TSTRING ? (int64_t)lua_rawlen(lua, i) : WORK_PER_CONVERSION;
    budget_charge(lua, work);
    return call_wrapped(lua);
}

/* Each digit of a large number takes long to work out. */
static int counted_format(lua_State *lua) {
    charge_then_call(lua);
    budget_charge(lua, (int64_t)lua_rawlen(lua, -1) * WORK_PER_VALUE);
    return 1;
}

static int counted_tostring(lua_State *lua) {
    budget_charge(lua, WORK_PER_CONVERSION);
    return call_wrapped(lua);
}

/* By doubling, so that its time follows its memory. Lua's own loops once for each copy, even of nothing. */
static int counted_rep(lua_State *lua) {
    size_t length;
    size_t gap;
    const char *text = luaL_checklstring(lua, 1, &length);
    lua_Integer count = luaL_checkinteger(lua, 2);
    const char *between = luaL_optlstring(lua, 3, "", &gap);
    if (count <= 0 || length + gap == 0)
        return give_text(lua, "");
    size_t size = (size_t)lesser((double)(length + gap) * (double)count, 0x1p40);
    luaL_Buffer buffer;
    char *result = luaL_buffinitsize(lua, &buffer, size);
    memcpy(result, text, length);
    memcpy(result + length, between, gap);
    for (size_t done = length + gap; done < size; done *= 2)
        memcpy(result + done, result, done < size - done ? done : size - done);
    luaL_pushresultsize(&buffer, size - gap);
    return 1;
}

/* A finaliser would run at a time that differs from process to process, and on another script's budget. */
static int checked_setmetatable(lua_State *lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "scripts cannot use __gc");
        lua_pop(lua, 1);
    }
    return call_wrapped(lua);
}

/* No script may stop or tune the collector that all share. */
static int counted_collectgarbage(lua_State *lua) {
    static const char *const options[] = {"collect", "count", NULL};
    if (choice_read(lua, "the option", luaL_optstring(lua, 1, "collect"), options) == 0)
        budget_charge(lua, (int64_t)lua_gc(lua, LUA_GCCOUNT) * 1024 / BYTES_PER_UNIT);
    return call_wrapped(lua);
}

/* Rules and worlds draw from one stream. Each mod has another for its handlers, and so has the interface, so that
 * neither changes the traffic by drawing. Its upvalue is the mod. */
static uint64_t draw_bits(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    const Mod *mod = mod_numbered(scripts, (int)lua_tointeger(lua, lua_upvalueindex(1)));
    if (scripts_in_rule(scripts) || (!scripts->screen && mod->kind != MOD_ADDED))
        return random_bits(&scripts->random);
    if (scripts->screen)
        return random_bits(&scripts->mods->screen_random);
    mod_state_push_part(lua, "random");
    Random random = random_stream(scripts->world->traffic->seed, mod->manifest.name);
    if (lua_getfield(lua, -1, mod->manifest.name) == LUA_TNUMBER)
        random.state = (uint64_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    uint64_t bits = random_bits(&random);
    set_integer(lua, mod->manifest.name, (lua_Integer)random.state);
    lua_pop(lua, 1);
    return bits;
}

static int seeded_random(lua_State *lua) {
    if (lua_gettop(lua) == 0)
        return give_number(lua, (double)(draw_bits(lua) >> 11) * 0x1p-53);
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = draw_bits(lua);
    uint64_t drawn = (uint64_t)low + (span ? bits % span : bits);
    return give_integer(lua, (lua_Integer)drawn);
}

static int seed_random(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    const Mod *mod = mod_numbered(scripts, (int)lua_tointeger(lua, lua_upvalueindex(1)));
    Random random = random_stream(hash_number(0, luaL_optnumber(lua, 1, 0)), "scripts");
    if (scripts_in_rule(scripts) || (!scripts->screen && mod->kind != MOD_ADDED)) {
        scripts->random = random;
    } else if (scripts->screen) {
        scripts->mods->screen_random = random;
    } else {
        mod_state_push_part(lua, "random");
        set_integer(lua, mod->manifest.name, (lua_Integer)random.state);
    }
    return 0;
}

void libraries_add_random(lua_State *lua, const Mod *mod) {
    lua_pushinteger(lua, mod->number);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"random", seeded_random}, {"randomseed", seed_random}, {0}}, 1);
}

static void open_basics(lua_State *lua) {
    static const char *const withheld[] = {"dofile", "loadfile", "load", "warn", "_G"};
    luaopen_base(lua);
    table_overlay(lua, -2, -1);
    lua_pop(lua, 1);
    for (int i = 0; i < COUNT_OF(withheld); i++)
        set_text(lua, withheld[i], NULL);
    library_wrap(lua, (const luaL_Reg[]){{"print", print_message},
                                         {"pcall", counted_pcall},
                                         {"xpcall", counted_xpcall},
                                         {"setmetatable", checked_setmetatable},
                                         {"collectgarbage", counted_collectgarbage},
                                         {"tonumber", charge_then_call},
                                         {"tostring", counted_tostring},
                                         {0}});
    ordering_install_basics(lua);
}

/* The methods of texts are this table, which no script can reach: each has a copy. */
static void change_strings(lua_State *lua) {
    set_text(lua, "dump", NULL);
    patterns_install(lua);
    library_wrap(lua, (const luaL_Reg[]){{"rep", counted_rep},
                                         {"byte", call_then_charge},
                                         {"format", counted_format},
                                         {"pack", charge_then_call},
                                         {"packsize", charge_then_call},
                                         {"unpack", charge_then_call},
                                         {0}});
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    set_boolean(lua, "__metatable", false);
    lua_pop(lua, 2);
}

static void change_coroutines(lua_State *lua) {
    library_wrap(lua, (const luaL_Reg[]){{"resume", call_then_charge}, {"close", call_then_charge}, {0}});
}

static void change_utf8(lua_State *lua) {
    library_wrap(lua,
                 (const luaL_Reg[]){
                     {"len", charge_then_call}, {"offset", charge_then_call}, {"codepoint", call_then_charge}, {0}});
}

static void change_math(lua_State *lua) {
    set_text(lua, "random", NULL);
    set_text(lua, "randomseed", NULL);
}

void libraries_open(lua_State *lua) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*change)(lua_State *lua);
    } libraries[] = {{LUA_COLIBNAME, luaopen_coroutine, change_coroutines},
                     {LUA_TABLIBNAME, luaopen_table, lists_install},
                     {LUA_STRLIBNAME, luaopen_string, change_strings},
                     {LUA_UTF8LIBNAME, luaopen_utf8, change_utf8},
                     {LUA_MATHLIBNAME, luaopen_math, change_math}};
    push_shelf(lua, SHELF_GLOBALS);
    open_basics(lua);
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        lua_pushcfunction(lua, libraries[i].open);
        lua_call(lua, 0, 1);
        libraries[i].change(lua);
        lua_setfield(lua, -2, libraries[i].name);
    }
    lua_pop(lua, 1);
}

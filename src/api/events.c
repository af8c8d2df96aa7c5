#include "api/events.h"

#include "api/budget.h"
#include "api/plain.h"

#define SYSTEMS " systems" /* among the handlers, where no event can have that name */
#define LONGEST_PERIOD 1e7 /* s */

enum { WORK_PER_HANDLER = 100 };

const Record EVENT_KIND_RECORD = {
    "byway.EventKind", "", (const Field[]){{"about", AS_TEXT, .about = "When it is raised, and with what."}, {0}}};

bool event_wanted(const Scripts *scripts, const char *name) {
    push_shelf(scripts->lua, SHELF_HANDLERS);
    bool wanted = lua_getfield(scripts->lua, -1, name) == LUA_TTABLE && !scripts->rehearsing;
    lua_pop(scripts->lua, 2);
    return wanted;
}

/* One that a callback added would be in no save, and would be lost at the next reload. */
void handler_add(lua_State *lua, const char *list, const char *what, int function) {
    const Mod *mod = calling_mod(lua);
    if (scripts_of(lua)->mods->loading == 0 && responsible_mod(lua)->kind != MOD_TEST && mod->kind != MOD_CONSOLE)
        raise_error(lua,
                    "handlers are added while a script loads, not from a callback; byway.after can ask for a call");
    function = lua_absindex(lua, function);
    lua_newtable(lua);
    lua_pushvalue(lua, function);
    lua_setfield(lua, -2, "run");
    set_text(lua, "what", what);
    set_integer(lua, "mod", mod->number);
    push_shelf(lua, SHELF_HANDLERS);
    luaL_getsubtable(lua, -1, list);
    lua_pushvalue(lua, -3);
    append_to_list(lua);
    lua_pop(lua, 2);
}

static lua_Integer integer_field(lua_State *lua, int table, const char *name) {
    lua_getfield(lua, table, name);
    lua_Integer value = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return value;
}

/* Its argument is the key under which the registry holds the record of the handler. */
static int call_handler(lua_State *lua) {
    lua_settop(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, lua_touserdata(lua, 1));
    lua_getfield(lua, 2, "run");
    lua_getfield(lua, 2, "argument");
    lua_pushnil(lua);
    lua_setfield(lua, 2, "argument");
    lua_call(lua, 1, 0);
    return 0;
}

/* The handler's record is on top. It goes by way of the registry, for this may be a coroutine. */
static void call_or_switch_off(lua_State *lua, int argument) {
    Scripts *scripts = scripts_of(lua);
    lua_pushvalue(lua, argument);
    lua_setfield(lua, -2, "argument");
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, scripts);
    Error error;
    if (scripts_protect(scripts, call_handler, scripts, &error))
        return;
    if (scripts->mods->culprit == STOCK_MOD)
        scripts->mods->culprit = (int)integer_field(lua, -1, "mod");
    bool is_told = lua_getfield(lua, -1, "run") == LUA_TNIL;
    lua_getfield(lua, -2, "what");
    if (!is_told)
        scripts_report(scripts, lua_tostring(lua, -1), error.message);
    lua_pop(lua, 2);
    set_text(lua, "run", NULL);
}

void handlers_call(lua_State *lua, const char *list) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int argument = lua_gettop(lua);
    push_shelf(lua, SHELF_HANDLERS);
    int count = lua_getfield(lua, -1, list) == LUA_TTABLE ? (int)lua_rawlen(lua, -1) : 0;
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, argument + 2, i);
        lua_Integer period = integer_field(lua, -1, "period");
        bool is_on = lua_getfield(lua, -1, "run") != LUA_TNIL;
        lua_pop(lua, 1);
        if (is_on && (period == 0 || traffic_of(lua)->steps % period == 0))
            call_or_switch_off(lua, argument);
        lua_pop(lua, 1);
    }
    budget_note_errand(scripts_of(lua), (int64_t)count * WORK_PER_HANDLER);
    lua_settop(lua, argument - 1);
}

void handlers_forget_world(lua_State *lua) {
    push_shelf(lua, SHELF_HANDLERS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
        lua_Integer kept = 0;
        for (lua_Integer i = 1; i <= count; i++) {
            lua_rawgeti(lua, -1, i);
            lua_pushnil(lua);
            lua_rawseti(lua, -3, i);
            if (mod_numbered(scripts_of(lua), (int)integer_field(lua, -1, "mod"))->kind == MOD_WORLD)
                lua_pop(lua, 1);
            else
                lua_rawseti(lua, -2, ++kept);
        }
    }
    lua_pop(lua, 1);
}

void event_raise(lua_State *lua, const char *name) {
    const Scripts *scripts = scripts_of(lua);
    if (scripts->rehearsing)
        lua_pop(lua, 1);
    else if (scripts_in_rule(scripts))
        timer_add(lua, traffic_of(lua)->steps, name);
    else
        handlers_call(lua, name);
}

/* Pushes a table whose keys are the names of the game's own events. */
static void push_known_events(lua_State *lua) {
    lua_newtable(lua);
    for (const Record *const *record = EVENT_RECORDS; *record; record++)
        set_boolean(lua, (*record)->name + strlen(EVENT_PREFIX), true);
    push_shelf(lua, SHELF_DEFINITIONS);
    lua_getfield(lua, -1, "event");
    table_overlay(lua, -3, -1);
    lua_pop(lua, 2);
}

const char *event_name_check(lua_State *lua, int index) {
    const char *name = luaL_checkstring(lua, index);
    if (strchr(name, ':'))
        return name;
    push_known_events(lua);
    if (lua_getfield(lua, -1, name) != LUA_TNIL) {
        lua_pop(lua, 2);
        return name;
    }
    const char *nearest = nearest_key(lua, name, -2);
    if (nearest)
        raise_error(lua, "unknown event '%s' (did you mean '%s'?)", name, nearest);
    raise_error(lua, "unknown event '%s'; one of your own needs a prefix, as in '%s:%s'", name,
                mod_numbered(scripts_of(lua), calling_mod(lua)->home)->manifest.name, name);
}

int event_listen(lua_State *lua) {
    const char *name = event_name_check(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    handler_add(lua, name, lua_pushfstring(lua, "this handler of '%s'", name), 2);
    return 0;
}

int event_emit(lua_State *lua) {
    const char *name = event_name_check(lua, 1);
    lua_settop(lua, 2);
    if (lua_isnil(lua, 2))
        lua_newtable(lua);
    if (scripts_in_rule(scripts_of(lua)))
        plain_copy(lua, -1, "the data of an event that a rule raises");
    event_raise(lua, name);
    return 0;
}

static const char *push_system_title(lua_State *lua, const char *id) {
    return lua_pushfstring(lua, "the system '%s'", id);
}

void system_retire(lua_State *lua, const char *id) {
    int top = lua_gettop(lua);
    const char *what = push_system_title(lua, id);
    push_shelf(lua, SHELF_HANDLERS);
    luaL_getsubtable(lua, -1, SYSTEMS);
    for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++) {
        lua_getfield(lua, -1, "what");
        bool is_replaced = strcmp(lua_tostring(lua, -1), what) == 0;
        lua_pop(lua, 1);
        if (is_replaced)
            set_text(lua, "run", NULL);
        lua_pop(lua, 1);
    }
    lua_settop(lua, top);
}

void system_add(lua_State *lua, const char *id, double seconds, int function) {
    if (!(seconds >= 0 && seconds <= LONGEST_PERIOD))
        raise_error(lua, "the seconds must be from 0 to %g, not %g", LONGEST_PERIOD, seconds);
    int top = lua_gettop(lua);
    function = lua_absindex(lua, function);
    const char *what = id ? push_system_title(lua, id) : "this function";
    handler_add(lua, SYSTEMS, what, function);
    set_integer(lua, "period", steps_in(greater(seconds, STEP_SECONDS)));
    lua_settop(lua, top);
}

void systems_run(lua_State *lua) {
    lua_pushnil(lua);
    handlers_call(lua, SYSTEMS);
}

int event_every(lua_State *lua) {
    double seconds = finite_argument(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    system_add(lua, NULL, seconds, 2);
    return 0;
}

int define_event(lua_State *lua) {
    definition_store(lua, "event", &EVENT_KIND_RECORD, NULL);
    return 0;
}

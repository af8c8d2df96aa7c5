/* Timers: events that wait. Each is a name and plain data, so it outlasts a reload and is saved. The state has them by
 * number in `timers`, and their numbers by step in `due`. */
#include "api/events.h"

#include "api/plain.h"
#include "api/storage.h"

#define LONGEST_WAIT 1e8 /* s */

/* Pushes the list of those due at a step, which is made if need be. */
static void push_due(lua_State *lua, long step) {
    mod_state_push_part(lua, "due");
    if (lua_rawgeti(lua, -1, step) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, step);
    }
    lua_remove(lua, -2);
}

lua_Integer timer_add(lua_State *lua, long step, const char *name) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_Integer number = mod_state_count(lua, "timers");
    mod_state_push_part(lua, "timers");
    lua_createtable(lua, 0, 2);
    set_text(lua, "event", name);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "data");
    lua_rawseti(lua, -2, number);
    push_due(lua, step);
    lua_pushinteger(lua, number);
    append_to_list(lua);
    lua_pop(lua, 3);
    return number;
}

/* Replaces the number on top by its timer, which is then gone; false if it had gone before. */
static bool take_timer(lua_State *lua) {
    lua_Integer number = lua_tointeger(lua, -1);
    mod_state_push_part(lua, "timers");
    bool waits = lua_rawgeti(lua, -1, number) == LUA_TTABLE;
    lua_replace(lua, -3);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, number);
    lua_pop(lua, 1);
    return waits;
}

static void fire_step(lua_State *lua, long step) {
    int top = lua_gettop(lua);
    mod_state_push_part(lua, "due");
    lua_Integer count = lua_rawgeti(lua, -1, step) == LUA_TTABLE ? (lua_Integer)lua_rawlen(lua, -1) : 0;
    lua_pushnil(lua);
    lua_rawseti(lua, top + 1, step);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, top + 2, i);
        if (take_timer(lua) && lua_getfield(lua, -1, "event") == LUA_TSTRING) {
            lua_getfield(lua, -2, "data");
            handlers_call(lua, lua_tostring(lua, -2));
        }
        lua_settop(lua, top + 2);
    }
    lua_settop(lua, top);
}

/* What was raised early in this step, or since the last, is filed under the step before. */
void timers_fire(lua_State *lua) {
    fire_step(lua, traffic_of(lua)->steps - 1);
    fire_step(lua, traffic_of(lua)->steps);
}

int timer_after(lua_State *lua) {
    double seconds = finite_argument(lua, 1);
    luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_WAIT, 1, "must be from 0 to 1e8");
    luaL_argcheck(lua, !lua_isfunction(lua, 2), 2,
                  "a function cannot be saved: name an event, and handle it with byway.on");
    const char *name = event_name_check(lua, 2);
    const Scripts *scripts = scripts_of(lua);
    lua_settop(lua, 3);
    push_shelf(lua, SHELF_HANDLERS);
    if (scripts->mods->loading == 0 && lua_getfield(lua, -1, name) == LUA_TNIL)
        raise_unknown(lua, "handler", name, -2);
    if (lua_isnil(lua, 3))
        lua_newtable(lua);
    else
        plain_copy(lua, 3, "a timer's data");
    return give_integer(lua, timer_add(lua, traffic_of(lua)->steps + steps_in(greater(seconds, STEP_SECONDS)), name));
}

int timer_cancel(lua_State *lua) {
    lua_pushinteger(lua, luaL_checkinteger(lua, 1));
    return give_boolean(lua, take_timer(lua));
}

#include "api/signalling.h"

#include "api/budget.h"
#include "api/events.h"
#include "traffic/alarms.h"
#include "traffic/fetching.h"

enum { JUNCTION = 1, WORK_PER_TURN = 20 };

static const TrackArray *own_turns(lua_State *lua) {
    const TrackArray *turns = &map_junction(map_of(lua), check_junction(lua, JUNCTION))->turns;
    traffic_meet_map(traffic_of(lua));
    budget_charge(lua, (int64_t)WORK_PER_TURN * turns->count);
    array_each(turn, turns)
        fetch_lines(*turn, 0, offsetof(Track, is_turn));
    return turns;
}

bool signalling_switch(lua_State *lua, Track *turn, Aspect aspect, Users early) {
    bool changes = turn->aspect != aspect;
    traffic_set_aspect(traffic_of(lua), turn, aspect, early);
    turn->switched = true;
    if (!changes || !event_wanted(scripts_of(lua), "aspect_changed"))
        return false;
    int top = lua_gettop(lua);
    lua_newtable(lua);
    set_text(lua, "aspect", ASPECTS[aspect]);
    track_push(lua, turn);
    lua_setfield(lua, -2, "turn");
    event_raise(lua, "aspect_changed");
    lua_settop(lua, top);
    return true;
}

/* False where the list leaves the turn as it is. */
static bool read_aspect(lua_State *lua, int list, int turn, Aspect *aspect) {
    int type = lua_rawgeti(lua, list, turn + 1);
    luaL_argexpected(lua, type == LUA_TSTRING || !lua_toboolean(lua, -1), list, "a list of aspects");
    if (type == LUA_TSTRING)
        *aspect = choice_read(lua, "an aspect", lua_tostring(lua, -1), ASPECTS);
    lua_pop(lua, 1);
    return type == LUA_TSTRING;
}

int signalling_set_aspects(lua_State *lua) {
    enum { LIST = 2 };
    const TrackArray *turns = own_turns(lua);
    luaL_checktype(lua, LIST, LUA_TTABLE);
    array_each(turn, turns)
        __builtin_prefetch(track_state(traffic_of(lua), *turn));
    for (int i = 0; i < turns->count; i++) {
        Aspect aspect;
        if (read_aspect(lua, LIST, i, &aspect) && signalling_switch(lua, turns->items[i], aspect, 0))
            turns = own_turns(lua);
    }
    return 0;
}

static bool set_holds(lua_State *lua, int set, int turn) {
    lua_rawgeti(lua, set, turn + 1);
    bool holds = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return holds;
}

static void add_chosen(lua_State *lua, int set, const TrackArray *turns, IntArray *ids) {
    luaL_checktype(lua, set, LUA_TTABLE);
    for (int i = 0; i < turns->count; i++)
        if (set_holds(lua, set, i))
            array_push(ids, turns->items[i]->id);
}

static double check_range(lua_State *lua, int index) {
    double range = luaL_checknumber(lua, index);
    luaL_argcheck(lua, range >= 0, index, "a range must be 0 or more");
    return range;
}

static IntArray *spare_ids(lua_State *lua) {
    IntArray *ids = &scripts_of(lua)->chosen_turns;
    array_reserve(ids, 1);
    array_clear(ids);
    return ids;
}

int signalling_demand(lua_State *lua) {
    enum { TURNS = 2, RANGE, MOVING };
    const TrackArray *turns = own_turns(lua);
    double range = lua_isnoneornil(lua, RANGE) ? INFINITY : check_range(lua, RANGE);
    IntArray *ids = spare_ids(lua);
    add_chosen(lua, TURNS, turns, ids);
    return give_integer(lua,
                        turns_count_demand(traffic_of(lua), ids->items, ids->count, range, lua_toboolean(lua, MOVING)));
}

int signalling_await(lua_State *lua) {
    enum { TURNS = 2, RANGE, UNLESS, UNLESS_RANGE };
    const TrackArray *turns = own_turns(lua);
    IntArray *ids = spare_ids(lua);
    add_chosen(lua, TURNS, turns, ids);
    Vigil vigil = {.calling = ids->count, .call_range = check_range(lua, RANGE)};
    if (!lua_isnoneornil(lua, UNLESS)) {
        add_chosen(lua, UNLESS, turns, ids);
        vigil.gap_range = check_range(lua, UNLESS_RANGE);
    }
    vigil.turns = *ids;
    alarms_await(traffic_of(lua), check_junction(lua, JUNCTION), &vigil);
    return 0;
}

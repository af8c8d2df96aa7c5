#include "api/signalling.h"

#include "api/budget.h"
#include "api/events.h"
#include "traffic/alarms.h"
#include "traffic/fetching.h"

#define LONGEST_DELAY 86400.0 /* s */

enum { JUNCTION = 1, WORK_PER_TURN = 20 };

static const TrackArray *own_turns(lua_State *lua) {
    const TrackArray *turns = &map_junction(map_of(lua), check_junction(lua, JUNCTION))->turns;
    traffic_meet_map(traffic_of(lua));
    budget_charge(lua, (int64_t)WORK_PER_TURN * turns->count);
    array_each(turn, turns)
        fetch_lines(*turn, 0, CACHE_LINE + 1);
    return turns;
}

/* True when its aspect changes. */
static bool switch_turn(lua_State *lua, Track *turn, Aspect aspect, Users early) {
    bool changes = turn->aspect != aspect;
    traffic_set_aspect(traffic_of(lua), turn, aspect, early);
    turn->switched = true;
    return changes;
}

static bool is_overheard(lua_State *lua) {
    return event_wanted(scripts_of(lua), "aspect_changed");
}

static void announce(lua_State *lua, const Track *turn) {
    int top = lua_gettop(lua);
    lua_newtable(lua);
    set_text(lua, "aspect", ASPECTS[turn->aspect]);
    track_push(lua, turn);
    lua_setfield(lua, -2, "turn");
    event_raise(lua, "aspect_changed");
    lua_settop(lua, top);
}

void signalling_switch(lua_State *lua, Track *turn, Aspect aspect, Users early) {
    if (switch_turn(lua, turn, aspect, early) && is_overheard(lua))
        announce(lua, turn);
}

static const char *check_letters(lua_State *lua, int index, const TrackArray *turns, const char *allowed) {
    luaL_checktype(lua, index, LUA_TSTRING);
    size_t length;
    const char *letters = lua_tolstring(lua, index, &length);
    if (length != (size_t)turns->count || strspn(letters, allowed) != length)
        luaL_argerror(lua, index,
                      lua_pushfstring(lua, "it must have one of '%s' for each of the %d turns", allowed, turns->count));
    return letters;
}

int signalling_set_aspects(lua_State *lua) {
    const TrackArray *turns = own_turns(lua);
    const char *letters = check_letters(lua, 2, turns, "Gyr-");
    bool announces = is_overheard(lua);
    array_each(turn, turns)
        __builtin_prefetch(track_state(traffic_of(lua), *turn));
    for (int i = 0; i < turns->count && letters[i]; i++) {
        Aspect aspect = letters[i] == 'G' ? ASPECT_OPEN : letters[i] == 'y' ? ASPECT_CLOSING : ASPECT_CLOSED;
        if (letters[i] == '-' || !switch_turn(lua, turns->items[i], aspect, 0) || !announces)
            continue;
        announce(lua, turns->items[i]);
        turns = own_turns(lua); /* a handler may have edited the map */
    }
    return 0;
}

static void add_chosen(lua_State *lua, int index, const TrackArray *turns, IntArray *ids) {
    const char *mask = check_letters(lua, index, turns, "01");
    for (int i = 0; i < turns->count; i++)
        if (mask[i] == '1')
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
    enum { TURNS = 2, RANGE, UNLESS, UNLESS_RANGE, AFTER };
    const TrackArray *turns = own_turns(lua);
    IntArray *ids = spare_ids(lua);
    add_chosen(lua, TURNS, turns, ids);
    Vigil vigil = {.calling = ids->count, .call_range = check_range(lua, RANGE)};
    if (!lua_isnoneornil(lua, UNLESS)) {
        add_chosen(lua, UNLESS, turns, ids);
        vigil.gap_range = check_range(lua, UNLESS_RANGE);
    }
    double after = luaL_optnumber(lua, AFTER, 0);
    luaL_argcheck(lua, after >= 0 && after <= LONGEST_DELAY, AFTER, "the delay must be from 0 s to a day");
    vigil.since = traffic_of(lua)->steps + lround(after * STEPS_PER_SECOND);
    vigil.turns = *ids;
    alarms_await(traffic_of(lua), check_junction(lua, JUNCTION), &vigil);
    return 0;
}

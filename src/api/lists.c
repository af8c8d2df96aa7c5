/* The `table` library, with its loops counted, and a sort that is stable. Lua's own draws its pivots from the clock. */
#include "api/libraries.h"

enum { WORK_PER_MOVE = 4, WORK_PER_COMPARISON = 20 };

static void charge_span(lua_State *lua, lua_Integer first, lua_Integer last) {
    double count = greater((double)last - (double)first + 1, 0);
    budget_charge(lua, (int64_t)lesser(count * WORK_PER_MOVE, 0x1p60));
}

/* Asked only once in each call, for `__len` may answer differently each time. */
static lua_Integer list_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < INT_MAX, 1, "its length is out of range");
    return length;
}

static int insert_item(lua_State *lua) {
    if (lua_gettop(lua) != 3)
        return call_wrapped(lua);
    lua_Integer end = list_length(lua) + 1;
    lua_Integer position = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    charge_span(lua, position, end);
    for (; end > position; end--) {
        lua_geti(lua, 1, end - 1);
        lua_seti(lua, 1, end);
    }
    lua_seti(lua, 1, position);
    return 0;
}

static int remove_item(lua_State *lua) {
    lua_Integer length = list_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, position == length || (position >= 1 && position <= length + 1), 2, "position out of bounds");
    charge_span(lua, position, length);
    lua_geti(lua, 1, position);
    for (; position < length; position++) {
        lua_geti(lua, 1, position + 1);
        lua_seti(lua, 1, position);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, position);
    return 1;
}

static int move_items(lua_State *lua) {
    charge_span(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return call_wrapped(lua);
}

/* For a function whose arguments end with the first and the last position. */
static int call_on_span(lua_State *lua, int first) {
    lua_settop(lua, first + 1);
    if (lua_isnil(lua, first + 1)) {
        lua_pushinteger(lua, list_length(lua));
        lua_replace(lua, first + 1);
    }
    charge_span(lua, luaL_optinteger(lua, first, 1), luaL_checkinteger(lua, first + 1));
    return call_wrapped(lua);
}

static int join_items(lua_State *lua) {
    return call_on_span(lua, 3);
}

static int unpack_items(lua_State *lua) {
    return call_on_span(lua, 2);
}

/* Whether the value on top goes before the one beneath it. */
static bool goes_before(lua_State *lua) {
    if (lua_isnil(lua, 2))
        return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool before = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return before;
}

enum { SOURCE = 3, TARGET };

static void merge_runs(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end) {
    lua_Integer left = start;
    lua_Integer right = middle;
    for (lua_Integer slot = start; slot < end; slot++) {
        lua_rawgeti(lua, SOURCE, left);
        lua_rawgeti(lua, SOURCE, right);
        bool takes_right = left == middle || (right < end && goes_before(lua));
        lua_remove(lua, takes_right ? -2 : -1);
        lua_rawseti(lua, TARGET, slot);
        right += takes_right;
        left += !takes_right;
    }
}

static int sort_items(lua_State *lua) {
    lua_Integer end = list_length(lua) + 1;
    if (!lua_isnoneornil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    charge_span(lua, 1, end);
    lua_createtable(lua, (int)end - 1, 0);
    lua_createtable(lua, (int)end - 1, 0);
    for (lua_Integer i = 1; i < end; i++) {
        lua_geti(lua, 1, i);
        lua_rawseti(lua, SOURCE, i);
    }
    for (lua_Integer run = 1; run < end - 1; run *= 2) {
        budget_charge(lua, end * WORK_PER_COMPARISON);
        for (lua_Integer start = 1; start < end; start += 2 * run)
            merge_runs(lua, start, start + run < end ? start + run : end,
                       start + 2 * run < end ? start + 2 * run : end);
        lua_rotate(lua, SOURCE, 1);
    }
    for (lua_Integer i = 1; i < end; i++) {
        lua_rawgeti(lua, SOURCE, i);
        lua_seti(lua, 1, i);
    }
    return 0;
}

void lists_install(lua_State *lua) {
    library_wrap(lua, (const luaL_Reg[]){{"insert", insert_item},
                                         {"remove", remove_item},
                                         {"move", move_items},
                                         {"concat", join_items},
                                         {"unpack", unpack_items},
                                         {"sort", sort_items},
                                         {0}});
}

/* Nothing here recurses, for a script can nest tables as deeply as it likes. */
#include "api/plain.h"

#include "api/handles.h"
#include "api/libraries.h"

/* Tables that have been met, and the queue in which they wait their turn. Each is a place on the stack. */
typedef struct {
    int met, queue;
    lua_Integer taken;
} Walk;

/* Queues the value at `index` if it is a table that is new to the walk, and has the value on top, which it pops, stand
 * for it. */
static void walk_meet(lua_State *lua, const Walk *walk, int index) {
    index = lua_absindex(lua, index);
    lua_pushvalue(lua, index);
    if (!lua_istable(lua, index) || lua_rawget(lua, walk->met) != LUA_TNIL) {
        lua_pop(lua, 2);
        return;
    }
    lua_copy(lua, index, -1);
    lua_insert(lua, -2);
    lua_rawset(lua, walk->met);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, walk->queue, (lua_Integer)lua_rawlen(lua, walk->queue) + 1);
}

static Walk walk_begin(lua_State *lua) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_newtable(lua);
    return (Walk){lua_gettop(lua) - 1, lua_gettop(lua), 0};
}

/* Leaves the next table just above the queue, and what stands for it above that. */
static bool walk_on(lua_State *lua, Walk *walk) {
    lua_settop(lua, walk->queue);
    bool more = lua_rawgeti(lua, walk->queue, ++walk->taken) != LUA_TNIL;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, walk->met);
    return more;
}

static void meet_with_blank(lua_State *lua, const Walk *walk, int index) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index))
        return;
    lua_newtable(lua);
    walk_meet(lua, walk, index);
}

void plain_remember(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    Walk walk = walk_begin(lua);
    int table = walk.queue + 1;
    meet_with_blank(lua, &walk, index);
    while (walk_on(lua, &walk)) {
        table_overlay(lua, table + 1, table);
        for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
            meet_with_blank(lua, &walk, -2);
            meet_with_blank(lua, &walk, -1);
        }
    }
    lua_settop(lua, walk.met);
}

/* Replaces the value on top by what stands for it, if anything does. */
static void translate(lua_State *lua, int stand_ins) {
    lua_pushvalue(lua, -1);
    if (lua_istable(lua, -1) && lua_rawget(lua, stand_ins) != LUA_TNIL)
        lua_replace(lua, -2);
    else
        lua_pop(lua, 1);
}

static void refill(lua_State *lua, int table, int contents, int stand_ins) {
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
    for (lua_pushnil(lua); lua_next(lua, contents);) {
        translate(lua, stand_ins);
        lua_pushvalue(lua, -2);
        translate(lua, stand_ins);
        lua_insert(lua, -2);
        lua_rawset(lua, table);
    }
}

static void refill_all(lua_State *lua, int record, int stand_ins) {
    for (lua_pushnil(lua); lua_next(lua, record); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        translate(lua, stand_ins);
        refill(lua, lua_gettop(lua), lua_gettop(lua) - 1, stand_ins);
    }
}

void plain_recall(lua_State *lua, int record) {
    record = lua_absindex(lua, record);
    lua_newtable(lua);
    refill_all(lua, record, lua_gettop(lua));
    lua_pop(lua, 1);
}

/* Has the table on top, which it pops, stand for the one beneath, unless it stands for another already. */
static void pair_off(lua_State *lua, const Walk *walk, int taken) {
    lua_pushvalue(lua, -1);
    if (!lua_istable(lua, -2) || !lua_istable(lua, -3) || lua_rawget(lua, taken) != LUA_TNIL) {
        lua_pop(lua, 2);
        return;
    }
    lua_copy(lua, -2, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, taken);
    walk_meet(lua, walk, -2);
}

void plain_pour(lua_State *lua, int into, int from) {
    into = lua_absindex(lua, into);
    from = lua_absindex(lua, from);
    lua_newtable(lua);
    int taken = lua_gettop(lua);
    Walk walk = walk_begin(lua);
    int table = walk.queue + 1;
    lua_pushvalue(lua, from);
    lua_pushvalue(lua, into);
    pair_off(lua, &walk, taken);
    while (walk_on(lua, &walk)) {
        int count = ordered_keys_push(lua, table);
        for (int i = 1; i <= count; i++) {
            lua_rawgeti(lua, table + 2, i);
            lua_rawget(lua, table);
            lua_rawgeti(lua, table + 2, i);
            lua_rawget(lua, table + 1);
            pair_off(lua, &walk, taken);
            lua_pop(lua, 1);
        }
    }
    plain_remember(lua, from);
    refill_all(lua, lua_gettop(lua), walk.met);
    lua_settop(lua, taken - 1);
}

static void check_plain(lua_State *lua, int index, const char *what) {
    int type = lua_type(lua, index);
    if (what && (type == LUA_TFUNCTION || type == LUA_TTHREAD || (type == LUA_TUSERDATA && !handle_any(lua, index))))
        raise_error(lua, "%s is saved, so it cannot hold a %s", what, lua_typename(lua, type));
}

/* Replaces the value on top by what the copy holds in its place. */
static void take_into_copy(lua_State *lua, const Walk *walk, const char *what) {
    check_plain(lua, -1, what);
    meet_with_blank(lua, walk, -1);
    translate(lua, walk->met);
}

static bool convert(lua_State *lua, Conversion conversion) {
    return conversion.replace && conversion.replace(lua, conversion.context);
}

void plain_copy_converting(lua_State *lua, int index, const char *what, Conversion conversion) {
    lua_pushvalue(lua, index);
    check_plain(lua, -1, what);
    if (convert(lua, conversion) || !lua_istable(lua, -1))
        return;
    int copy = lua_gettop(lua);
    Walk walk = walk_begin(lua);
    int table = walk.queue + 1;
    lua_pushvalue(lua, copy);
    take_into_copy(lua, &walk, what);
    lua_replace(lua, copy);
    while (walk_on(lua, &walk)) {
        for (lua_pushnil(lua); lua_next(lua, table);) {
            lua_pushvalue(lua, -2);
            take_into_copy(lua, &walk, what);
            lua_insert(lua, -2);
            if (!convert(lua, conversion))
                take_into_copy(lua, &walk, what);
            lua_rawset(lua, table + 1);
        }
    }
    lua_settop(lua, copy);
}

void plain_copy(lua_State *lua, int index, const char *what) {
    plain_copy_converting(lua, index, what, (Conversion){0});
}

static uint64_t digest_value(lua_State *lua, uint64_t hash, int index) {
    int type = lua_type(lua, index);
    const Handle *handle = handle_any(lua, index);
    hash = hash_integer(hash, (uint64_t)type);
    if (handle)
        return hash_integer(hash_integer(hash + handle->type, (uint64_t)handle_owner_number(handle)),
                            (uint64_t)handle->index);
    if (type == LUA_TSTRING)
        return hash_text(hash, lua_tostring(lua, index));
    if (lua_isinteger(lua, index))
        return hash_integer(hash, (uint64_t)lua_tointeger(lua, index));
    return type == LUA_TNUMBER ? hash_number(hash, lua_tonumber(lua, index)) : hash + lua_toboolean(lua, index);
}

/* Adds the entries whose values are not tables, and counts the rest. */
static int digest_plain_entries(lua_State *lua, int table, uint64_t place, uint64_t *sum) {
    int tables = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_istable(lua, -1))
            tables++;
        else
            *sum += digest_value(lua, digest_value(lua, place, -2), -1);
    }
    return tables;
}

static void meet_in_order(lua_State *lua, const Walk *walk, int table, uint64_t place) {
    int count = ordered_keys_push(lua, table);
    for (int i = 1; i <= count; i++, lua_pop(lua, 1)) {
        bool is_named = lua_rawgeti(lua, -1, i) != LUA_TTABLE;
        uint64_t inner_place = digest_value(lua, place, -1);
        if (lua_rawget(lua, table) == LUA_TTABLE && is_named) {
            lua_pushinteger(lua, (lua_Integer)inner_place);
            walk_meet(lua, walk, -2);
        }
    }
}

/* Each table is known by the keys that first lead to it. What lies under a key that is a table is left out. */
uint64_t plain_digest(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    uint64_t sum = 0;
    /* A flat table, such as each driver's, then leaves no garbage. */
    if (!lua_istable(lua, index) || digest_plain_entries(lua, index, 0, &sum) == 0)
        return sum;
    Walk walk = walk_begin(lua);
    int table = walk.queue + 1;
    sum = 0;
    lua_pushinteger(lua, 0);
    walk_meet(lua, &walk, index);
    while (walk_on(lua, &walk)) {
        uint64_t place = (uint64_t)lua_tointeger(lua, table + 1);
        if (digest_plain_entries(lua, table, place, &sum) > 0)
            meet_in_order(lua, &walk, table, place);
    }
    lua_settop(lua, walk.met - 1);
    return sum;
}

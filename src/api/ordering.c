/* `pairs` and `next` in an order that follows from the keys alone. Lua's own depends on addresses, on the clock, and on
 * the table's past, which a save does not keep. Numbers come first, then texts, booleans and handles, each in their
 * natural order, and then tables and functions by age. */
#include "api/handles.h"
#include "api/libraries.h"

#define WALKS "byway.walks" /* in the registry: by table, the keys of the walk that `next` is making */

enum { WORK_PER_KEY = 60 };

typedef enum { RANK_NUMBER, RANK_TEXT, RANK_BOOLEAN, RANK_HANDLE, RANK_OBJECT, RANK_OTHER } Rank;

typedef struct {
    Rank rank;
    int position; /* in the list that it came from */
    double number;
    int64_t parts[2];
    const char *text;
    size_t length;
} Key;

static Key object_key(lua_State *lua, int index) {
    const void *block = lua_topointer(lua, index);
    if (lua_isthread(lua, index))
        block = lua_getextraspace(lua_tothread(lua, index));
    if (lua_iscfunction(lua, index)) {
        if (!lua_getupvalue(lua, index, 1))
            return (Key){RANK_OTHER, .parts = {(intptr_t)block}};
        lua_pop(lua, 1);
    }
    return (Key){RANK_OBJECT, .parts = {(int64_t)block_serial(block)}};
}

static Key key_at(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER)
        return (Key){RANK_NUMBER, .number = lua_tonumber(lua, index), .parts = {lua_tointeger(lua, index)}};
    if (type == LUA_TSTRING)
        return (Key){RANK_TEXT, .text = lua_tostring(lua, index), .length = lua_rawlen(lua, index)};
    if (type == LUA_TBOOLEAN)
        return (Key){RANK_BOOLEAN, .parts = {lua_toboolean(lua, index)}};
    const Handle *handle = handle_any(lua, index);
    if (handle)
        return (Key){RANK_HANDLE, .number = handle->type, .parts = {handle_owner_number(handle), handle->index}};
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        return object_key(lua, index);
    return (Key){RANK_OTHER, .parts = {(intptr_t)lua_topointer(lua, index)}};
}

static int compare_keys(const void *first, const void *second) {
    const Key *one = first;
    const Key *other = second;
    if (one->rank != other->rank)
        return one->rank < other->rank ? -1 : 1;
    if (one->rank == RANK_TEXT) {
        int order = memcmp(one->text, other->text, one->length < other->length ? one->length : other->length);
        return order ? order : (one->length > other->length) - (one->length < other->length);
    }
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    int part = one->parts[0] == other->parts[0];
    return (one->parts[part] > other->parts[part]) - (one->parts[part] < other->parts[part]);
}

/* Replaces the list on top by one in order. */
static void sort_list(lua_State *lua, int count) {
    Key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -2, i + 1);
        keys[i] = key_at(lua, -1);
        keys[i].position = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].position);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

int ordered_keys_push(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    lua_createtable(lua, count, 0);
    bool in_order = true;
    count = 0;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        count++;
        in_order = in_order && lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == count;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, count);
    }
    if (!in_order && count > 1)
        sort_list(lua, count);
    return count;
}

/* Pushes the first key after `position` that the table still has, and its value. Returns its position, or 0. */
static lua_Integer push_live_pair(lua_State *lua, int table, int keys, lua_Integer position) {
    while (lua_rawgeti(lua, keys, ++position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL)
            return position;
        lua_pop(lua, 2);
    }
    return 0;
}

/* Its upvalues are the table, its keys, and the position reached. */
static int walk_on(lua_State *lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    position = push_live_pair(lua, lua_upvalueindex(1), lua_upvalueindex(2), position);
    lua_pushinteger(lua, position ? position : (lua_Integer)lua_rawlen(lua, lua_upvalueindex(2)));
    lua_replace(lua, lua_upvalueindex(3));
    return position ? 2 : 1;
}

static int ordered_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
        return call_wrapped(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    budget_charge(lua, (int64_t)WORK_PER_KEY * ordered_keys_push(lua, 1));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, walk_on, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/* `next(t)` is most often a test for emptiness, so it sorts nothing. */
static int push_first_pair(lua_State *lua) {
    Key least = {0};
    int count = 0;
    lua_settop(lua, 1);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        Key key = key_at(lua, -2);
        if (count++ > 0 && compare_keys(&key, &least) >= 0)
            continue;
        least = key;
        lua_copy(lua, -2, 2);
    }
    budget_charge(lua, (int64_t)count * WORK_PER_KEY / 4);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, 1) == LUA_TNIL ? 1 : 2;
}

/* How many of the keys come no later than the one at 2. */
static lua_Integer position_of(lua_State *lua, int keys) {
    Key wanted = key_at(lua, 2);
    lua_Integer low = 0;
    lua_Integer high = (lua_Integer)lua_rawlen(lua, keys);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, keys, middle);
        Key key = key_at(lua, -1);
        if (compare_keys(&key, &wanted) <= 0)
            low = middle;
        else
            high = middle - 1;
        lua_pop(lua, 1);
    }
    return low;
}

static void keep_walk(lua_State *lua, int walks, int keys) {
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, keys);
    lua_rawset(lua, walks);
}

/* Whether the walk at `keys` last gave the key at 2, which it keeps at 0. */
static bool goes_on_from_key(lua_State *lua, int keys) {
    if (!lua_istable(lua, keys))
        return false;
    lua_rawgeti(lua, keys, 0);
    bool same = lua_rawequal(lua, -1, 2);
    lua_pop(lua, 1);
    return same;
}

static int ordered_next(lua_State *lua) {
    enum { GIVEN_KEY = 2, ALL_WALKS, KEYS };
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, GIVEN_KEY);
    lua_getfield(lua, LUA_REGISTRYINDEX, WALKS);
    if (lua_isnil(lua, GIVEN_KEY)) {
        keep_walk(lua, ALL_WALKS, GIVEN_KEY);
        return push_first_pair(lua);
    }
    lua_pushvalue(lua, 1);
    lua_rawget(lua, ALL_WALKS);
    if (!goes_on_from_key(lua, KEYS)) {
        budget_charge(lua, (int64_t)WORK_PER_KEY * ordered_keys_push(lua, 1));
        lua_replace(lua, KEYS);
        keep_walk(lua, ALL_WALKS, KEYS);
    }
    budget_charge(lua, WORK_PER_KEY);
    if (!push_live_pair(lua, 1, KEYS, position_of(lua, KEYS))) {
        keep_walk(lua, ALL_WALKS, lua_gettop(lua));
        return 1;
    }
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, KEYS, 0);
    return 2;
}

void ordering_install_basics(lua_State *lua) {
    library_wrap(lua, (const luaL_Reg[]){{"pairs", ordered_pairs}, {"next", ordered_next}, {0}});
    lua_newtable(lua);
    make_weak(lua, "k");
    lua_setfield(lua, LUA_REGISTRYINDEX, WALKS);
}

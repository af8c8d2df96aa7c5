/* A packed `me` is a userdata of floats, whose user value is its form. */
#include "api/me_tables.h"

#include "api/values.h"

#include <math.h>

/* A form is a list: a `me` that had it, a copy of that to lend, its count of fields, and then the keys of the floats in
 * which its kind differs.
 */
enum { FORM_SAMPLE = 1, FORM_LENT, FORM_FIELDS, FORM_FIRST_KEY };
enum { SPARE = -1, USUAL_FIELDS = 16 };

/* By kind, the form that was last used. At SPARE is an empty table, so that packing makes no garbage. */
static void push_forms(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "byway.me_forms");
}

void me_create(lua_State *lua, Vehicle *vehicle) {
    push_forms(lua);
    if (lua_rawgeti(lua, -1, SPARE) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, USUAL_FIELDS);
    }
    vehicle->script = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, SPARE);
    lua_pop(lua, 1);
}

static bool is_float(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index);
}

static void push_copy(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    lua_createtable(lua, 0, USUAL_FIELDS);
    table_overlay(lua, -1, table);
}

/* The key and the value are on top. */
static bool differs_from(lua_State *lua, int sample) {
    lua_pushvalue(lua, -2);
    lua_rawget(lua, sample);
    double numbers[2] = {lua_tonumber(lua, -1), lua_tonumber(lua, -2)};
    bool differs = is_float(lua, -1) != is_float(lua, -2) || !lua_rawequal(lua, -1, -2) ||
                   signbit(numbers[0]) != signbit(numbers[1]);
    lua_pop(lua, 1);
    return differs;
}

/* Likewise. */
static bool is_among_keys(lua_State *lua, int form) {
    bool is_found = false;
    for (int place = FORM_FIRST_KEY; !is_found && place <= (int)lua_rawlen(lua, form); place++) {
        lua_rawgeti(lua, form, place);
        is_found = lua_rawequal(lua, -1, -3);
        lua_pop(lua, 1);
    }
    return is_found;
}

/* `former` is its kind's last form, or nil. */
static void push_new_form(lua_State *lua, int me, int former) {
    if (lua_isnil(lua, former))
        lua_pushvalue(lua, me);
    else
        lua_rawgeti(lua, former, FORM_SAMPLE);
    int sample = lua_gettop(lua);
    lua_newtable(lua);
    int form = lua_gettop(lua);
    push_copy(lua, me);
    lua_rawseti(lua, form, FORM_SAMPLE);
    push_copy(lua, me);
    lua_rawseti(lua, form, FORM_LENT);
    int fields = 0;
    int place = FORM_FIRST_KEY;
    for (lua_pushnil(lua); lua_next(lua, me); lua_pop(lua, 1), fields++) {
        if (!is_float(lua, -1) || !(differs_from(lua, sample) || is_among_keys(lua, former)))
            continue;
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, form, place++);
    }
    lua_pushinteger(lua, fields);
    lua_rawseti(lua, form, FORM_FIELDS);
    lua_remove(lua, sample);
}

static bool has_form(lua_State *lua, int me, int form) {
    lua_rawgeti(lua, form, FORM_SAMPLE);
    int sample = lua_gettop(lua);
    lua_rawgeti(lua, form, FORM_FIELDS);
    lua_Integer unmet = lua_tointeger(lua, -1);
    bool is_alike = true;
    for (lua_pushnil(lua); is_alike && lua_next(lua, me); lua_pop(lua, 1), unmet--)
        is_alike = !differs_from(lua, sample) || (is_float(lua, -1) && is_among_keys(lua, form));
    lua_settop(lua, sample - 1);
    return is_alike && unmet == 0;
}

static void push_packed(lua_State *lua, int me, int form) {
    int count = (int)lua_rawlen(lua, form) - FORM_FIRST_KEY + 1;
    double *floats = lua_newuserdatauv(lua, (size_t)count * sizeof(double), 1);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, form, FORM_FIRST_KEY + i);
        lua_rawget(lua, me);
        floats[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    lua_pushvalue(lua, form);
    lua_setiuservalue(lua, -2, 1);
}

static void empty_table(lua_State *lua, int table) {
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, table);
    }
}

void me_pack(lua_State *lua, const Vehicle *vehicle) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_forms(lua);
    int forms = lua_gettop(lua);
    int me = forms + 1;
    int form = forms + 2;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script);
    if (lua_rawgeti(lua, forms, vehicle->trip.kind) == LUA_TNIL || !has_form(lua, me, form)) {
        push_new_form(lua, me, form);
        lua_replace(lua, form);
        lua_pushvalue(lua, form);
        lua_rawseti(lua, forms, vehicle->trip.kind);
    }
    push_packed(lua, me, form);
    lua_rawseti(lua, LUA_REGISTRYINDEX, vehicle->script);
    empty_table(lua, me);
    lua_settop(lua, me);
    lua_rawseti(lua, forms, SPARE);
    lua_pop(lua, 1);
}

bool me_peek(lua_State *lua, const Vehicle *vehicle) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script) != LUA_TUSERDATA)
        return false;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int packed = lua_gettop(lua);
    const double *floats = lua_touserdata(lua, packed);
    int count = (int)(lua_rawlen(lua, packed) / sizeof(double));
    lua_getiuservalue(lua, packed, 1);
    lua_rawgeti(lua, packed + 1, FORM_LENT);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, packed + 1, FORM_FIRST_KEY + i);
        lua_pushnumber(lua, floats[i]);
        lua_rawset(lua, -3);
    }
    lua_replace(lua, packed);
    lua_settop(lua, packed);
    return true;
}

void me_push(lua_State *lua, const Vehicle *vehicle) {
    if (!me_peek(lua, vehicle))
        return;
    push_copy(lua, -1);
    lua_copy(lua, -1, -2);
    lua_rawseti(lua, LUA_REGISTRYINDEX, vehicle->script);
}

void me_set_speeds(lua_State *lua, const Vehicle *vehicle) {
    if (!lua_istable(lua, -1))
        return;
    set_number(lua, "speed", vehicle->speed);
    set_number(lua, "desired_speed", vehicle->desired_speed);
}

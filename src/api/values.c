#include "api/values.h"

#include <inttypes.h>
#include <stdio.h>

void set_number(lua_State *lua, const char *name, double value) {
    lua_pushstring(lua, name);
    lua_pushnumber(lua, value);
    lua_rawset(lua, -3);
}

void set_integer(lua_State *lua, const char *name, lua_Integer value) {
    lua_pushstring(lua, name);
    lua_pushinteger(lua, value);
    lua_rawset(lua, -3);
}

void set_boolean(lua_State *lua, const char *name, bool value) {
    lua_pushstring(lua, name);
    lua_pushboolean(lua, value);
    lua_rawset(lua, -3);
}

void set_text(lua_State *lua, const char *name, const char *value) {
    lua_pushstring(lua, name);
    lua_pushstring(lua, value);
    lua_rawset(lua, -3);
}

void append_to_list(lua_State *lua) {
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static void numbers_push(lua_State *lua, const double *numbers, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

void set_numbers(lua_State *lua, const char *name, const double *numbers, int count) {
    lua_pushstring(lua, name);
    numbers_push(lua, numbers, count);
    lua_rawset(lua, -3);
}

void set_point(lua_State *lua, const char *name, Vec2 point) {
    set_numbers(lua, name, (const double[]){point.x, point.y}, 2);
}

void point_push(lua_State *lua, Vec2 point) {
    numbers_push(lua, (const double[]){point.x, point.y}, 2);
}

void points_push(lua_State *lua, const Vec2 *points, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        point_push(lua, points[i]);
        append_to_list(lua);
    }
}

void digest_push(lua_State *lua, uint64_t digest) {
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64, digest);
    lua_pushstring(lua, digits);
}

void make_weak(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    set_text(lua, "__mode", mode);
    lua_setmetatable(lua, -2);
}

int give_numbers(lua_State *lua, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        lua_pushnumber(lua, numbers[i]);
    return count;
}

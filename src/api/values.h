/* Handing plain values to Lua. A point is the list {x, y}. */
#pragma once

#include "base/vec2.h"

#include <lua.h>
#include <stdint.h>

/* Each sets a field of the table on top of the stack, and runs no metamethod that a script has given it. */
void set_number(lua_State *lua, const char *name, double value);
void set_integer(lua_State *lua, const char *name, lua_Integer value);
void set_boolean(lua_State *lua, const char *name, bool value);
void set_text(lua_State *lua, const char *name, const char *value);
void set_numbers(lua_State *lua, const char *name, const double *numbers, int count);
void set_point(lua_State *lua, const char *name, Vec2 point);
/* Pops a value onto the end of the list beneath it. */
void append_to_list(lua_State *lua);

void point_push(lua_State *lua, Vec2 point);
void points_push(lua_State *lua, const Vec2 *points, int count);
/* As sixteen hexadecimal digits. */
void digest_push(lua_State *lua, uint64_t digest);
/* Gives the table on top weak keys, with "k", or weak values, with "v". */
void make_weak(lua_State *lua, const char *mode);

/* Each pushes all of a function's results, and returns how many. Never add two up: C may call either first. */

static inline int give_nil(lua_State *lua) {
    lua_pushnil(lua);
    return 1;
}

static inline int give_number(lua_State *lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

static inline int give_integer(lua_State *lua, lua_Integer value) {
    lua_pushinteger(lua, value);
    return 1;
}

static inline int give_boolean(lua_State *lua, bool value) {
    lua_pushboolean(lua, value);
    return 1;
}

/* NULL gives nil. */
static inline int give_text(lua_State *lua, const char *value) {
    lua_pushstring(lua, value);
    return 1;
}

int give_numbers(lua_State *lua, const double *numbers, int count);

#define GIVE_NUMBERS(lua, ...)                                                                                         \
    give_numbers(lua, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

/* As x and y. */
static inline int give_point(lua_State *lua, Vec2 point) {
    return GIVE_NUMBERS(lua, point.x, point.y);
}

/* As west, south, east and north. */
static inline int give_box(lua_State *lua, Box box) {
    return GIVE_NUMBERS(lua, box.low.x, box.low.y, box.high.x, box.high.y);
}

/* As nil, and why. */
static inline int give_failure(lua_State *lua, const char *why) {
    lua_pushnil(lua);
    lua_pushstring(lua, why);
    return 2;
}

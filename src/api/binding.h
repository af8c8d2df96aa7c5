/* How the API is described. One description binds a function to Lua, checks its tables, and gives the reference and
 * the editor's types. Lists of entries and fields end with a zeroed one. */
#pragma once

#include "base/colour.h"
#include "base/vec2.h"

#include <lauxlib.h>
#include <lua.h>

/* Begins an error that is no line's fault, so that none is put before it. */
#define NO_PLACE "\a"

/* A function, or with no `parameters` a handle's property. Types are written as LuaLS has them. */
typedef struct {
    const char *name;
    lua_CFunction function;
    const char *parameters; /* "x: number; options?: byway.Options" */
    const char *returns;    /* "number; number" */
    const char *about;
} Entry;

/* What a field is stored as. A reference, of which the type is only checked, is not stored. */
typedef enum { AS_NUMBER, AS_INTEGER, AS_BOOLEAN, AS_TEXT, AS_COLOUR, AS_TABLE, AS_FUNCTION, AS_ANYTHING } Storage;

typedef struct {
    const char *name; /* ends with ? when it may be left out */
    Storage storage;
    size_t offset;
    const char *about;
    double low, high; /* for numbers */
    const char *type; /* NULL when the storage says it all */
} Field;

/* A table with named fields. */
typedef struct {
    const char *name;
    const char *about;
    const Field *fields;
} Record;

typedef struct {
    const char *name;
    const char *about;
    const Entry *entries;
} Class;

/* A table inside `byway`, or `byway` itself when it has no name. Its records and classes are NULL-terminated. */
typedef struct {
    const char *name;
    const char *about;
    const Entry *entries;
    const Record *const *records;
    const Class *const *classes;
} Module;

extern const Module *const API_MODULES[];

/* Checks the table at `index`, which may be absent, and fills in those fields of `out` that it has. Texts are lent. */
void record_read(lua_State *lua, int index, const Record *record, void *out);
/* The position in `choices`, which ends with NULL. */
int choice_read(lua_State *lua, const char *what, const char *text, const char *const *choices);
/* From "#rrggbb" or "#rrggbbaa". */
Colour colour_read(lua_State *lua, const char *what, const char *text);
/* From {x, y} at `index`. */
Vec2 point_read(lua_State *lua, int index, const char *what);
double finite_argument(lua_State *lua, int index);

/* From x and y as two arguments. */
static inline Vec2 point_arguments(lua_State *lua, int first) {
    return (Vec2){finite_argument(lua, first), finite_argument(lua, first + 1)};
}

/* The key of the table at `index` that the name is likeliest a slip for, or NULL. */
const char *nearest_key(lua_State *lua, const char *name, int index);
/* Raises "unknown WHAT 'name'", with the nearest of the keys of the table at `index` if one is near. */
int raise_unknown(lua_State *lua, const char *what, const char *name, int index) __attribute__((noreturn));
/* Like luaL_error, but formats as printf and blames the nearest line of Lua. */
int raise_error(lua_State *lua, const char *format, ...) __attribute__((noreturn, format(printf, 2, 3)));

/* Each sets a field of the table on top of the stack, and runs no metamethod that a script has given it. */
void set_number(lua_State *lua, const char *name, double value);
void set_integer(lua_State *lua, const char *name, lua_Integer value);
void set_boolean(lua_State *lua, const char *name, bool value);
void set_text(lua_State *lua, const char *name, const char *value);
/* Pops a value onto the end of the list beneath it. */
void append_to_list(lua_State *lua);

/* Each pushes one result and returns 1. */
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

/* How the API is described. One description binds a function to Lua, checks its tables, and gives the reference and
 * the editor's types. Lists of entries and fields end with a zeroed one. */
#pragma once

#include "api/values.h"
#include "base/colour.h"

#include <lauxlib.h>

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
/* The same, or `usual` if it is left out. */
double optional_finite(lua_State *lua, int index, double usual);
/* Of the table at `index`; `usual` unless it is a number. */
double number_field(lua_State *lua, int index, const char *name, double usual);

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

#include "api/binding.h"

#include "base/error.h"
#include "base/spelling.h"

#include <stdarg.h>

int raise_error(lua_State *lua, const char *format, ...) {
    char message[ERROR_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    lua_Debug frame;
    int level = 0;
    while (lua_getstack(lua, level, &frame) && lua_getinfo(lua, "l", &frame) && frame.currentline < 0)
        level++;
    if (message[0] == NO_PLACE[0])
        lua_pushliteral(lua, "");
    else
        luaL_where(lua, level);
    lua_pushstring(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    __builtin_unreachable();
}

const char *nearest_key(lua_State *lua, const char *name, int index) {
    index = lua_absindex(lua, index);
    Guess guess = {.word = name};
    for (lua_pushnil(lua); lua_istable(lua, index) && lua_next(lua, index); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            guess_offer(&guess, lua_tostring(lua, -2));
    return guess.nearest;
}

int raise_unknown(lua_State *lua, const char *what, const char *name, int index) {
    const char *nearest = nearest_key(lua, name, index);
    if (nearest)
        raise_error(lua, "unknown %s '%s' (did you mean '%s'?)", what, name, nearest);
    raise_error(lua, "unknown %s '%s'", what, name);
}

int choice_read(lua_State *lua, const char *what, const char *text, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0)
            return i;
    luaL_Buffer list;
    luaL_buffinit(lua, &list);
    for (int i = 0; choices[i]; i++) {
        luaL_addstring(&list, i == 0 ? "" : choices[i + 1] ? ", " : " or ");
        luaL_addstring(&list, choices[i]);
    }
    luaL_pushresult(&list);
    raise_error(lua, "%s must be %s, not '%s'", what, lua_tostring(lua, -1), text);
}

Colour colour_read(lua_State *lua, const char *what, const char *text) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1])
        raise_error(lua, "%s must be like \"#3366cc\", not '%s'", what, text);
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | UINT8_MAX : bits;
    return (Colour){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
}

Vec2 point_read(lua_State *lua, int index, const char *what) {
    index = lua_absindex(lua, index);
    if (!lua_istable(lua, index) || lua_rawgeti(lua, index, 1) != LUA_TNUMBER ||
        lua_rawgeti(lua, index, 2) != LUA_TNUMBER)
        raise_error(lua, "%s must be a point such as {10, 20}", what);
    Vec2 point = {lua_tonumber(lua, -2), lua_tonumber(lua, -1)};
    lua_pop(lua, 2);
    if (!vec2_is_finite(point))
        raise_error(lua, "%s must be finite", what);
    return point;
}

double finite_argument(lua_State *lua, int index) {
    double value = luaL_checknumber(lua, index);
    luaL_argcheck(lua, isfinite(value), index, "must be finite");
    return value;
}

double optional_finite(lua_State *lua, int index, double usual) {
    return lua_isnoneornil(lua, index) ? usual : finite_argument(lua, index);
}

double number_field(lua_State *lua, int index, const char *name, double usual) {
    double value = lua_getfield(lua, index, name) == LUA_TNUMBER ? lua_tonumber(lua, -1) : usual;
    lua_pop(lua, 1);
    return value;
}

static size_t key_length(const Field *field) {
    return strcspn(field->name, "?");
}

static double number_read(lua_State *lua, const Field *field, const char *key) {
    double value = lua_tonumber(lua, -1);
    if (!(value >= field->low && value <= field->high))
        raise_error(lua, "'%s' must be from %g to %g, not %g", key, field->low, field->high, value);
    if (field->storage == AS_INTEGER && value != floor(value))
        raise_error(lua, "'%s' must be a whole number, not %g", key, value);
    return value;
}

static void store(lua_State *lua, const Field *field, const char *key, char *out) {
    static const int types[] = {LUA_TNUMBER, LUA_TNUMBER, LUA_TBOOLEAN, LUA_TSTRING,
                                LUA_TSTRING, LUA_TTABLE,  LUA_TFUNCTION};
    if (field->storage == AS_ANYTHING)
        return;
    if (lua_type(lua, -1) != types[field->storage])
        raise_error(lua, "'%s' must be a %s, not a %s", key, lua_typename(lua, types[field->storage]),
                    luaL_typename(lua, -1));
    union {
        double number;
        int integer;
        bool boolean;
        const char *text;
        Colour colour;
    } value = {0};
    const size_t sizes[] = {
        sizeof value.number, sizeof value.integer, sizeof value.boolean, sizeof value.text, sizeof value.colour, 0, 0};
    if (field->storage == AS_NUMBER)
        value.number = number_read(lua, field, key);
    if (field->storage == AS_INTEGER)
        value.integer = (int)number_read(lua, field, key);
    if (field->storage == AS_BOOLEAN)
        value.boolean = lua_toboolean(lua, -1);
    if (field->storage == AS_TEXT)
        value.text = lua_tostring(lua, -1);
    if (field->storage == AS_COLOUR)
        value.colour = colour_read(lua, key, lua_tostring(lua, -1));
    if (out)
        memcpy(out + field->offset, &value, sizes[field->storage]);
}

static bool has_field(const Record *record, const char *key) {
    for (const Field *field = record->fields; field->name; field++)
        if (strncmp(field->name, key, key_length(field)) == 0 && !key[key_length(field)])
            return true;
    return false;
}

static void check_keys(lua_State *lua, int index, const Record *record) {
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            raise_error(lua, "this table takes only named fields");
        const char *key = lua_tostring(lua, -2);
        if (has_field(record, key))
            continue;
        lua_newtable(lua);
        for (const Field *field = record->fields; field->name; field++) {
            lua_pushlstring(lua, field->name, key_length(field));
            lua_pushboolean(lua, true);
            lua_rawset(lua, -3);
        }
        raise_unknown(lua, "field", key, -1);
    }
}

void record_read(lua_State *lua, int index, const Record *record, void *out) {
    index = lua_absindex(lua, index);
    bool absent = lua_isnoneornil(lua, index);
    if (!absent && !lua_istable(lua, index))
        raise_error(lua, "expected a table (%s), not a %s", record->name, luaL_typename(lua, index));
    if (!absent)
        check_keys(lua, index, record);
    for (const Field *field = record->fields; field->name; field++) {
        const char *key = lua_pushlstring(lua, field->name, key_length(field));
        lua_pushvalue(lua, -1);
        if (!absent && lua_rawget(lua, index) != LUA_TNIL)
            store(lua, field, key, out);
        else if (!field->name[key_length(field)])
            raise_error(lua, "'%s' is missing", key);
        lua_pop(lua, 2);
    }
}

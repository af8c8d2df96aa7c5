/* What a function that is being translated reads: its constants and upvalues, `me`, its offer, and other tables. */
#include "api/symbols.h"

#include "api/budget.h"

#include <string.h>

#define AMPLE_CREDIT 1e9

/* Pops the value on top, and returns its index among the objects. */
static int keep_object(const Translator *translator) {
    lua_State *lua = translator->lua;
    int count = (int)lua_rawlen(lua, translator->objects);
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(lua, translator->objects, index);
        bool is_same = lua_rawequal(lua, -1, -2);
        lua_pop(lua, is_same ? 2 : 1);
        if (is_same)
            return index;
    }
    lua_rawseti(lua, translator->objects, count + 1);
    return count + 1;
}

void symbol_push(const Translator *translator, Symbol object) {
    lua_rawgeti(translator->lua, translator->objects, object.value);
}

Symbol symbol_of_constant(Translator *translator) {
    lua_State *lua = translator->lua;
    Symbol symbol = {.type = SYMBOL_NIL};
    if (lua_isinteger(lua, -1))
        symbol = symbol_integer(translator, lua_tointeger(lua, -1));
    else if (lua_type(lua, -1) == LUA_TNUMBER)
        symbol = symbol_float(formula_constant(translator->formula, lua_tonumber(lua, -1)));
    else if (lua_isboolean(lua, -1))
        symbol = symbol_boolean(truth_of(translator, lua_toboolean(lua, -1)));
    else if (!lua_isnil(lua, -1))
        return symbol_make(SYMBOL_OBJECT, 0, keep_object(translator));
    lua_pop(lua, 1);
    return symbol;
}

void reading_push(lua_State *lua, const Reading *reading, int objects, int me) {
    if (reading->holder == 0) {
        lua_rawgeti(lua, objects, reading->key);
        lua_rawget(lua, me);
        return;
    }
    lua_rawgeti(lua, objects, reading->holder);
    if (reading->is_upvalue) {
        lua_getupvalue(lua, -1, reading->key);
    } else {
        lua_rawgeti(lua, objects, reading->key);
        /* A metatable may stand in for what is missing. The table itself is like nothing that could be found in it. */
        if (lua_rawget(lua, -2) == LUA_TNIL && lua_getmetatable(lua, -2)) {
            lua_pop(lua, 2);
            lua_pushlightuserdata(lua, NULL);
        }
    }
    lua_remove(lua, -2);
}

bool reading_accepts(lua_State *lua, const Reading *reading, int objects, double *number) {
    bool accepts = lua_isnil(lua, -1);
    *number = 0;
    if (reading->found.type == SYMBOL_NUMBER) {
        *number = lua_tonumber(lua, -1);
        accepts =
            lua_type(lua, -1) == LUA_TNUMBER && (!lua_isinteger(lua, -1) || fabs(*number) < 1 << READ_INTEGER_BITS);
    } else if (reading->found.type == SYMBOL_BOOLEAN) {
        *number = lua_toboolean(lua, -1);
        accepts = lua_isboolean(lua, -1);
    } else if (reading->found.type == SYMBOL_OBJECT) {
        lua_rawgeti(lua, objects, reading->found.value);
        accepts = lua_rawequal(lua, -1, -2);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return accepts;
}

/* Pops the value on top. A param becomes an input of the formula, and any other number a variable. */
static Symbol symbol_of_reading(Translator *translator, const Reading *reading) {
    lua_State *lua = translator->lua;
    if (lua_islightuserdata(lua, -1))
        translator_refuse(translator, "reads something that is missing, or that a metatable gives");
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
    if (!is_number && !lua_isboolean(lua, -1))
        return symbol_of_constant(translator);
    Reading taken = {.found = is_number ? symbol_make(SYMBOL_NUMBER, READ_INTEGER_BITS, 0) : symbol_boolean(0)};
    double number;
    if (!reading_accepts(lua, &taken, translator->objects, &number))
        translator_refuse(translator, "reads an integer that is too large");
    taken.found.value = reading->holder == 0 ? (FormulaValue)(FIRST_PARAM + translator->result->param_count)
                                             : formula_variable(translator->formula, number);
    return taken.found;
}

static Symbol take_reading(Translator *translator, Reading reading) {
    Translation *result = translator->result;
    bool is_param = reading.holder == 0;
    Reading *list = is_param ? result->params : result->readings;
    int *count = is_param ? &result->param_count : &result->reading_count;
    for (const Reading *known = list; known < list + *count; known++)
        if (known->holder == reading.holder && known->key == reading.key)
            return known->found;
    if (*count == (is_param ? MOST_PARAMS : MOST_READINGS))
        translator_refuse(translator, "reads too many values");
    reading_push(translator->lua, &reading, translator->objects, translator->me);
    reading.found = symbol_of_reading(translator, &reading);
    list[(*count)++] = reading;
    return reading.found;
}

static bool upvalue_is_named(const Translator *translator, Symbol function, int number, const char *name) {
    symbol_push(translator, function);
    bool is_named = strcmp(lua_getupvalue(translator->lua, -1, number), name) == 0;
    lua_pop(translator->lua, 2);
    return is_named;
}

bool upvalue_is_counter(const Translator *translator, Symbol function, int number) {
    return upvalue_is_named(translator, function, number, METERING_COUNTER);
}

Symbol symbol_of_upvalue(Translator *translator, Symbol function, int number) {
    if (upvalue_is_counter(translator, function, number))
        return symbol_float(formula_constant(translator->formula, AMPLE_CREDIT));
    if (upvalue_is_named(translator, function, number, METERING_PAY))
        return (Symbol){.type = SYMBOL_METER};
    return take_reading(translator, (Reading){.holder = function.value, .key = number, .is_upvalue = true});
}

static Symbol symbol_of_offer(const Translator *translator, const char *name) {
    FormulaValue input = FIRST_ARGUMENT;
    for (const Field *field = translator->signature->offer->fields; field->name; field++, input++)
        if (strcmp(field->name, name) == 0)
            return symbol_make(field->storage == AS_BOOLEAN ? SYMBOL_BOOLEAN : SYMBOL_NUMBER,
                               field->storage == AS_INTEGER ? READ_INTEGER_BITS : 0, input);
    translator_refuse(translator, "reads a field that the offer does not have");
}

/* Its text lives as long as the objects do. Empty unless it is a string. */
static const char *key_name(const Translator *translator, Symbol key) {
    symbol_push(translator, key);
    const char *name = lua_type(translator->lua, -1) == LUA_TSTRING ? lua_tostring(translator->lua, -1) : "";
    lua_pop(translator->lua, 1);
    return name;
}

static Symbol key_as_object(const Translator *translator, Symbol key) {
    const double *number = key.type == SYMBOL_NUMBER ? formula_known(translator->formula, key.value) : NULL;
    if (key.type == SYMBOL_OBJECT)
        return key;
    if (!number || isnan(*number))
        translator_refuse(translator, "reads a table by a key that varies");
    lua_pushnumber(translator->lua, *number);
    return symbol_make(SYMBOL_OBJECT, 0, keep_object(translator));
}

Symbol symbol_of_field(Translator *translator, Symbol table, Symbol key) {
    key = key_as_object(translator, key);
    const char *name = key_name(translator, key);
    if (table.type == SYMBOL_OFFER)
        return symbol_of_offer(translator, name);
    if (table.type == SYMBOL_ME && strcmp(name, "speed") == 0)
        return symbol_float(INPUT_SPEED);
    if (table.type == SYMBOL_ME && strcmp(name, "desired_speed") == 0)
        return symbol_float(INPUT_DESIRED_SPEED);
    if (table.type == SYMBOL_ME)
        return take_reading(translator, (Reading){.key = key.value});
    if (table.type == SYMBOL_OBJECT)
        symbol_push(translator, table);
    if (table.type != SYMBOL_OBJECT || !lua_istable(translator->lua, -1))
        translator_refuse(translator, "reads a field of something that is not one plain table");
    lua_pop(translator->lua, 1);
    return take_reading(translator, (Reading){.holder = table.value, .key = key.value});
}

/* Turns a driver's callback into a formula, by running its bytecode on symbols in place of values.
 *
 * A formula knows only floats, which hold Lua's integers exactly unless they grow large or would be a negative zero.
 * Where that might happen the formula checks, and gives NaN, which sends the call to the interpreter. */
#pragma once

#include "api/binding.h"
#include "formula/formula.h"

/* A formula's first inputs. The fields of an offer stand in for the last two, and the params of `me` follow. */
enum { INPUT_SPEED, INPUT_DESIRED_SPEED, FIRST_ARGUMENT, MOST_ARGUMENTS = 14 };
enum { FIRST_PARAM = FIRST_ARGUMENT + MOST_ARGUMENTS, MOST_PARAMS = FORMULA_INPUTS - FIRST_PARAM, MOST_READINGS = 64 };
/* An integer that is read from outside may have this many bits. */
enum { READ_INTEGER_BITS = 24 };

/* How a callback is called: with `me`, and then an offer or else two numbers. */
typedef struct {
    const char *category, *name;
    const Record *offer;
    bool is_question;
} Signature;

typedef enum {
    SYMBOL_NIL,
    SYMBOL_BOOLEAN,
    SYMBOL_NUMBER,
    SYMBOL_OPTIONAL, /* a number, or else nil or false; it can only be tested */
    SYMBOL_OBJECT,   /* a string, table or function that is known */
    SYMBOL_ME,
    SYMBOL_OFFER,
    SYMBOL_METER, /* the function that a script pays for its work with */
    SYMBOL_MIXED  /* of a type that depends on a branch */
} SymbolType;

typedef struct {
    uint8_t type;
    uint8_t integer_bits;    /* that it needs at most if it is an integer; 0 for what is surely a float */
    uint16_t value;          /* a FormulaValue, or an object's index */
    FormulaValue is_present; /* of one that is optional */
} Symbol;

/* Something that the function reads. The formula holds only while numbers and booleans keep their type, and the rest
 * stay the same. */
typedef struct {
    int holder; /* an object; 0 for `me` */
    int key;    /* an object, or the number of the holder's upvalue if `is_upvalue` */
    bool is_upvalue;
    Symbol found;
} Reading;

typedef struct {
    Formula formula;
    Reading params[MOST_PARAMS], readings[MOST_READINGS];
    int param_count, reading_count;
} Translation;

/* All indices are on Lua's stack. `me` is a sample, and `objects` an empty list, which the result refers to. Raises an
 * error that says which line prevents it. */
void translate(lua_State *lua, const Signature *signature, int function, int me, int objects, Translation *result);
/* Takes the value on top as the number for a reading. False if it is not what the formula was made for. */
bool reading_accepts(lua_State *lua, const Reading *reading, int objects, double *number);
/* Pushes what is there now. `me` is used only for a param. */
void reading_push(lua_State *lua, const Reading *reading, int objects, int me);

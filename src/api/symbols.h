/* The state of a translation, and what Lua's operators and libraries make of symbols. */
#pragma once

#include "api/translation.h"

typedef struct {
    lua_State *lua;
    const Signature *signature;
    Translation *result;
    Formula *formula;
    int me, objects;                    /* on the stack */
    FormulaValue doubt;                 /* true where the interpreter must be asked */
    FormulaValue is_called, is_reached; /* true where the function in hand is, and within it the instruction in hand */
    bool is_vague[FORMULA_FIRST_RESULT + FORMULA_DRAFT_STEPS]; /* by value, as doubts.h explains */
    const char *file;
    int line;
    int depth, effort;
} Translator;

/* In the order of Lua's opcodes. */
typedef enum { PLUS, MINUS, TIMES, MODULO, POWER, OVER, FLOOR_OVER } Operator;

/* `what` follows the place: "has a loop". */
_Noreturn void translator_refuse(const Translator *translator, const char *what);

static inline Symbol symbol_make(SymbolType type, int integer_bits, int value) {
    return (Symbol){.type = type, .integer_bits = (uint8_t)integer_bits, .value = (uint16_t)value};
}

/* symbols.c */
Symbol symbol_boolean(FormulaValue truth);
Symbol symbol_float(FormulaValue value);
Symbol symbol_integer(Translator *translator, lua_Integer integer);
FormulaValue symbol_number(const Translator *translator, Symbol symbol);
FormulaValue symbol_truth(Translator *translator, Symbol symbol);
FormulaValue truth_of(Translator *translator, bool truth);
FormulaValue truth_not(Translator *translator, FormulaValue truth);
FormulaValue truth_and(Translator *translator, FormulaValue first, FormulaValue second);
FormulaValue truth_or(Translator *translator, FormulaValue first, FormulaValue second);
Symbol symbol_choose(Translator *translator, FormulaValue condition, Symbol then, Symbol otherwise);
/* What is known of it on the way that a test of its truth leads. */
Symbol symbol_once_tested(Translator *translator, Symbol symbol, bool truth);
Symbol symbol_operate(Translator *translator, Operator kind, Symbol left, Symbol right);
Symbol symbol_negate(Translator *translator, Symbol symbol);
FormulaValue symbol_compare(Translator *translator, FormulaOperation comparison, Symbol left, Symbol right);
/* The function on top, which is one of C's, called with these. */
Symbol symbol_call_library(Translator *translator, const Symbol *arguments, int count);

/* readings.c */
/* Pops the value on top, which will never change. */
Symbol symbol_of_constant(Translator *translator);
Symbol symbol_of_upvalue(Translator *translator, Symbol function, int number);
Symbol symbol_of_field(Translator *translator, Symbol table, Symbol key);
void symbol_push(const Translator *translator, Symbol object);
/* Whether the upvalue is the counter of work. A formula has no loops, so it need not count. */
bool upvalue_is_counter(const Translator *translator, Symbol function, int number);

#include "api/symbols.h"

#include "api/doubts.h"
#include "api/state.h"

#include <lualib.h>

enum { EXACT_BITS = 53 };

void translator_refuse(const Translator *translator, const char *what) {
    lua_pushfstring(translator->lua, "%s:%d %s", translator->file, translator->line, what);
    lua_error(translator->lua);
    abort();
}

static FormulaValue apply(Translator *translator, FormulaOperation operation, FormulaValue a, FormulaValue b) {
    return formula_apply(translator->formula, operation, a, b, a);
}

Symbol symbol_boolean(FormulaValue truth) {
    return symbol_make(SYMBOL_BOOLEAN, 0, truth);
}

Symbol symbol_float(FormulaValue value) {
    return symbol_make(SYMBOL_NUMBER, 0, value);
}

Symbol symbol_integer(Translator *translator, lua_Integer integer) {
    int bits = 1;
    while (bits <= EXACT_BITS && fabs((double)integer) >= ldexp(1, bits))
        bits++;
    if (bits > EXACT_BITS)
        translator_refuse(translator, "has an integer that is too large");
    return symbol_make(SYMBOL_NUMBER, bits, formula_constant(translator->formula, (double)integer));
}

static void refuse_if_mixed(const Translator *translator, Symbol symbol) {
    if (symbol.type == SYMBOL_MIXED || symbol.type == SYMBOL_OPTIONAL)
        translator_refuse(translator, "uses a value whose type depends on a branch");
}

FormulaValue symbol_number(const Translator *translator, Symbol symbol) {
    refuse_if_mixed(translator, symbol);
    if (symbol.type != SYMBOL_NUMBER)
        translator_refuse(translator, "reckons with something that is not a number");
    return symbol.value;
}

FormulaValue truth_of(Translator *translator, bool truth) {
    return formula_constant(translator->formula, truth);
}

FormulaValue symbol_truth(Translator *translator, Symbol symbol) {
    if (symbol.type == SYMBOL_OPTIONAL)
        return symbol.is_present;
    refuse_if_mixed(translator, symbol);
    return symbol.type == SYMBOL_BOOLEAN ? symbol.value : truth_of(translator, symbol.type != SYMBOL_NIL);
}

FormulaValue truth_not(Translator *translator, FormulaValue truth) {
    return apply(translator, FORMULA_SUBTRACT, truth_of(translator, true), truth);
}

FormulaValue truth_and(Translator *translator, FormulaValue first, FormulaValue second) {
    if (formula_known(translator->formula, second))
        return formula_apply(translator->formula, FORMULA_CHOOSE, second, first, second);
    return formula_apply(translator->formula, FORMULA_CHOOSE, first, second, truth_of(translator, false));
}

FormulaValue truth_or(Translator *translator, FormulaValue first, FormulaValue second) {
    return formula_apply(translator->formula, FORMULA_CHOOSE, first, truth_of(translator, true), second);
}

static uint8_t most_bits(Symbol first, Symbol second) {
    return first.integer_bits > second.integer_bits ? first.integer_bits : second.integer_bits;
}

static bool may_be_number(Symbol symbol) {
    return symbol.type == SYMBOL_NUMBER || symbol.type == SYMBOL_OPTIONAL;
}

static bool is_number_or_absent(const Translator *translator, Symbol symbol) {
    const double *truth = symbol.type == SYMBOL_BOOLEAN ? formula_known(translator->formula, symbol.value) : NULL;
    return may_be_number(symbol) || symbol.type == SYMBOL_NIL || (truth && *truth == 0);
}

static Symbol choose_optional(Translator *translator, FormulaValue condition, Symbol then, Symbol otherwise) {
    if (!is_number_or_absent(translator, then) || !is_number_or_absent(translator, otherwise))
        return (Symbol){.type = SYMBOL_MIXED};
    FormulaValue first = may_be_number(then) ? then.value : otherwise.value;
    FormulaValue second = may_be_number(otherwise) ? otherwise.value : then.value;
    return (Symbol){SYMBOL_OPTIONAL, most_bits(then, otherwise),
                    formula_apply(translator->formula, FORMULA_CHOOSE, condition, first, second),
                    formula_apply(translator->formula, FORMULA_CHOOSE, condition, symbol_truth(translator, then),
                                  symbol_truth(translator, otherwise))};
}

Symbol symbol_once_tested(Translator *translator, Symbol symbol, bool truth) {
    if (symbol.type == SYMBOL_BOOLEAN)
        return symbol_boolean(truth_of(translator, truth));
    if (symbol.type == SYMBOL_OPTIONAL && truth)
        symbol.type = SYMBOL_NUMBER;
    return symbol;
}

Symbol symbol_choose(Translator *translator, FormulaValue condition, Symbol then, Symbol otherwise) {
    bool are_numbers = then.type == SYMBOL_NUMBER && otherwise.type == SYMBOL_NUMBER;
    if (!are_numbers && (may_be_number(then) || may_be_number(otherwise)))
        return choose_optional(translator, condition, then, otherwise);
    bool is_reckoned = then.type == SYMBOL_NUMBER || then.type == SYMBOL_BOOLEAN;
    if (then.type != otherwise.type || (!is_reckoned && then.value != otherwise.value))
        return (Symbol){.type = SYMBOL_MIXED};
    if (!is_reckoned)
        return then;
    return symbol_make(then.type, most_bits(then, otherwise),
                       formula_apply(translator->formula, FORMULA_CHOOSE, condition, then.value, otherwise.value));
}

static Symbol maybe_integer(Translator *translator, FormulaValue value, int bits) {
    return symbol_make(SYMBOL_NUMBER, bits < EXACT_BITS ? bits : EXACT_BITS, doubt_note_vague_zero(translator, value));
}

static bool is_known_positive(const Translator *translator, FormulaValue value) {
    const double *known = formula_known(translator->formula, value);
    return known && *known > 0;
}

Symbol symbol_operate(Translator *translator, Operator kind, Symbol left, Symbol right) {
    static const FormulaOperation operations[] = {FORMULA_ADD,   FORMULA_SUBTRACT, FORMULA_MULTIPLY, FORMULA_MODULO,
                                                  FORMULA_POWER, FORMULA_DIVIDE,   FORMULA_DIVIDE};
    FormulaValue value =
        apply(translator, operations[kind], symbol_number(translator, left), symbol_number(translator, right));
    if (kind == OVER || kind == FLOOR_OVER)
        doubt_vague_zero(translator, right.value);
    if (kind == POWER && !is_known_positive(translator, right.value))
        doubt_vague_zero(translator, left.value);
    if (kind == FLOOR_OVER)
        value = apply(translator, FORMULA_FLOOR, value, value);
    if (left.integer_bits == 0 || right.integer_bits == 0 || kind == POWER || kind == OVER)
        return symbol_float(value);
    int bits = kind == TIMES ? left.integer_bits + right.integer_bits : most_bits(left, right) + 1;
    if (kind == MODULO || kind == FLOOR_OVER)
        doubt_unless_exact(translator, value);
    else if (bits > EXACT_BITS)
        doubt_unless_exact_or_infinite(translator, value);
    if (kind == PLUS || kind == MINUS)
        return symbol_make(SYMBOL_NUMBER, bits < EXACT_BITS ? bits : EXACT_BITS, value);
    return maybe_integer(translator, value, bits);
}

Symbol symbol_negate(Translator *translator, Symbol symbol) {
    FormulaValue value = apply(translator, FORMULA_NEGATE, symbol_number(translator, symbol), symbol.value);
    return symbol.integer_bits > 0 ? maybe_integer(translator, value, symbol.integer_bits) : symbol_float(value);
}

static bool is_table(const Translator *translator, Symbol symbol) {
    if (symbol.type != SYMBOL_OBJECT)
        return symbol.type == SYMBOL_ME || symbol.type == SYMBOL_OFFER;
    symbol_push(translator, symbol);
    bool found = lua_istable(translator->lua, -1) || lua_isuserdata(translator->lua, -1);
    lua_pop(translator->lua, 1);
    return found;
}

FormulaValue symbol_compare(Translator *translator, FormulaOperation comparison, Symbol left, Symbol right) {
    if (comparison != FORMULA_IS_EQUAL)
        return apply(translator, comparison, symbol_number(translator, left), symbol_number(translator, right));
    refuse_if_mixed(translator, left);
    refuse_if_mixed(translator, right);
    if (is_table(translator, left) && is_table(translator, right))
        translator_refuse(translator, "compares tables");
    if (left.type == right.type && (left.type == SYMBOL_NUMBER || left.type == SYMBOL_BOOLEAN))
        return apply(translator, FORMULA_IS_EQUAL, left.value, right.value);
    return truth_of(translator, left.type == right.type && left.value == right.value);
}

/* What a function of `math` gives. */
typedef enum { GIVES_FLOAT, GIVES_ARGUMENT, GIVES_EXTREME, GIVES_WHOLE, GIVES_REST } Giving;

typedef struct {
    const char *name;
    FormulaOperation operation;
    Giving giving;
    int argument_count; /* 0 for any */
} LibraryFunction;

static const LibraryFunction MATH_FUNCTIONS[] = {
    {"abs", FORMULA_ABSOLUTE, GIVES_ARGUMENT, 1},  {"min", FORMULA_LESSER, GIVES_EXTREME, 0},
    {"max", FORMULA_GREATER, GIVES_EXTREME, 0},    {"floor", FORMULA_FLOOR, GIVES_WHOLE, 1},
    {"ceil", FORMULA_CEILING, GIVES_WHOLE, 1},     {"fmod", FORMULA_REMAINDER, GIVES_REST, 2},
    {"sqrt", FORMULA_ROOT, GIVES_FLOAT, 1},        {"exp", FORMULA_EXPONENTIAL, GIVES_FLOAT, 1},
    {"log", FORMULA_LOGARITHM, GIVES_FLOAT, 1},    {"sin", FORMULA_SINE, GIVES_FLOAT, 1},
    {"cos", FORMULA_COSINE, GIVES_FLOAT, 1},       {"tan", FORMULA_TANGENT, GIVES_FLOAT, 1},
    {"asin", FORMULA_ARC_SINE, GIVES_FLOAT, 1},    {"acos", FORMULA_ARC_COSINE, GIVES_FLOAT, 1},
    {"atan", FORMULA_ARC_TANGENT, GIVES_FLOAT, 1}, {"atan", FORMULA_ARC_TANGENT, GIVES_FLOAT, 2}};

static const LibraryFunction *find_math_function(lua_State *lua, int argument_count) {
    const LibraryFunction *found = NULL;
    push_shelf(lua, SHELF_GLOBALS);
    lua_getfield(lua, -1, LUA_MATHLIBNAME);
    for (int i = 0; i < COUNT_OF(MATH_FUNCTIONS); i++) {
        int wanted = MATH_FUNCTIONS[i].argument_count;
        lua_getfield(lua, -1, MATH_FUNCTIONS[i].name);
        if (lua_rawequal(lua, -1, -4) && argument_count > 0 && (wanted == 0 || wanted == argument_count))
            found = &MATH_FUNCTIONS[i];
        lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
    return found;
}

static Symbol extreme(Translator *translator, FormulaOperation operation, const Symbol *arguments, int count) {
    Symbol best = arguments[0];
    for (const Symbol *next = arguments + 1; next < arguments + count; next++)
        best = symbol_make(SYMBOL_NUMBER, most_bits(best, *next),
                           apply(translator, operation, best.value, symbol_number(translator, *next)));
    return best;
}

Symbol symbol_call_library(Translator *translator, const Symbol *arguments, int count) {
    const LibraryFunction *function = find_math_function(translator->lua, count);
    if (!function)
        translator_refuse(translator, "calls a function that is not arithmetic, as math.random is not");
    FormulaValue first = symbol_number(translator, arguments[0]);
    if (function->giving == GIVES_EXTREME)
        return extreme(translator, function->operation, arguments, count);
    FormulaValue second =
        count > 1 ? symbol_number(translator, arguments[1]) : formula_constant(translator->formula, 1);
    FormulaValue value = apply(translator, function->operation, first, second);
    if (function->operation == FORMULA_ARC_TANGENT && count > 1) {
        doubt_vague_zero(translator, first);
        doubt_vague_zero(translator, second);
    }
    bool is_whole_rest =
        function->giving == GIVES_REST && arguments[0].integer_bits > 0 && arguments[1].integer_bits > 0;
    if (function->giving == GIVES_WHOLE || is_whole_rest)
        doubt_unless_exact(translator, value);
    if (function->giving == GIVES_WHOLE) /* Adding zero makes a negative zero positive. */
        return symbol_make(SYMBOL_NUMBER, EXACT_BITS,
                           apply(translator, FORMULA_ADD, value, truth_of(translator, false)));
    if (is_whole_rest)
        return maybe_integer(translator, value, arguments[1].integer_bits);
    return symbol_make(SYMBOL_NUMBER, function->giving == GIVES_ARGUMENT ? arguments[0].integer_bits : 0, value);
}

/* A formula is a pure function of numbers with no jumps: a list of operations, each on inputs, constants and earlier
 * results. It runs for one set of inputs, or for many at once with vector instructions, and gives the same bits either
 * way. Truth is 1 or 0, and a branch is both sides and a choice between them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FORMULA_INPUTS = 48,
    FORMULA_CONSTANTS = 96,
    FORMULA_DRAFT_STEPS = 2048, /* before those that lead nowhere are dropped */
    FORMULA_STEPS = 368,
    FORMULA_FIRST_RESULT = FORMULA_INPUTS + FORMULA_CONSTANTS,
    FORMULA_VALUES = FORMULA_FIRST_RESULT + FORMULA_STEPS,
    FORMULA_LANES = 32
};

/* Each with what it makes of its operands a, b and c. LESSER and GREATER keep the first unless the second beats it. */
#define FORMULA_OPERATIONS(X)                                                                                          \
    X(ADD, a + b)                                                                                                      \
    X(SUBTRACT, a - b)                                                                                                 \
    X(MULTIPLY, (a) * (b))                                                                                             \
    X(DIVIDE, a / b)                                                                                                   \
    X(NEGATE, -a)                                                                                                      \
    X(ABSOLUTE, fabs(a))                                                                                               \
    X(ROOT, sqrt(a))                                                                                                   \
    X(LESSER, b < a ? b : a)                                                                                           \
    X(GREATER, a < b ? b : a)                                                                                          \
    X(IS_LESS, a < b ? 1.0 : 0.0)                                                                                      \
    X(IS_AT_MOST, a <= b ? 1.0 : 0.0)                                                                                  \
    X(IS_EQUAL, a == b ? 1.0 : 0.0)                                                                                    \
    X(CHOOSE, a != 0 ? b : c)                                                                                          \
    X(FLOOR, floor(a))                                                                                                 \
    X(CEILING, ceil(a))                                                                                                \
    X(MODULO, formula_modulo(a, b))                                                                                    \
    X(REMAINDER, fmod(a, b))                                                                                           \
    X(POWER, b == 2 ? a * a : pow(a, b))                                                                               \
    X(EXPONENTIAL, exp(a))                                                                                             \
    X(LOGARITHM, log(a))                                                                                               \
    X(SINE, sin(a))                                                                                                    \
    X(COSINE, cos(a))                                                                                                  \
    X(TANGENT, tan(a))                                                                                                 \
    X(ARC_SINE, asin(a))                                                                                               \
    X(ARC_COSINE, acos(a))                                                                                             \
    X(ARC_TANGENT, atan2(a, b))

#define FORMULA_NAME(name, outcome) FORMULA_##name,
typedef enum { FORMULA_OPERATIONS(FORMULA_NAME) } FormulaOperation;
#undef FORMULA_NAME

/* Inputs are numbered from 0, then come the constants, and then the result of each step. */
typedef uint16_t FormulaValue;

typedef struct {
    uint16_t operation;
    FormulaValue a, b, c;
} FormulaStep;

/* Zeroed, it is ready to be built. */
typedef struct {
    int constant_count, step_count;
    FormulaValue result;
    bool is_too_large;
    double constants[FORMULA_CONSTANTS];
    bool is_variable[FORMULA_CONSTANTS];
    FormulaStep steps[FORMULA_DRAFT_STEPS];
} Formula;

FormulaValue formula_constant(Formula *formula, double number);
/* A constant that formula_set may change between runs. */
FormulaValue formula_variable(Formula *formula, double number);
void formula_set(Formula *formula, FormulaValue variable, double number);
/* NULL unless the value can never change. */
const double *formula_known(const Formula *formula, FormulaValue value);
/* Repeat `a` for operands that the operation lacks. What is known already is not worked out again. */
FormulaValue formula_apply(Formula *formula, FormulaOperation operation, FormulaValue a, FormulaValue b,
                           FormulaValue c);
/* Drops the steps that the result does not need. False if the formula is too large to run. */
bool formula_finish(Formula *formula, FormulaValue result);

/* Both take room for FORMULA_VALUES, with the inputs filled in. */
double formula_run(const Formula *formula, double *values);

typedef struct {
    _Alignas(32) double lanes[FORMULA_LANES];
} FormulaRow;

/* Before rows are first run, and after formula_set. */
void formula_fill_constants(const Formula *formula, FormulaRow *values);
/* Returns the row of results. `is_portable` keeps to the instructions that every processor has. */
const FormulaRow *formula_run_rows(const Formula *formula, FormulaRow *values, bool is_portable);
double formula_evaluate(FormulaOperation operation, double a, double b, double c);

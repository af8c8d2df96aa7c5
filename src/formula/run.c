/* Running a formula. Every way of doing so is made from the one list of operations. */
#include "formula/formula.h"

#include <math.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { VECTOR_LANES = 4 };

/* With the sign of the divisor. */
ALWAYS_INLINE double formula_modulo(double dividend, double divisor) {
    double rest = fmod(dividend, divisor);
    return (rest > 0 && divisor < 0) || (rest < 0 && divisor > 0) ? rest + divisor : rest;
}

ALWAYS_INLINE double evaluate(FormulaOperation operation, double a, double b, double c) {
#define CASE(name, outcome)                                                                                            \
    case FORMULA_##name:                                                                                               \
        return outcome;
    switch (operation) { FORMULA_OPERATIONS(CASE) }
#undef CASE
    return NAN;
}

double formula_evaluate(FormulaOperation operation, double a, double b, double c) {
    return evaluate(operation, a, b, c);
}

double formula_run(const Formula *formula, double *values) {
    memcpy(values + FORMULA_INPUTS, formula->constants, (size_t)formula->constant_count * sizeof(double));
    double *result = values + FORMULA_FIRST_RESULT;
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->step_count; step++)
        *result++ = evaluate(step->operation, values[step->a], values[step->b], values[step->c]);
    return values[formula->result];
}

ALWAYS_INLINE void evaluate_row(FormulaOperation operation, const FormulaStep *step, const FormulaRow *values,
                                double *restrict result) {
    const double *a = values[step->a].lanes;
    const double *b = values[step->b].lanes;
    const double *c = values[step->c].lanes;
#pragma GCC unroll 8
    for (int first = 0; first < FORMULA_LANES; first += VECTOR_LANES)
#pragma omp simd
        for (int lane = first; lane < first + VECTOR_LANES; lane++)
            result[lane] = evaluate(operation, a[lane], b[lane], c[lane]);
}

void formula_fill_constants(const Formula *formula, FormulaRow *values) {
    for (int i = 0; i < formula->constant_count; i++)
        for (int lane = 0; lane < FORMULA_LANES; lane++)
            values[FORMULA_INPUTS + i].lanes[lane] = formula->constants[i];
}

ALWAYS_INLINE void run_rows(const Formula *formula, FormulaRow *values) {
#define CASE(name, outcome)                                                                                            \
    case FORMULA_##name:                                                                                               \
        evaluate_row(FORMULA_##name, &formula->steps[i], values, values[FORMULA_FIRST_RESULT + i].lanes);              \
        break;
    for (int i = 0; i < formula->step_count; i++)
        switch ((FormulaOperation)formula->steps[i].operation) { FORMULA_OPERATIONS(CASE) }
#undef CASE
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void run_rows_avx2(const Formula *formula, FormulaRow *values) {
    run_rows(formula, values);
}
#endif

const FormulaRow *formula_run_rows(const Formula *formula, FormulaRow *values, bool is_portable) {
#ifdef __x86_64__
    if (!is_portable && __builtin_cpu_supports("avx2")) {
        run_rows_avx2(formula, values);
        return &values[formula->result];
    }
#endif
    (void)is_portable;
    run_rows(formula, values);
    return &values[formula->result];
}

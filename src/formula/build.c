/* Building a formula, step by step. */
#include "formula/formula.h"

#include <math.h>
#include <string.h>

static FormulaValue add_constant(Formula *formula, double number, bool is_variable) {
    if (formula->constant_count == FORMULA_CONSTANTS) {
        formula->is_too_large = true;
        return FORMULA_INPUTS;
    }
    formula->constants[formula->constant_count] = number;
    formula->is_variable[formula->constant_count] = is_variable;
    return (FormulaValue)(FORMULA_INPUTS + formula->constant_count++);
}

FormulaValue formula_constant(Formula *formula, double number) {
    for (int i = 0; i < formula->constant_count; i++)
        if (!formula->is_variable[i] && formula->constants[i] == number &&
            !signbit(formula->constants[i]) == !signbit(number))
            return (FormulaValue)(FORMULA_INPUTS + i);
    return add_constant(formula, number, false);
}

FormulaValue formula_variable(Formula *formula, double number) {
    return add_constant(formula, number, true);
}

void formula_set(Formula *formula, FormulaValue variable, double number) {
    formula->constants[variable - FORMULA_INPUTS] = number;
}

const double *formula_known(const Formula *formula, FormulaValue value) {
    bool is_constant = value >= FORMULA_INPUTS && value < FORMULA_FIRST_RESULT;
    return is_constant && !formula->is_variable[value - FORMULA_INPUTS] ? &formula->constants[value - FORMULA_INPUTS]
                                                                        : NULL;
}

static FormulaValue add_step(Formula *formula, FormulaStep step) {
    for (int i = 0; i < formula->step_count; i++)
        if (memcmp(&formula->steps[i], &step, sizeof step) == 0)
            return (FormulaValue)(FORMULA_FIRST_RESULT + i);
    if (formula->step_count == FORMULA_DRAFT_STEPS) {
        formula->is_too_large = true;
        return step.a;
    }
    formula->steps[formula->step_count] = step;
    return (FormulaValue)(FORMULA_FIRST_RESULT + formula->step_count++);
}

FormulaValue formula_apply(Formula *formula, FormulaOperation operation, FormulaValue a, FormulaValue b,
                           FormulaValue c) {
    const double *first = formula_known(formula, a);
    const double *second = formula_known(formula, b);
    const double *third = formula_known(formula, c);
    if (operation == FORMULA_CHOOSE && (first || b == c))
        return first && *first == 0 ? c : b;
    if (first && second && third)
        return formula_constant(formula, formula_evaluate(operation, *first, *second, *third));
    if (operation == FORMULA_POWER && second && *second == 2)
        return add_step(formula, (FormulaStep){FORMULA_MULTIPLY, a, a, a});
    return add_step(formula, (FormulaStep){operation, a, b, c});
}

bool formula_finish(Formula *formula, FormulaValue result) {
    enum { DRAFT_VALUES = FORMULA_FIRST_RESULT + FORMULA_DRAFT_STEPS };
    bool is_needed[DRAFT_VALUES] = {false};
    is_needed[result] = true;
    for (int i = formula->step_count - 1; i >= 0; i--) {
        const FormulaStep *step = &formula->steps[i];
        if (is_needed[FORMULA_FIRST_RESULT + i])
            is_needed[step->a] = is_needed[step->b] = is_needed[step->c] = true;
    }
    FormulaValue renamed[DRAFT_VALUES];
    for (int value = 0; value < DRAFT_VALUES; value++)
        renamed[value] = (FormulaValue)value;
    int count = 0;
    for (int i = 0; i < formula->step_count; i++) {
        FormulaStep step = formula->steps[i];
        if (!is_needed[FORMULA_FIRST_RESULT + i])
            continue;
        renamed[FORMULA_FIRST_RESULT + i] = (FormulaValue)(FORMULA_FIRST_RESULT + count);
        formula->steps[count++] = (FormulaStep){step.operation, renamed[step.a], renamed[step.b], renamed[step.c]};
    }
    formula->step_count = count;
    formula->result = renamed[result];
    return !formula->is_too_large && count <= FORMULA_STEPS;
}

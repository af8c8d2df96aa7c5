#include "api/doubts.h"

#define EXACT_INTEGERS 0x1p53

static FormulaValue is_less(Translator *translator, FormulaValue value, double limit) {
    Formula *formula = translator->formula;
    FormulaValue size = formula_apply(formula, FORMULA_ABSOLUTE, value, value, value);
    return formula_apply(formula, FORMULA_IS_LESS, size, formula_constant(formula, limit), size);
}

static void doubt_if(Translator *translator, FormulaValue truth) {
    FormulaValue is_reached = truth_and(translator, translator->is_called, translator->is_reached);
    translator->doubt = truth_or(translator, truth_and(translator, is_reached, truth), translator->doubt);
}

void doubt_unless_exact(Translator *translator, FormulaValue value) {
    doubt_if(translator, truth_not(translator, is_less(translator, value, EXACT_INTEGERS)));
}

void doubt_unless_exact_or_infinite(Translator *translator, FormulaValue value) {
    doubt_if(translator, truth_and(translator, is_less(translator, value, INFINITY),
                                   truth_not(translator, is_less(translator, value, EXACT_INTEGERS))));
}

FormulaValue doubt_note_vague_zero(Translator *translator, FormulaValue value) {
    const double *known = formula_known(translator->formula, value);
    if (!known)
        translator->is_vague[value] = true;
    else if (*known == 0 && signbit(*known))
        doubt_if(translator, truth_of(translator, true));
    return value;
}

static bool passes_on_vagueness(const Translator *translator, const FormulaStep *step) {
    const bool *is_vague = translator->is_vague;
    switch (step->operation) {
    case FORMULA_IS_LESS:
    case FORMULA_IS_AT_MOST:
    case FORMULA_IS_EQUAL:
    case FORMULA_ABSOLUTE:
        return false;
    case FORMULA_CHOOSE:
        return is_vague[step->b] || is_vague[step->c];
    default:
        return is_vague[step->a] || is_vague[step->b];
    }
}

void doubt_vague_zero(Translator *translator, FormulaValue value) {
    Formula *formula = translator->formula;
    for (int i = 0; i < formula->step_count; i++)
        translator->is_vague[FORMULA_FIRST_RESULT + i] |= passes_on_vagueness(translator, &formula->steps[i]);
    if (translator->is_vague[value])
        doubt_if(translator, formula_apply(formula, FORMULA_IS_EQUAL, value, formula_constant(formula, 0), value));
}

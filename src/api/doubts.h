/* A formula holds Lua's integers as floats. Where that could give another answer it is in doubt, and the interpreter is
 * asked. That must be rare, for it is many times slower.
 *
 * An integer has no negative zero, so the sign of a zero that comes of one is "vague". Few operations can tell. */
#pragma once

#include "api/symbols.h"

/* If the code gets here and the value is NaN, or too large for a float to count in ones. */
void doubt_unless_exact(Translator *translator, FormulaValue value);
/* The same, but an infinity can only have come from a float, as that of -math.huge has. */
void doubt_unless_exact_or_infinite(Translator *translator, FormulaValue value);
/* Returns the value, for a result that Lua may hold as an integer. */
FormulaValue doubt_note_vague_zero(Translator *translator, FormulaValue value);
/* For an operand of which the sign of zero matters, as it does of a divisor. */
void doubt_vague_zero(Translator *translator, FormulaValue value);

/* A list that owns its texts. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef ARRAY(char *) TextArray;

bool texts_contain(const TextArray *texts, const char *text);
/* Adds a copy, unless the list has the text already. */
void texts_add(TextArray *texts, const char *text);
void texts_free(TextArray *texts);

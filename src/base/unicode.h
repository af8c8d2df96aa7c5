/* Reading UTF-8 that may be malformed. */
#pragma once

#include <stdint.h>

enum { UNICODE_REPLACEMENT = 0xFFFD, UNICODE_MALFORMED = 0x110000 };

#define UNICODE_REPLACEMENT_TEXT "\xEF\xBF\xBD"

/* Decodes one character, or gives UNICODE_MALFORMED, and moves past it. It reads nothing after a zero. */
uint32_t unicode_take(const char **text);
/* Where the first malformed character begins, or NULL. */
const char *unicode_find_malformed(const char *text);

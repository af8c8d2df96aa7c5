#include "base/unicode.h"

#include <stdbool.h>
#include <stddef.h>

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

uint32_t unicode_take(const char **text) {
    static const uint32_t LEAST_OF_LENGTH[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*text)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC0 || lead >= 0xF8)
        return UNICODE_MALFORMED;
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((**text & 0xC0) != 0x80)
            return UNICODE_MALFORMED;
        character = character << 6 | (uint32_t)(*(*text)++ & 0x3F);
    }
    bool is_surrogate = character >= FIRST_SURROGATE && character <= LAST_SURROGATE;
    bool is_sound = character >= LEAST_OF_LENGTH[length] && character < UNICODE_MALFORMED && !is_surrogate;
    return is_sound ? character : UNICODE_MALFORMED;
}

const char *unicode_find_malformed(const char *text) {
    for (const char *start = text; *text; start = text)
        if (unicode_take(&text) == UNICODE_MALFORMED)
            return start;
    return NULL;
}

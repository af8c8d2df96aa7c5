#include "base/quoting.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

void quote_csv(FILE *file, const char *text) {
    if (!text || !text[0])
        return;
    fputs(strchr("=+-@\t\r", text[0]) ? "\"'" : "\"", file);
    for (; *text; text++)
        fprintf(file, *text == '"' ? "\"%c" : "%c", *text);
    fputc('"', file);
}

/* The bytes in the UTF-8 character at `text`, or 0 if none that XML allows begins there. */
static int character_length(const unsigned char *text) {
    static const uint32_t least_codes[] = {' ', 0, 0x80, 0x800, 0x10000};
    int ones = __builtin_clz(~((uint32_t)text[0] << 24));
    if (ones == 1 || ones >= COUNT_OF(least_codes))
        return 0;
    uint32_t code = text[0] & 0xFFU >> ones;
    for (int i = 1; i < ones; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    if (code < least_codes[ones] || is_reserved)
        return 0;
    return ones ? ones : 1;
}

void quote_markup(FILE *file, const char *text) {
    while (*text) {
        int length = character_length((const unsigned char *)text);
        if (strchr("<>&\"\n\t", *text))
            fprintf(file, "&#%d;", *text);
        else if (length > 0)
            fprintf(file, "%.*s", length, text);
        else
            fputc('?', file);
        text += length ? length : 1;
    }
}

#include "base/quoting.h"

#include "base/unicode.h"

#include <stdbool.h>
#include <string.h>

#define FORMULA_STARTS "=+-@"
#define BLANKS " \t\r\n"
#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./=,:+-"

enum { FIRST_NONCHARACTER = 0xFFFE, LAST_NONCHARACTER = 0xFFFF };

/* Writes what stands for a character, or returns false if that can stand for itself. */
typedef bool Escape(FILE *file, uint32_t character);

static void put_escaped(FILE *file, const char *text, Escape *escape) {
    for (const char *start = text; *text; start = text) {
        uint32_t character = unicode_take(&text);
        if (character == UNICODE_MALFORMED)
            fputs_unlocked(UNICODE_REPLACEMENT_TEXT, file);
        else if (!escape(file, character))
            fwrite_unlocked(start, 1, (size_t)(text - start), file);
    }
}

static bool is_among(uint32_t character, const char *characters) {
    return character > 0 && character <= INT8_MAX && strchr(characters, (int)character);
}

static bool escape_csv(FILE *file, uint32_t character) {
    if (character == '"')
        fputs("\"\"", file);
    return character == '"';
}

/* Some spreadsheets trim a cell before they look at how it starts. */
void quote_csv(FILE *file, const char *text) {
    if (!text || !text[0])
        return;
    fputs(is_among((unsigned char)text[strspn(text, BLANKS)], FORMULA_STARTS) ? "\"'" : "\"", file);
    put_escaped(file, text, escape_csv);
    fputc('"', file);
}

static bool escape_json(FILE *file, uint32_t character) {
    if (character < ' ')
        fprintf(file, "\\u%04x", character);
    else if (is_among(character, "\"\\"))
        fprintf(file, "\\%c", character);
    else
        return false;
    return true;
}

void quote_json(FILE *file, const char *text) {
    putc_unlocked('"', file);
    put_escaped(file, text, escape_json);
    putc_unlocked('"', file);
}

static bool escape_markup(FILE *file, uint32_t character) {
    if (is_among(character, "<>&\"'\t\r\n"))
        fprintf(file, "&#%u;", character);
    else if (character < ' ' || character == FIRST_NONCHARACTER || character == LAST_NONCHARACTER)
        fputs(UNICODE_REPLACEMENT_TEXT, file);
    else
        return false;
    return true;
}

void quote_markup(FILE *file, const char *text) {
    put_escaped(file, text, escape_markup);
}

void quote_shell(FILE *file, const char *word, size_t length) {
    const char *quote = length > 0 && strspn(word, PLAIN_CHARACTERS) >= length ? "" : "'";
    fputs(quote, file);
    for (size_t i = 0; i < length; i++)
        fprintf(file, word[i] == '\'' ? "'\\%c'" : "%c", word[i]);
    fputs(quote, file);
}

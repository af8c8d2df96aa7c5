#include "base/texts.h"

#include <string.h>

bool texts_contain(const TextArray *texts, const char *text) {
    array_each(each, texts)
        if (strcmp(*each, text) == 0)
            return true;
    return false;
}

void texts_add(TextArray *texts, const char *text) {
    if (!texts_contain(texts, text))
        array_push(texts, memory_copy_text(text));
}

void texts_free(TextArray *texts) {
    array_each(text, texts)
        free(*text);
    array_free(texts);
}

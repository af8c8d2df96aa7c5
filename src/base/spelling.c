#include "base/spelling.h"

#include "base/vec2.h"

#include <ctype.h>

enum { LONGEST_COMPARED = 48, SLIPS_ALWAYS_ALLOWED = 2, LETTERS_PER_FURTHER_SLIP = 4 };

/* The fewest letters to add, drop or change. */
static int edit_distance(const char *a, const char *b) {
    int length = (int)strnlen(b, LONGEST_COMPARED);
    int row[LONGEST_COMPARED + 1] = {0};
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < length; j++) {
            int changed = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j]));
            diagonal = row[j + 1];
            row[j + 1] = (int)lesser(changed, lesser(row[j], diagonal) + 1);
        }
    }
    return row[length];
}

void guess_offer(Guess *guess, const char *known) {
    if (!guess->nearest)
        guess->distance = SLIPS_ALWAYS_ALLOWED + (int)strnlen(guess->word, LONGEST_COMPARED) / LETTERS_PER_FURTHER_SLIP;
    int distance = edit_distance(guess->word, known);
    bool wins_tie = !guess->nearest || strcmp(known, guess->nearest) < 0;
    if (distance < guess->distance || (distance == guess->distance && wins_tie)) {
        guess->nearest = known;
        guess->distance = distance;
    }
}

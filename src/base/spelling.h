/* Guessing which known word a misspelt one was meant to be. */
#pragma once

/* Start from `(Guess){.word = misspelt}`, and offer it each known word, in any order. */
typedef struct {
    const char *word;
    const char *nearest; /* NULL while none is near enough */
    int distance;
} Guess;

/* The guess keeps the pointer. */
void guess_offer(Guess *guess, const char *known);

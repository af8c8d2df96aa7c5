/* Writing users' text into files so that it stays text. What is not UTF-8 becomes the replacement character. */
#pragma once

#include <stdio.h>

/* As one field of a CSV file, which no spreadsheet takes for a formula. NULL is empty. */
void quote_csv(FILE *file, const char *text);
/* As a JSON string, with its quotes. */
void quote_json(FILE *file, const char *text);
/* For XML and HTML, between tags or in quotes. What XML forbids is replaced too. */
void quote_markup(FILE *file, const char *text);
/* As one word of a command that is to be pasted into a shell. Its bytes are kept, whatever they are. */
void quote_shell(FILE *file, const char *word, size_t length);

/* Writing users' text into files so that it stays text. */
#pragma once

#include <stdio.h>

/* As one field of a CSV file, which no spreadsheet takes for a formula. NULL is empty. */
void quote_csv(FILE *file, const char *text);
/* For XML and HTML, between tags or in double quotes. What is not UTF-8 becomes a question mark. */
void quote_markup(FILE *file, const char *text);

/* Reading a text file however it was saved. */
#pragma once

#include "base/error.h"

#include <stddef.h>

/* UTF-8 with no byte-order mark, whose lines end in a line feed. One that holds a zero byte is no text, and is as the
 * file had it. */
typedef struct {
    char *text; /* with a zero after it; the caller frees it */
    size_t size;
} TextFile;

/* A byte-order mark tells UTF-16. What is neither that nor UTF-8 is read as Windows-1252, with a warning. Errors do not
 * name the file. */
bool text_file_read(TextFile *file, const char *path, int most_mebibytes, Error *error);
/* The same, but a file that is not there has a NULL text and is no error. Errors name the file. */
bool text_file_read_if_any(TextFile *file, const char *path, int most_mebibytes, Error *error);
/* From the start of that line, counting from 1, to the end of the text. NULL if there is no such line. */
const char *text_file_line(const TextFile *file, long number);

/* Why something failed, as one sentence for the user: the file, the place and the cause. */
#pragma once

#include <stdbool.h>

enum { ERROR_LENGTH = 1024 };

typedef struct {
    char message[ERROR_LENGTH];
} Error;

/* Both return false, so that a function can end with `return error_set(...)`. `error` may be NULL. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts context, such as a file name, and ": " before the message. */
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

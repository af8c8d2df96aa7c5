/* A view of bytes that something else owns. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { KIB = 1024, MIB = 1024 * KIB };

typedef struct {
    const uint8_t *start;
    size_t size;
} Bytes;

static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_start_with(Bytes bytes, const char *text) {
    size_t length = strlen(text);
    return bytes.size >= length && memcmp(bytes.start, text, length) == 0;
}

static inline bool bytes_equal(Bytes bytes, const char *text) {
    return bytes.size == strlen(text) && bytes_start_with(bytes, text);
}

/* Removes the first `size` bytes, which must be there, and returns them. */
static inline Bytes bytes_take(Bytes *bytes, size_t size) {
    Bytes taken = {bytes->start, size};
    bytes->start += size;
    bytes->size -= size;
    return taken;
}

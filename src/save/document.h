/* The values that a save is made of. Each begins with a tag, so any can be skipped or shown without knowing what it
 * means. A record names its layout, which lists the names of its fields once for the whole document.
 *
 * A document is a list of layouts, each a list of texts, and then one value. Counts are unsigned LEB128, integers are
 * zigzag LEB128, and reals are little-endian IEEE 754. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/table.h"

typedef enum { TAG_NIL, TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_DOUBLE, TAG_TEXT, TAG_LIST, TAG_RECORD } Tag;

typedef ARRAY(uint8_t) Bytes;

/* Bytes. A writer takes no more once it is past this, and what it then gives cannot be packed. */
enum { LARGEST_DOCUMENT = 1536 << 20 };

/* Part of a document, with no zero after it. */
typedef struct {
    const char *bytes;
    size_t length;
} Slice;

/* Start zeroed, but for the first four. */
typedef struct {
    void *context;
    bool for_hash; /* so all that does not bear on what happens next is left out */
    bool for_rewind;
    uint64_t hash; /* of the values that a writer for a hash has already let go, from any seed */
    size_t hashed; /* bytes of those */
    Bytes values, layouts;
    Table layout_numbers; /* by the address of a description */
} Writer;

void put_nil(Writer *writer);
void put_boolean(Writer *writer, bool value);
void put_integer(Writer *writer, int64_t value);
void put_real(Writer *writer, double value);
void put_slice(Writer *writer, Slice text);
/* NULL gives nil. */
void put_text(Writer *writer, const char *text);
/* So many values must follow. */
void put_list(Writer *writer, int count);
/* The number of a new layout. */
int writer_add_layout(Writer *writer, const void *description, const char *const *names, int count);
/* A value for each field of the layout must follow. */
void put_record(Writer *writer, int layout);
uint64_t writer_hash(const Writer *writer);
/* Gives the document, and frees the writer. */
Bytes writer_finish(Writer *writer);
void writer_free(Writer *writer);

enum { MOST_LAYOUTS = 4096, MOST_FIELDS = 255, DEEPEST_VALUE = 256 };

typedef ARRAY(Slice) Layout;

/* Trusts nothing. After its first failure it gives only zeros, so a caller need look just once, at the end. */
typedef struct {
    void *context;
    const uint8_t *at, *end;
    ARRAY(Layout) layouts;
    size_t allowance;  /* bytes of memory that what is read may still take */
    const char *whose; /* this and the next say where it is, for errors; either may be NULL */
    const char *field;
    bool failed;
    Error error;
    /* For schemas. */
    unsigned skipped_traits;
    bool refuses_strangers; /* fields that no schema has */
    bool met_stranger, within_derived;
    Table binding_numbers;
    ARRAY(IntArray) bindings;
} Reader;

/* Checks the syntax of the whole document, which must outlive the reader. Free the reader whether or not that fails. */
bool reader_open(Reader *reader, const Bytes *document);
void reader_free(Reader *reader);
/* Keeps only the first failure, and returns false. */
bool reader_fail(Reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Why it failed, as the user should hear it. Returns false. */
bool reader_explain(const Reader *reader, Error *error);
/* Fails if a document of this size has no business to need so much more memory. */
bool reader_afford(Reader *reader, size_t count, size_t size);

Tag reader_peek(const Reader *reader);
void reader_skip(Reader *reader);
/* Takes the next value only if it is nil. */
bool take_nil(Reader *reader);
bool take_boolean(Reader *reader);
int64_t take_integer(Reader *reader);
/* An integer will do. */
double take_real(Reader *reader);
Slice take_slice(Reader *reader);
/* The count of values that follow. */
int take_list(Reader *reader);
/* Its layout's number; negative on failure. */
int take_record(Reader *reader);

static inline bool slice_is(Slice slice, const char *text) {
    return strlen(text) == slice.length && memcmp(slice.bytes, text, slice.length) == 0;
}

#include "save/document.h"

#include <endian.h>
#include <stdarg.h>
#include <stdio.h>

/* Memory for what is read: this much, and so much more for each byte of the document. Only small documents
 * need the generous rate. */
enum { LEAST_ALLOWANCE = 16 << 20, GENEROUS_BYTES = 42 << 20, GENEROUS_RATE = 24, PLAIN_RATE = 6 };

bool reader_fail(Reader *reader, const char *format, ...) {
    if (reader->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error.message, sizeof reader->error.message, format, arguments);
    va_end(arguments);
    if (reader->field)
        error_prefix(&reader->error, "%s.%s", reader->whose, reader->field);
    reader->failed = true;
    reader->at = reader->end;
    return false;
}

bool reader_explain(const Reader *reader, Error *error) {
    return error_set(error, "it is %s: %s", reader->met_stranger ? "from a newer release of byway" : "damaged",
                     reader->error.message);
}

bool reader_afford(Reader *reader, size_t count, size_t size) {
    if (size > 0 && count > reader->allowance / size)
        return reader_fail(reader, "it asks for more memory than its size can account for");
    reader->allowance -= count * size;
    return !reader->failed;
}

Tag reader_peek(const Reader *reader) {
    return reader->at < reader->end ? (Tag)*reader->at : TAG_NIL;
}

static bool take_tag(Reader *reader, Tag tag, const char *what) {
    if (reader->at == reader->end || *reader->at != tag)
        return reader_fail(reader, "%s is missing", what);
    reader->at++;
    return true;
}

static uint64_t take_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & INT8_MAX) << shift;
        if (byte <= INT8_MAX)
            return value;
    }
    return reader_fail(reader, "a number does not end");
}

/* Of bytes, or of values, each of which takes at least one. */
static size_t take_count(Reader *reader) {
    uint64_t count = take_varint(reader);
    return count <= (uint64_t)(reader->end - reader->at) ? count : reader_fail(reader, "it ends too soon");
}

static void take_bytes(Reader *reader, void *out, size_t size) {
    if (size > (size_t)(reader->end - reader->at)) {
        reader_fail(reader, "it ends too soon");
        return;
    }
    memcpy(out, reader->at, size);
    reader->at += size;
}

bool take_nil(Reader *reader) {
    return reader->failed || (reader_peek(reader) == TAG_NIL && take_tag(reader, TAG_NIL, "a value"));
}

bool take_boolean(Reader *reader) {
    bool value = reader_peek(reader) == TAG_TRUE;
    take_tag(reader, value ? TAG_TRUE : TAG_FALSE, "true or false");
    return value;
}

int64_t take_integer(Reader *reader) {
    uint64_t bits = take_tag(reader, TAG_INTEGER, "a whole number") ? take_varint(reader) : 0;
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

double take_real(Reader *reader) {
    if (reader_peek(reader) == TAG_INTEGER)
        return (double)take_integer(reader);
    if (reader_peek(reader) == TAG_FLOAT) {
        uint32_t bits = 0;
        float value;
        reader->at++;
        take_bytes(reader, &bits, sizeof bits);
        memcpy(&value, &(uint32_t){le32toh(bits)}, sizeof value);
        return value;
    }
    uint64_t bits = 0;
    double value;
    if (take_tag(reader, TAG_DOUBLE, "a number"))
        take_bytes(reader, &bits, sizeof bits);
    memcpy(&value, &(uint64_t){le64toh(bits)}, sizeof value);
    return value;
}

Slice take_slice(Reader *reader) {
    size_t length = take_tag(reader, TAG_TEXT, "a text") ? take_count(reader) : 0;
    if (length == 0)
        return (Slice){"", 0};
    reader->at += length;
    return (Slice){(const char *)reader->at - length, length};
}

int take_list(Reader *reader) {
    return take_tag(reader, TAG_LIST, "a list") ? (int)take_count(reader) : 0;
}

int take_record(Reader *reader) {
    uint64_t layout = take_tag(reader, TAG_RECORD, "a record") ? take_varint(reader) : 0;
    if (layout >= (uint64_t)reader->layouts.count)
        reader_fail(reader, "a record has no layout");
    return reader->failed ? -1 : (int)layout;
}

/* Takes the head of the next value, and gives the count of those within it. */
static int take_head(Reader *reader) {
    switch (reader_peek(reader)) {
    case TAG_NIL:
        take_nil(reader);
        return 0;
    case TAG_FALSE:
    case TAG_TRUE:
        take_boolean(reader);
        return 0;
    case TAG_INTEGER:
    case TAG_FLOAT:
    case TAG_DOUBLE:
        take_real(reader);
        return 0;
    case TAG_TEXT:
        take_slice(reader);
        return 0;
    case TAG_LIST:
        return take_list(reader);
    case TAG_RECORD: {
        int layout = take_record(reader);
        return layout < 0 ? 0 : reader->layouts.items[layout].count;
    }
    }
    return reader_fail(reader, "a value is of no known type");
}

static void skip_within(Reader *reader, int depth) {
    int count = depth < DEEPEST_VALUE ? take_head(reader) : reader_fail(reader, "its values are nested too deeply");
    for (int i = 0; i < count && !reader->failed; i++)
        skip_within(reader, depth + 1);
}

void reader_skip(Reader *reader) {
    skip_within(reader, 0);
}

static void take_layout(Reader *reader, Layout *layout) {
    int count = take_list(reader);
    if (count > MOST_FIELDS)
        reader_fail(reader, "a record has too many fields");
    for (int i = 0; i < count && !reader->failed; i++) {
        Slice name = take_slice(reader);
        array_each(known, layout)
            if (known->length == name.length && memcmp(known->bytes, name.bytes, name.length) == 0)
                reader_fail(reader, "a record has the same field twice");
        array_push(layout, name);
    }
}

static size_t allowance_for(const Bytes *document) {
    size_t size = (size_t)document->count;
    size_t first = size < GENEROUS_BYTES ? size : GENEROUS_BYTES;
    return LEAST_ALLOWANCE + GENEROUS_RATE * first + PLAIN_RATE * (size - first);
}

bool reader_open(Reader *reader, const Bytes *document) {
    *reader = (Reader){.at = document->items,
                       .end = document->count ? document->items + document->count : document->items,
                       .allowance = allowance_for(document)};
    int count = take_list(reader);
    if (count > MOST_LAYOUTS)
        reader_fail(reader, "it has too many kinds of record");
    for (int i = 0; i < count && !reader->failed; i++) {
        array_push(&reader->layouts, (Layout){0});
        take_layout(reader, &array_last(&reader->layouts));
    }
    const uint8_t *start = reader->at;
    reader_skip(reader);
    if (reader->at != reader->end)
        reader_fail(reader, "something follows its end");
    reader->at = reader->failed ? reader->end : start;
    return !reader->failed;
}

void reader_free(Reader *reader) {
    array_each(layout, &reader->layouts)
        array_free(layout);
    array_each(binding, &reader->bindings)
        array_free(binding);
    array_free(&reader->layouts);
    array_free(&reader->bindings);
    table_free(&reader->binding_numbers);
}

#include "save/document.h"

#include "base/hash.h"

#include <endian.h>
#include <float.h>
#include <math.h>

enum { LONGEST_HEAD = 11 };     /* a tag and 64 bits */
enum { HASHED_AT_ONCE = 4096 }; /* bytes, in whole words */

static bool is_overfull(const Bytes *bytes) {
    return bytes->count > LARGEST_DOCUMENT;
}

static void append_tag(Bytes *bytes, Tag tag) {
    if (!is_overfull(bytes))
        array_push(bytes, (uint8_t)tag);
}

static void append(Bytes *bytes, const void *data, size_t size) {
    if (is_overfull(bytes))
        return;
    array_reserve(bytes, bytes->count + (int)size);
    if (size > 0)
        memcpy(bytes->items + bytes->count, data, size);
    bytes->count += (int)size;
}

static void append_head(Bytes *bytes, Tag tag, uint64_t count) {
    if (is_overfull(bytes))
        return;
    array_reserve(bytes, bytes->count + LONGEST_HEAD);
    uint8_t *at = bytes->items + bytes->count;
    *at++ = (uint8_t)tag;
    for (; count > INT8_MAX; count >>= 7)
        *at++ = (uint8_t)(count | 0x80);
    *at++ = (uint8_t)count;
    bytes->count = (int)(at - bytes->items);
}

static void append_slice(Bytes *bytes, Slice text) {
    append_head(bytes, TAG_TEXT, text.length);
    append(bytes, text.bytes, text.length);
}

void put_nil(Writer *writer) {
    append_tag(&writer->values, TAG_NIL);
}

void put_boolean(Writer *writer, bool value) {
    append_tag(&writer->values, value ? TAG_TRUE : TAG_FALSE);
}

void put_integer(Writer *writer, int64_t value) {
    append_head(&writer->values, TAG_INTEGER, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

void put_real(Writer *writer, double value) {
    if (isinf(value) || (fabs(value) <= FLT_MAX && (float)value == value)) {
        uint32_t bits;
        memcpy(&bits, &(float){(float)value}, sizeof bits);
        append_tag(&writer->values, TAG_FLOAT);
        append(&writer->values, &(uint32_t){htole32(bits)}, sizeof bits);
        return;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    append_tag(&writer->values, TAG_DOUBLE);
    append(&writer->values, &(uint64_t){htole64(bits)}, sizeof bits);
}

void put_slice(Writer *writer, Slice text) {
    append_slice(&writer->values, text);
}

void put_text(Writer *writer, const char *text) {
    if (text)
        put_slice(writer, (Slice){text, strlen(text)});
    else
        put_nil(writer);
}

void put_list(Writer *writer, int count) {
    append_head(&writer->values, TAG_LIST, (uint64_t)count);
}

int writer_add_layout(Writer *writer, const void *description, const char *const *names, int count) {
    int number = writer->layout_numbers.count;
    table_set(&writer->layout_numbers, (uintptr_t)description, number);
    append_head(&writer->layouts, TAG_LIST, (uint64_t)count);
    for (int i = 0; i < count; i++)
        append_slice(&writer->layouts, (Slice){names[i], strlen(names[i])});
    return number;
}

static uint64_t hash_words(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = hash_integer(hash, word);
    }
    return hash;
}

/* All of a city's values together would take hundreds of megabytes. */
static void hash_and_let_go(Writer *writer) {
    Bytes *values = &writer->values;
    size_t size = (size_t)(values->count - values->count % HASHED_AT_ONCE);
    writer->hash = hash_words(writer->hash, values->items, size);
    writer->hashed += size;
    values->count %= HASHED_AT_ONCE;
    memmove(values->items, values->items + size, (size_t)values->count);
}

void put_record(Writer *writer, int layout) {
    if (writer->for_hash && writer->values.count >= HASHED_AT_ONCE)
        hash_and_let_go(writer);
    append_head(&writer->values, TAG_RECORD, (uint64_t)layout);
}

uint64_t writer_hash(const Writer *writer) {
    size_t size = (size_t)writer->values.count;
    return hash_integer(hash_words(writer->hash, writer->values.items, size), writer->hashed + size);
}

Bytes writer_finish(Writer *writer) {
    Bytes head = {0};
    append_head(&head, TAG_LIST, (uint64_t)writer->layout_numbers.count);
    append(&head, writer->layouts.items, (size_t)writer->layouts.count);
    /* The values move up where they are, for a copy would double the memory that a large save takes. */
    Bytes document = writer->values;
    writer->values = (Bytes){0};
    array_reserve(&document, document.count + head.count);
    memmove(document.items + head.count, document.items, (size_t)document.count);
    memcpy(document.items, head.items, (size_t)head.count);
    document.count += head.count;
    array_free(&head);
    writer_free(writer);
    return document;
}

void writer_free(Writer *writer) {
    array_free(&writer->values);
    array_free(&writer->layouts);
    table_free(&writer->layout_numbers);
}

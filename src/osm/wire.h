/* The wire format of Protocol Buffers, read in place with every length checked. protobuf-c would allocate a whole
 * tree of messages before any limit could be applied, and needs a generator in the build; this is a page of code. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "osm/bytes.h"

typedef struct {
    uint64_t number;
    bool is_integer;
    uint64_t integer; /* 0 unless the field is one */
    Bytes bytes;      /* a string, a message or a packed list; otherwise empty */
} WireField;

/* What is left of a message. */
typedef struct {
    Bytes rest;
    bool damaged;
} Wire;

typedef ARRAY(uint64_t) WireList;

/* False at the end of the message, or where it is damaged. */
bool wire_next(Wire *wire, WireField *field);
/* After the last field: whether the message was sound. `what` names it in the error. */
bool wire_check(const Wire *wire, const char *what, Error *error);
/* Adds the integers of a repeated field, packed or not. */
bool wire_append(WireList *list, const WireField *field, Error *error);

/* Undoes the zigzag coding of signed numbers. */
static inline int64_t wire_signed(uint64_t coded) {
    return (int64_t)(coded >> 1) ^ -(int64_t)(coded & 1);
}

/* Turns a list of zigzag-coded differences into their running sums, which wrap round rather than overflow. */
void wire_accumulate(WireList *list);

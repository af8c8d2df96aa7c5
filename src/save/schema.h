/* A schema describes a C type to a save: one table of its fields writes it, reads it, checks it and hashes it.
 *
 *     static const SchemaField LEG_FIELDS[] = {
 *         FIELD(Leg, base),                              a number, a boolean, a text, or a fixed array of them
 *         FIELD(Leg, step, .low = -1, .high = 100),
 *         FIELD_AS(Leg, track, &TRACK_LINK),             anything else, or a fixed array of it
 *         LIST(Leg, zones, &ZONE_SCHEMA, .traits = CACHED),
 *         UNSAVED(Leg, scratch),
 *     };
 *     DEFINE_SCHEMA(LEG, Leg);
 *
 * A field is saved under its member's name. One that an older save lacks takes its `usual` value. A test fails while
 * any member of a described struct is missing from its table. */
#pragma once

#include "save/document.h"

typedef enum {
    UNHASHED = 1,            /* it has no bearing on what happens next */
    ON_TRACKS = 2,           /* it means nothing without the very tracks that were saved with it */
    DERIVED = 4 | ON_TRACKS, /* likewise; and if a save lacks it, or any field within it, the map is derived afresh */
    CACHED = DERIVED | UNHASHED,
    FLEETING = 8, /* only a rewind keeps it: no file holds it, so it need not be checked; nor is it hashed */
} Trait;

typedef struct Schema Schema;

typedef struct {
    const char *name;
    size_t offset, size;
    const Schema *schema; /* NULL when it is not saved */
    size_t item_size;     /* of a list, as the struct has it */
    unsigned traits;
    double low, high; /* for its numbers; any will do where the two are equal, but never NaN */
    double usual;
    const char *former_name;
} SchemaField;

/* Looks through what has been read. */
typedef struct {
    const void *context;
    unsigned skipped_traits;
    Error error;
} Checker;

typedef enum {
    SCHEMA_BOOLEAN,
    SCHEMA_SIGNED,
    SCHEMA_UNSIGNED,
    SCHEMA_REAL,
    SCHEMA_TEXT,   /* owned, or NULL */
    SCHEMA_CHOICE, /* an enum, saved by name */
    SCHEMA_RECORD,
    SCHEMA_LIST,    /* an ARRAY */
    SCHEMA_POINTER, /* owned, or NULL */
    SCHEMA_CUSTOM,
} SchemaKind;

struct Schema {
    SchemaKind kind;
    size_t size;
    const char *name;
    const SchemaField *fields;
    const char *const *choices;
    int count; /* of fields or choices */
    const Schema *item;
    void (*write)(Writer *writer, const Schema *schema, const void *value);
    void (*read)(Reader *reader, const Schema *schema, void *value);
    bool (*check_within)(Checker *checker, const Schema *schema, const void *value); /* of a custom container */
    /* Called once all is read, and what lies within the value has passed. It must not rely on other values' checks. */
    bool (*check)(Checker *checker, const void *value);
    void (*clear_padding)(void *value);
};

void schema_write(Writer *writer, const Schema *schema, const void *value);
/* Into a value that owns nothing yet. Whatever happens, the value can then be freed as usual. */
void schema_read(Reader *reader, const Schema *schema, void *value);
bool schema_check(Checker *checker, const Schema *schema, const void *value);
/* Whether the tables, from this one down, account for every member of their structs. */
bool schema_audit(const Schema *schema, Error *error);

/* For a `check`: returns `holds`, and says what is wrong if it does not. */
static inline bool checker_expect(Checker *checker, bool holds, const char *otherwise) {
    return holds || error_set(&checker->error, "%s", otherwise);
}

extern const Schema BOOLEAN_SCHEMA, INT8_SCHEMA, UINT8_SCHEMA, INT16_SCHEMA, UINT16_SCHEMA, INT_SCHEMA, UINT_SCHEMA,
    LONG_SCHEMA, UINT64_SCHEMA, FLOAT_SCHEMA, DOUBLE_SCHEMA, TEXT_SCHEMA;

/* clang-format off */
#define SCALAR_CASE(Type, schema) Type *: &(schema), Type (*)[]: &(schema)
#define SCALAR_SCHEMA(lvalue)                                                                                          \
    _Generic(&(lvalue), SCALAR_CASE(bool, BOOLEAN_SCHEMA), SCALAR_CASE(int8_t, INT8_SCHEMA),                           \
             SCALAR_CASE(uint8_t, UINT8_SCHEMA), SCALAR_CASE(int16_t, INT16_SCHEMA),                                   \
             SCALAR_CASE(uint16_t, UINT16_SCHEMA), SCALAR_CASE(int, INT_SCHEMA), SCALAR_CASE(unsigned, UINT_SCHEMA),   \
             SCALAR_CASE(long, LONG_SCHEMA), SCALAR_CASE(uint64_t, UINT64_SCHEMA), SCALAR_CASE(float, FLOAT_SCHEMA),   \
             SCALAR_CASE(double, DOUBLE_SCHEMA), SCALAR_CASE(char *, TEXT_SCHEMA))
/* clang-format on */

#define MEMBER(Type, member) (((Type *)NULL)->member)

#define FIELD_AS(Type, member, its_schema, ...)                                                                        \
    {                                                                                                                  \
        .name = #member, .offset = offsetof(Type, member), .size = sizeof MEMBER(Type, member),                        \
        .schema = (its_schema), __VA_ARGS__                                                                            \
    }
#define FIELD(Type, member, ...) FIELD_AS(Type, member, SCALAR_SCHEMA(MEMBER(Type, member)), __VA_ARGS__)
#define LIST(Type, member, item_schema, ...)                                                                           \
    FIELD_AS(Type, member, LIST_OF(item_schema), .item_size = sizeof *MEMBER(Type, member).items, __VA_ARGS__)
#define UNSAVED(Type, member) FIELD_AS(Type, member, NULL, )

#define LIST_OF(item_schema) (&(const Schema){.kind = SCHEMA_LIST, .size = sizeof(IntArray), .item = (item_schema)})
#define POINTER_TO(item_schema) (&(const Schema){.kind = SCHEMA_POINTER, .size = sizeof(void *), .item = (item_schema)})
/* `names` is an array of texts by value. */
#define CHOICE(names)                                                                                                  \
    { .kind = SCHEMA_CHOICE, .size = sizeof(int), .choices = (names), .count = COUNT_OF(names) }

#if __has_builtin(__builtin_clear_padding)
#define KNOWS_PADDING true
#define CLEAR_PADDING(pointer) __builtin_clear_padding(pointer)
#else
#define KNOWS_PADDING false
#define CLEAR_PADDING(pointer) (void)(pointer)
#endif

/* Makes NAME_SCHEMA from NAME_FIELDS. A `.check` may follow. */
#define DEFINE_SCHEMA(NAME, Type, ...)                                                                                 \
    static void clear_padding_of_##NAME(void *value) {                                                                 \
        CLEAR_PADDING((Type *)value);                                                                                  \
    }                                                                                                                  \
    const Schema NAME##_SCHEMA = {.kind = SCHEMA_RECORD,                                                               \
                                  .size = sizeof(Type),                                                                \
                                  .name = #Type,                                                                       \
                                  .fields = NAME##_FIELDS,                                                             \
                                  .count = COUNT_OF(NAME##_FIELDS),                                                    \
                                  .clear_padding = clear_padding_of_##NAME,                                            \
                                  __VA_ARGS__}

/* Any ARRAY, as a schema sees it. */
typedef ARRAY(char) AnyArray;

static inline AnyArray any_array(const void *value) {
    AnyArray array;
    memcpy(&array, value, sizeof array);
    return array;
}

static inline void *any_pointer(const void *value) {
    void *pointer;
    memcpy(&pointer, value, sizeof pointer);
    return pointer;
}

/* More than 1 for a fixed array. */
static inline int field_length(const SchemaField *field) {
    return field->size == field->schema->size ? 1 : (int)(field->size / field->schema->size);
}

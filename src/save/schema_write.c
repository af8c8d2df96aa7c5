#include "save/schema.h"

#define SCALAR(its_kind, Type)                                                                                         \
    { .kind = (its_kind), .size = sizeof(Type) }

const Schema BOOLEAN_SCHEMA = SCALAR(SCHEMA_BOOLEAN, bool);
const Schema INT8_SCHEMA = SCALAR(SCHEMA_SIGNED, int8_t);
const Schema UINT8_SCHEMA = SCALAR(SCHEMA_UNSIGNED, uint8_t);
const Schema INT16_SCHEMA = SCALAR(SCHEMA_SIGNED, int16_t);
const Schema UINT16_SCHEMA = SCALAR(SCHEMA_UNSIGNED, uint16_t);
const Schema INT_SCHEMA = SCALAR(SCHEMA_SIGNED, int);
const Schema UINT_SCHEMA = SCALAR(SCHEMA_UNSIGNED, unsigned);
const Schema LONG_SCHEMA = SCALAR(SCHEMA_SIGNED, long);
const Schema UINT64_SCHEMA = SCALAR(SCHEMA_UNSIGNED, uint64_t);
const Schema FLOAT_SCHEMA = SCALAR(SCHEMA_REAL, float);
const Schema DOUBLE_SCHEMA = SCALAR(SCHEMA_REAL, double);
const Schema TEXT_SCHEMA = SCALAR(SCHEMA_TEXT, char *);

static int64_t integer_at(const Schema *schema, const void *value) {
    bool is_signed = schema->kind == SCHEMA_SIGNED;
    switch (schema->size) {
    case sizeof(int8_t):
        return is_signed ? (int64_t) * (const int8_t *)value : *(const uint8_t *)value;
    case sizeof(int16_t):
        return is_signed ? (int64_t) * (const int16_t *)value : *(const uint16_t *)value;
    case sizeof(int32_t):
        return is_signed ? (int64_t) * (const int32_t *)value : *(const uint32_t *)value;
    default:
        return *(const int64_t *)value;
    }
}

static void write_items(Writer *writer, const Schema *item, const char *items, int count) {
    put_list(writer, count);
    for (int i = 0; i < count; i++)
        schema_write(writer, item, items + (size_t)i * item->size);
}

static bool is_written(const Writer *writer, const SchemaField *field) {
    return field->schema && !(writer->for_hash && field->traits & UNHASHED) &&
           (writer->for_rewind || !(field->traits & FLEETING));
}

static int layout_of(Writer *writer, const Schema *schema) {
    int layout = table_get(&writer->layout_numbers, (uintptr_t)schema->fields);
    if (layout != TABLE_MISSING)
        return layout;
    const char *names[MOST_FIELDS];
    int count = 0;
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++)
        if (is_written(writer, field))
            names[count++] = field->name;
    return writer_add_layout(writer, schema->fields, names, count);
}

static void write_record(Writer *writer, const Schema *schema, const char *record) {
    put_record(writer, writer->for_hash ? 0 : layout_of(writer, schema));
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (!is_written(writer, field))
            continue;
        if (field_length(field) > 1)
            write_items(writer, field->schema, record + field->offset, field_length(field));
        else
            schema_write(writer, field->schema, record + field->offset);
    }
}

/* A value with no name is left out, and so is refused when it is read. */
static void write_choice(Writer *writer, const Schema *schema, int choice) {
    put_text(writer, choice >= 0 && choice < schema->count ? schema->choices[choice] : NULL);
}

void schema_write(Writer *writer, const Schema *schema, const void *value) {
    switch (schema->kind) {
    case SCHEMA_BOOLEAN:
        put_boolean(writer, *(const bool *)value);
        break;
    case SCHEMA_SIGNED:
    case SCHEMA_UNSIGNED:
        put_integer(writer, integer_at(schema, value));
        break;
    case SCHEMA_REAL:
        put_real(writer, schema->size == sizeof(float) ? *(const float *)value : *(const double *)value);
        break;
    case SCHEMA_TEXT:
        put_text(writer, any_pointer(value));
        break;
    case SCHEMA_CHOICE:
        write_choice(writer, schema, *(const int *)value);
        break;
    case SCHEMA_RECORD:
        write_record(writer, schema, value);
        break;
    case SCHEMA_LIST:
        write_items(writer, schema->item, any_array(value).items, any_array(value).count);
        break;
    case SCHEMA_POINTER:
        if (any_pointer(value))
            schema_write(writer, schema->item, any_pointer(value));
        else
            put_nil(writer);
        break;
    case SCHEMA_CUSTOM:
        schema->write(writer, schema, value);
        break;
    }
}

/* Checks values against their schemas, and schemas against their structs. */
#include "save/schema.h"

static bool check_items(Checker *checker, const Schema *item, const char *items, int count) {
    bool is_plain = item->kind <= SCHEMA_CHOICE && !item->check;
    for (int i = 0; i < count && !is_plain; i++)
        if (!schema_check(checker, item, items + (size_t)i * item->size))
            return false;
    return true;
}

static bool check_fields(Checker *checker, const Schema *schema, const char *record) {
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++) {
        if (!field->schema || field->traits & checker->skipped_traits)
            continue;
        if (!check_items(checker, field->schema, record + field->offset, field_length(field)))
            return error_prefix(&checker->error, "%s", field->name);
    }
    return true;
}

bool schema_check(Checker *checker, const Schema *schema, const void *value) {
    bool sound = true;
    if (schema->kind == SCHEMA_RECORD)
        sound = check_fields(checker, schema, value);
    else if (schema->kind == SCHEMA_LIST)
        sound = check_items(checker, schema->item, any_array(value).items, any_array(value).count);
    else if (schema->kind == SCHEMA_POINTER && any_pointer(value))
        sound = schema_check(checker, schema->item, any_pointer(value));
    else if (schema->check_within)
        sound = schema->check_within(checker, schema, value);
    return sound && (!schema->check || schema->check(checker, value));
}

/* Where the compiler cannot say which bytes are padding, a gap passes if the next member could have been aligned so. */
static size_t widest_padding(const Schema *schema, size_t offset) {
    size_t end = offset;
    for (bool is_boundary = false; !is_boundary && end < schema->size;) {
        end++;
        for (int i = 0; i < schema->count; i++)
            is_boundary = is_boundary || schema->fields[i].offset == end;
    }
    return end - offset;
}

/* GCC 12 loses its place after an array of structs. */
static bool knows_padding(const Schema *schema) {
    bool knows = KNOWS_PADDING;
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++)
        if (field->schema && field->schema->kind == SCHEMA_RECORD)
            knows = knows && field_length(field) == 1 && knows_padding(field->schema);
    return knows;
}

static bool audit_cover(const Schema *schema, Error *error) {
    uint8_t *bytes = memset(memory_zeroed(1, schema->size), UINT8_MAX, schema->size);
    if (knows_padding(schema))
        schema->clear_padding(bytes);
    for (int i = 0; i < schema->count; i++)
        memset(bytes + schema->fields[i].offset, 0, schema->fields[i].size);
    size_t offset = 0;
    while (offset < schema->size &&
           (!bytes[offset] || (!knows_padding(schema) && widest_padding(schema, offset) < sizeof(double))))
        offset++;
    free(bytes);
    const SchemaField *before = NULL;
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++)
        if (field->offset < offset && (!before || field->offset > before->offset))
            before = field;
    return offset == schema->size || error_set(error, "%s has a member after '%s' that its table of fields lacks",
                                               schema->name, before ? before->name : "its start");
}

static bool audit_field(const Schema *schema, const SchemaField *field, Error *error) {
    if (field->size % field->schema->size != 0 || (field->item_size && field->item_size != field->schema->item->size))
        return error_set(error, "%s.%s is not of the type that its table says", schema->name, field->name);
    for (const SchemaField *other = schema->fields; other < field; other++)
        if (other->offset == field->offset)
            return error_set(error, "%s.%s is in its table twice", schema->name, field->name);
    return schema_audit(field->schema, error);
}

bool schema_audit(const Schema *schema, Error *error) {
    if (schema->kind != SCHEMA_RECORD)
        return !schema->item || schema_audit(schema->item, error);
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->count; field++)
        if (field->schema && !audit_field(schema, field, error))
            return false;
    return audit_cover(schema, error);
}

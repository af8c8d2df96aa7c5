#include "save/schema.h"

#include "base/hash.h"

#include <float.h>
#include <math.h>

enum { NO_FIELD = -1, ALLOCATION_OVERHEAD = 32, LONGEST_QUOTE = 60 };

static const SchemaField ANY_RANGE = {0};

static void read_value(Reader *reader, const SchemaField *range, const Schema *schema, void *value);

static bool check_range(Reader *reader, const SchemaField *range, double number) {
    bool fits = range->low == range->high ? !isnan(number) : number >= range->low && number <= range->high;
    return fits || reader_fail(reader, "%g is out of range", number);
}

static void store_integer(const Schema *schema, void *value, int64_t number) {
    if (schema->size == sizeof(uint8_t))
        *(uint8_t *)value = (uint8_t)number;
    else if (schema->size == sizeof(uint16_t))
        *(uint16_t *)value = (uint16_t)number;
    else if (schema->size == sizeof(uint32_t))
        *(uint32_t *)value = (uint32_t)number;
    else
        *(int64_t *)value = number;
}

static void store_real(const Schema *schema, void *value, double number) {
    if (schema->size == sizeof(float))
        *(float *)value = fabs(number) > FLT_MAX ? (float)copysign(INFINITY, number) : (float)number;
    else
        *(double *)value = number;
}

/* A field's range may be wider than its type. With no range, a signed number leaves room to be counted on from. */
static bool fits_storage(const Schema *schema, int64_t number, bool has_range) {
    int bits = 8 * (int)schema->size;
    if (schema->kind == SCHEMA_UNSIGNED)
        return bits == 64 || (number >= 0 && number < (int64_t)1 << bits);
    int spare_bits = !has_range && bits >= 32;
    int64_t greatest = INT64_MAX >> (64 - bits + spare_bits);
    return number >= -greatest - 1 && number <= greatest;
}

static void read_integer(Reader *reader, const SchemaField *range, const Schema *schema, void *value) {
    int64_t number = take_integer(reader);
    if (!fits_storage(schema, number, range->low != range->high))
        reader_fail(reader, "%lld is out of range", (long long)number);
    else if (check_range(reader, range, (double)number))
        store_integer(schema, value, number);
}

static void read_text(Reader *reader, char **value) {
    if (take_nil(reader))
        return;
    Slice text = take_slice(reader);
    if (reader_afford(reader, 1, text.length + ALLOCATION_OVERHEAD))
        *value = memcpy(NEW_MANY(char, text.length + 1), text.bytes, text.length);
}

static int quoted_length(Slice text) {
    int length = 0;
    while (length < (int)text.length && length < LONGEST_QUOTE && text.bytes[length] >= ' ' &&
           text.bytes[length] <= '~')
        length++;
    return length;
}

static void meet_stranger(Reader *reader, Slice name) {
    reader->met_stranger = !reader->failed;
    reader_fail(reader, "'%.*s' is unknown", quoted_length(name), name.bytes);
}

static void read_choice(Reader *reader, const Schema *schema, int *value) {
    Slice name = take_slice(reader);
    for (int choice = 0; choice < schema->count; choice++) {
        if (schema->choices[choice] && slice_is(name, schema->choices[choice])) {
            *value = choice;
            return;
        }
    }
    meet_stranger(reader, name);
}

static void read_list(Reader *reader, const SchemaField *range, const Schema *item, void *value) {
    int count = take_list(reader);
    if (count == 0 || !reader_afford(reader, (size_t)count, item->size) ||
        !reader_afford(reader, 1, ALLOCATION_OVERHEAD))
        return;
    AnyArray array = {memory_zeroed((size_t)count, item->size), count, count};
    memcpy(value, &array, sizeof array);
    for (int i = 0; i < count && !reader->failed; i++)
        read_value(reader, range, item, array.items + (size_t)i * item->size);
}

/* What it points to may have been made already. */
static void read_pointer(Reader *reader, const SchemaField *range, const Schema *item, void *value) {
    if (take_nil(reader) || !reader_afford(reader, 1, item->size + ALLOCATION_OVERHEAD))
        return;
    void *target = any_pointer(value) ? any_pointer(value) : memory_zeroed(1, item->size);
    memcpy(value, &target, sizeof target);
    read_value(reader, range, item, target);
}

/* A member that has become a fixed array takes the one value that was saved as its first. */
static void read_field(Reader *reader, const SchemaField *field, char *value) {
    bool is_array = field_length(field) > 1 && reader_peek(reader) == TAG_LIST;
    int count = is_array ? take_list(reader) : 1;
    if (count > field_length(field))
        reader_fail(reader, "it has too many items");
    for (int i = 0; i < count && !reader->failed; i++)
        read_value(reader, field, field->schema, value + (size_t)i * field->schema->size);
}

static int find_field(const Schema *schema, const Layout *layout, Slice name) {
    for (int i = 0; i < schema->count; i++)
        if (schema->fields[i].schema && slice_is(name, schema->fields[i].name))
            return i;
    for (int i = 0; i < schema->count; i++) {
        const SchemaField *field = &schema->fields[i];
        bool is_renamed = field->former_name && slice_is(name, field->former_name);
        array_each(other, layout)
            is_renamed = is_renamed && !slice_is(*other, field->name);
        if (is_renamed)
            return i;
    }
    return NO_FIELD;
}

/* The schema's field for each of the layout's, and after those, the schema's fields that the layout lacks. */
static IntArray bind(const Schema *schema, const Layout *layout) {
    IntArray binding = {0};
    array_each(name, layout)
        array_push(&binding, find_field(schema, layout, *name));
    for (int field = 0; field < schema->count; field++) {
        bool is_bound = !schema->fields[field].schema;
        array_each(bound, &binding)
            is_bound = is_bound || *bound == field;
        if (!is_bound)
            array_push(&binding, field);
    }
    return binding;
}

static IntArray binding_for(Reader *reader, const Schema *schema, int layout) {
    uint64_t key = hash_scramble((uintptr_t)schema->fields) + (uint64_t)layout;
    int number = table_get(&reader->binding_numbers, key);
    if (number == TABLE_MISSING) {
        number = reader->bindings.count;
        array_push(&reader->bindings, bind(schema, &reader->layouts.items[layout]));
        table_set(&reader->binding_numbers, key, number);
    }
    return reader->bindings.items[number];
}

static void give_usual(const SchemaField *field, char *value) {
    const Schema *schema = field->schema;
    for (int i = 0; i < field_length(field); i++, value += schema->size) {
        if (schema->kind == SCHEMA_REAL && field->usual != 0)
            store_real(schema, value, field->usual);
        else if (schema->kind <= SCHEMA_CHOICE && schema->kind != SCHEMA_TEXT && field->usual != 0)
            store_integer(schema, value, (int64_t)field->usual);
        for (int j = 0; schema->kind == SCHEMA_RECORD && j < schema->count; j++)
            if (schema->fields[j].schema)
                give_usual(&schema->fields[j], value + schema->fields[j].offset);
    }
}

/* Whether zero, or its usual value, would do for each number within a field that is missing. */
static void check_usual(Reader *reader, const SchemaField *field) {
    const Schema *schema = field->schema;
    if (schema->kind <= SCHEMA_REAL)
        check_range(reader, field, field->usual);
    for (int i = 0; schema->kind == SCHEMA_RECORD && i < schema->count; i++)
        if (schema->fields[i].schema && !(schema->fields[i].traits & reader->skipped_traits))
            check_usual(reader, &schema->fields[i]);
}

static void visit_field(Reader *reader, const SchemaField *field, char *record, bool is_present) {
    bool was_within_derived = reader->within_derived;
    reader->within_derived = was_within_derived || (field->traits & DERIVED) == DERIVED;
    if (field->traits & reader->skipped_traits) {
        if (is_present)
            reader_skip(reader);
    } else if (is_present) {
        read_field(reader, field, record + field->offset);
    } else if (reader->within_derived) {
        reader_fail(reader, "it is missing");
    } else {
        check_usual(reader, field);
        give_usual(field, record + field->offset);
    }
    reader->within_derived = was_within_derived;
}

static void read_record(Reader *reader, const Schema *schema, char *record) {
    int layout = take_record(reader);
    if (layout < 0)
        return;
    const Layout *names = &reader->layouts.items[layout];
    IntArray binding = binding_for(reader, schema, layout);
    const char *outer_whose = reader->whose;
    const char *outer_field = reader->field;
    reader->whose = schema->name;
    for (int i = 0; i < binding.count && !reader->failed; i++) {
        const SchemaField *field = binding.items[i] == NO_FIELD ? NULL : &schema->fields[binding.items[i]];
        reader->field = field ? field->name : NULL;
        if (field)
            visit_field(reader, field, record, i < names->count);
        else if (reader->refuses_strangers)
            meet_stranger(reader, names->items[i]);
        else
            reader_skip(reader);
    }
    reader->whose = outer_whose;
    reader->field = outer_field;
}

static void read_value(Reader *reader, const SchemaField *range, const Schema *schema, void *value) {
    switch (schema->kind) {
    case SCHEMA_BOOLEAN:
        *(bool *)value = take_boolean(reader);
        break;
    case SCHEMA_SIGNED:
    case SCHEMA_UNSIGNED:
        read_integer(reader, range, schema, value);
        break;
    case SCHEMA_REAL: {
        double number = take_real(reader);
        store_real(schema, value, check_range(reader, range, number) ? number : 0);
        break;
    }
    case SCHEMA_TEXT:
        read_text(reader, value);
        break;
    case SCHEMA_CHOICE:
        read_choice(reader, schema, value);
        break;
    case SCHEMA_RECORD:
        read_record(reader, schema, value);
        break;
    case SCHEMA_LIST:
        read_list(reader, range, schema->item, value);
        break;
    case SCHEMA_POINTER:
        read_pointer(reader, range, schema->item, value);
        break;
    case SCHEMA_CUSTOM:
        schema->read(reader, schema, value);
        break;
    }
}

void schema_read(Reader *reader, const Schema *schema, void *value) {
    read_value(reader, &ANY_RANGE, schema, value);
}

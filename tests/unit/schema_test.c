#include "unit.h"

#include "api/save_values.h"
#include "api/saves.h"
#include "api/snapshot_state.h"
#include "sim/save.h"

/* One struct, as two releases have it. */
typedef struct {
    int wheels;
    float width;
    char *name;
    double gone;
} Earlier;

typedef struct {
    char *title;
    double width[2];
    long wheels;
    double top_speed;
    IntArray stops;
} Later;

static const SchemaField EARLIER_FIELDS[] = {
    FIELD(Earlier, wheels),
    FIELD(Earlier, width),
    FIELD(Earlier, name),
    FIELD(Earlier, gone, .traits = UNHASHED),
};
DEFINE_SCHEMA(EARLIER, Earlier);

static const SchemaField LATER_FIELDS[] = {
    FIELD(Later, title, .former_name = "name"), FIELD(Later, width, AT_MOST(4)), FIELD(Later, wheels),
    FIELD(Later, top_speed, .usual = INFINITY), LIST(Later, stops, &INT_SCHEMA),
};
DEFINE_SCHEMA(LATER, Later);

static Bytes document_of(const Schema *schema, const void *value) {
    Writer writer = {0};
    schema_write(&writer, schema, value);
    return writer_finish(&writer);
}

/* Frees the document. */
static Error read_as(const Schema *schema, Bytes document, bool refuses_strangers, void *value) {
    Reader reader;
    reader_open(&reader, &document);
    reader.refuses_strangers = refuses_strangers;
    schema_read(&reader, schema, value);
    assert_true(reader.failed == (reader.error.message[0] != '\0'));
    reader_free(&reader);
    array_free(&document);
    return reader.error;
}

TEST(every_member_of_the_world_is_saved_or_said_not_to_be) {
    Error error;
    const Schema *roots[] = {&WORLD_SCHEMA, &JOURNEYS_SCHEMA, &SCRIPT_NOTES_SCHEMA, &HANDLE_SCHEMA, &SAVE_LABEL_SCHEMA};
    for (int i = 0; i < COUNT_OF(roots); i++)
        if (!schema_audit(roots[i], &error))
            fail_msg("%s; see src/save/schema.h", error.message);
}

typedef struct {
    double first;
    bool second, forgotten;
    double last;
} Careless;

static const SchemaField CARELESS_FIELDS[] = {FIELD(Careless, first), FIELD(Careless, second), FIELD(Careless, last)};
DEFINE_SCHEMA(CARELESS, Careless);

TEST(a_member_is_missed_even_where_padding_would_be) {
    Error error;
    assert_true(schema_audit(&LATER_SCHEMA, &error));
    if (!KNOWS_PADDING)
        skip();
    assert_false(schema_audit(&CARELESS_SCHEMA, &error));
    assert_non_null(strstr(error.message, "Careless has a member after 'second'"));
}

TEST(fields_may_be_added_dropped_renamed_widened_and_moved) {
    Later later = {0};
    Bytes document = document_of(&EARLIER_SCHEMA, &(Earlier){-6, 2.5F, "bus", 0.1});
    assert_string_equal(read_as(&LATER_SCHEMA, document, false, &later).message, "");
    assert_string_equal(later.title, "bus");
    assert_int_equal(later.wheels, -6);
    assert_true(later.width[0] == 2.5 && later.width[1] == 0 && later.top_speed == INFINITY && later.stops.count == 0);
    free(later.title);
}

TEST(a_field_from_a_later_release_is_not_silently_lost) {
    Earlier earlier = {0};
    Error error = read_as(&EARLIER_SCHEMA, document_of(&LATER_SCHEMA, &(Later){0}), true, &earlier);
    assert_string_equal(error.message, "'title' is unknown");
}

TEST(a_number_out_of_range_is_refused_by_name) {
    Later later = {0};
    Error error = read_as(&LATER_SCHEMA, document_of(&LATER_SCHEMA, &(Later){.width = {1, 5}}), true, &later);
    assert_string_equal(error.message, "Later.width: 5 is out of range");
    error = read_as(&LATER_SCHEMA, document_of(&LATER_SCHEMA, &(Later){.top_speed = NAN}), true, &later);
    assert_non_null(strstr(error.message, "Later.top_speed"));
    error = read_as(&EARLIER_SCHEMA, document_of(&LATER_SCHEMA, &(Later){.wheels = 1L << 40}), false, &(Earlier){0});
    assert_non_null(strstr(error.message, "Earlier."));
}

typedef struct {
    int16_t wheels;
} Narrow;

static const SchemaField NARROW_FIELDS[] = {FIELD(Narrow, wheels, AT_MOST(INT_MAX))};
DEFINE_SCHEMA(NARROW, Narrow);

TEST(a_number_in_range_is_refused_if_its_type_cannot_hold_it) {
    Narrow narrow = {0};
    Error error = read_as(&NARROW_SCHEMA, document_of(&LATER_SCHEMA, &(Later){.wheels = 32767}), false, &narrow);
    assert_string_equal(error.message, "");
    error = read_as(&NARROW_SCHEMA, document_of(&LATER_SCHEMA, &(Later){.wheels = 32768}), false, &narrow);
    assert_string_equal(error.message, "Narrow.wheels: 32768 is out of range");
}

TEST(numbers_come_back_to_the_bit) {
    const double reals[] = {0.1, -0.0, 1.5, 1e300, 5e-324, -INFINITY, 16777217};
    const long integers[] = {0, -1, 63, 64, LONG_MAX, LONG_MIN};
    Writer writer = {0};
    put_list(&writer, COUNT_OF(reals) + COUNT_OF(integers));
    for (int i = 0; i < COUNT_OF(reals); i++)
        put_real(&writer, reals[i]);
    for (int i = 0; i < COUNT_OF(integers); i++)
        put_integer(&writer, integers[i]);
    Bytes document = writer_finish(&writer);
    Reader reader;
    assert_true(reader_open(&reader, &document));
    take_list(&reader);
    for (int i = 0; i < COUNT_OF(reals); i++)
        assert_memory_equal(&(double){take_real(&reader)}, &reals[i], sizeof(double));
    for (int i = 0; i < COUNT_OF(integers); i++)
        assert_true(take_integer(&reader) == integers[i]);
    reader_free(&reader);
    array_free(&document);
}

static uint64_t hash_of(Earlier value) {
    Writer writer = {.for_hash = true};
    schema_write(&writer, &EARLIER_SCHEMA, &value);
    uint64_t hash = writer_hash(&writer);
    writer_free(&writer);
    return hash;
}

TEST(a_hash_follows_all_but_what_is_marked) {
    assert_true(hash_of((Earlier){.gone = 1}) == hash_of((Earlier){.gone = 2}));
    assert_true(hash_of((Earlier){.width = 1}) != hash_of((Earlier){.width = 2}));
    assert_true(hash_of((Earlier){.name = ""}) != hash_of((Earlier){.name = NULL}));
}

TEST(every_part_of_a_document_is_refused) {
    Later later = {.title = "tram", .stops = {(int[]){1, 2, 300}, 3, 3}};
    Bytes document = document_of(&LATER_SCHEMA, &later);
    for (int size = 0; size < document.count; size++) {
        Reader reader;
        assert_false(reader_open(&reader, &(Bytes){document.items, size, size}));
        reader_free(&reader);
    }
    array_free(&document);
}

TEST(a_small_document_cannot_ask_for_much_memory_or_depth) {
    Writer writer = {0};
    put_list(&writer, 1 << 20);
    for (int i = 0; i < 1 << 20; i++)
        put_nil(&writer);
    ARRAY(Vehicle) vehicles = {0};
    assert_non_null(
        strstr(read_as(LIST_OF(&VEHICLE_SCHEMA), writer_finish(&writer), true, &vehicles).message, "memory"));
    for (int i = 0; i < 1 << 20; i++)
        put_list(&writer, 1);
    put_nil(&writer);
    assert_non_null(strstr(read_as(&LATER_SCHEMA, writer_finish(&writer), true, &(Later){0}).message, "too deeply"));
}

TEST(a_hash_is_that_of_all_the_values_though_few_are_kept) {
    Writer hashing = {.for_hash = true};
    Writer keeping = {0};
    for (int i = 0; i < 50000; i++) {
        put_record(&hashing, i);
        put_record(&keeping, i);
    }
    assert_true(writer_hash(&hashing) == writer_hash(&keeping));
    assert_true(hashing.values.capacity < keeping.values.count / 10);
    writer_free(&hashing);
    writer_free(&keeping);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_the_world_is_saved_or_said_not_to_be),
        cmocka_unit_test(a_member_is_missed_even_where_padding_would_be),
        cmocka_unit_test(fields_may_be_added_dropped_renamed_widened_and_moved),
        cmocka_unit_test(a_field_from_a_later_release_is_not_silently_lost),
        cmocka_unit_test(a_number_out_of_range_is_refused_by_name),
        cmocka_unit_test(a_number_in_range_is_refused_if_its_type_cannot_hold_it),
        cmocka_unit_test(numbers_come_back_to_the_bit),
        cmocka_unit_test(a_hash_follows_all_but_what_is_marked),
        cmocka_unit_test(a_hash_is_that_of_all_the_values_though_few_are_kept),
        cmocka_unit_test(every_part_of_a_document_is_refused),
        cmocka_unit_test(a_small_document_cannot_ask_for_much_memory_or_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

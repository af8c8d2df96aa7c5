#include "osm_fixture.h"

/* A message under construction, passed by value so that fixtures nest as they do in the file. */
typedef struct {
    uint8_t bytes[512];
    size_t size;
} Message;

#define JOIN(...) join((Message[]){__VA_ARGS__}, COUNT_OF(((Message[]){__VA_ARGS__})))
#define LIST(field, ...) list(field, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

static Message join(const Message *parts, int count) {
    Message whole = {0};
    for (int i = 0; i < count; i++) {
        memcpy(whole.bytes + whole.size, parts[i].bytes, parts[i].size);
        whole.size += parts[i].size;
    }
    return whole;
}

static Message varint(uint64_t value) {
    Message message = {0};
    for (; value >= 128; value /= 128)
        message.bytes[message.size++] = 128 + value % 128;
    message.bytes[message.size++] = value;
    return message;
}

static Message number(uint64_t field, uint64_t value) {
    return JOIN(varint(8 * field), varint(value));
}

static Message nested(uint64_t field, Message content) {
    return JOIN(varint(8 * field + 2), varint(content.size), content);
}

static Message text(uint64_t field, const char *words) {
    Message content = {.size = strlen(words)};
    memcpy(content.bytes, words, content.size);
    return nested(field, content);
}

static Message list(uint64_t field, const uint64_t *values, int count) {
    Message content = {0};
    for (int i = 0; i < count; i++)
        content = JOIN(content, varint(values[i]));
    return nested(field, content);
}

static Message label(const char *type, uint64_t payload_size) {
    Message content = JOIN(text(1, type), number(3, payload_size));
    return JOIN((Message){{0, 0, 0, content.size}, 4}, content);
}

static Message block(const char *type, Message payload) {
    return JOIN(label(type, payload.size), payload);
}

static Message header(const char *feature) {
    return block("OSMHeader", nested(1, text(4, feature)));
}

static Message file_with(Message group, Message settings) {
    Message strings = nested(1, JOIN(text(1, ""), text(1, "highway"), text(1, "stop")));
    return JOIN(header("DenseNodes"), block("OSMData", nested(1, JOIN(strings, nested(2, group), settings))));
}

/* Nodes 5, 6 and 7, a way through them, and a relation. 240 codes +120, and 139 codes -70. */
static Message street(void) {
    Message dense = JOIN(LIST(1, 10, 2, 2), LIST(8, 1030000000, 240, 139), LIST(9, 0, 1, 1), LIST(10, 0, 1, 2, 0, 0));
    Message way = JOIN(number(1, 40), LIST(8, 14, 1, 1, 1));
    Message relation = JOIN(number(1, 50), LIST(8, 2, 0), LIST(9, 80, 67), LIST(10, 1, 0));
    return file_with(JOIN(nested(2, dense), nested(3, way), nested(4, relation)), (Message){0});
}

static void assert_file_refused(Message file, const char *cause) {
    assert_refused(file.bytes, file.size, cause);
}

TEST(differences_add_up_to_ids_and_positions) {
    Message file = street();
    OsmData data = must_read(file.bytes, file.size);
    assert_near(data.nodes.items[0].position.latitude, 51.5, 1e-12);
    assert_near(data.nodes.items[1].position.latitude, 51.500012, 1e-12);
    assert_near(data.nodes.items[2].position.latitude, 51.500005, 1e-12);
    assert_near(data.nodes.items[2].position.longitude, -2e-7, 1e-12);
    assert_true(osm_tag_is(data.nodes.items[1].tags, "highway", "stop"));
    assert_int_equal(data.nodes.items[2].tags.count, 0);
    assert_memory_equal(data.ways.items[0].nodes, ((int[]){2, 1, 0, OSM_MISSING}), 4 * sizeof(int));
    const OsmMember *members = data.relations.items[0].members;
    assert_string_equal(members[0].role, "stop");
    assert_true(members[0].type == OSM_WAY && members[0].index == 0);
    assert_true(members[1].type == OSM_NODE && members[1].index == 1);
    osm_free(&data);
}

TEST(a_block_sets_its_own_step_and_origin) {
    Message node = nested(1, JOIN(number(1, 3), number(8, 2000), number(9, 1999)));
    Message file = file_with(node, JOIN(number(17, 1000), number(19, 2000000000), number(20, (uint64_t)-1000000000)));
    OsmData data = must_read(file.bytes, file.size);
    assert_true(data.nodes.items[0].id == -2);
    assert_near(data.nodes.items[0].position.latitude, 2.001, 1e-12);
    assert_near(data.nodes.items[0].position.longitude, -1.001, 1e-12);
    osm_free(&data);
}

TEST(a_way_may_carry_its_own_positions) {
    Message way = nested(3, JOIN(number(1, 1), LIST(8, 2, 2), LIST(9, 20000000, 0), LIST(10, 0, 20000000)));
    Message file = file_with(way, (Message){0});
    OsmData data = must_read(file.bytes, file.size);
    assert_near(data.nodes.items[data.ways.items[0].nodes[1]].position.longitude, 1, 1e-12);
    osm_free(&data);
}

TEST(sizes_past_the_format_s_limits_are_refused) {
    Message start = header("DenseNodes");
    assert_file_refused(JOIN(start, (Message){{0, 1, 0, 0}, 4}), "claims 65536 bytes");
    assert_file_refused(JOIN(start, label("OSMData", 33554432)), "claims 33554432 bytes");
    assert_file_refused(JOIN(start, block("OSMData", JOIN(number(2, 33554432), text(3, "x")))), "claims 33554432");
}

TEST(what_is_not_supported_is_named) {
    assert_file_refused(header("HistoricalInformation"), "block at byte 0: the file needs the feature \"Historical");
    assert_file_refused(block("OSMHeader", text(7, "x")), "zstd compression");
    assert_file_refused(block("OSMHeader", text(4, "x")), "LZMA compression");
}

TEST(elements_that_contradict_themselves_are_refused) {
    Message none = {0};
    assert_file_refused(file_with(nested(2, JOIN(LIST(1, 2, 2), LIST(8, 0), LIST(9, 0))), none), "2 nodes have 1 lat");
    assert_file_refused(file_with(nested(3, JOIN(number(1, 1), LIST(2, 1), LIST(3, 3))), none), "string 3");
    assert_file_refused(file_with(nested(3, JOIN(number(1, 1), LIST(2, 1))), none), "1 keys but 0 values");
}

TEST(a_file_cut_within_a_block_is_refused) {
    Message file = street();
    for (size_t cut = header("DenseNodes").size + 1; cut < file.size; cut++)
        assert_refused(file.bytes, cut, "cut short");
}

TEST(any_flipped_bit_gives_sound_data_or_an_error) {
    Message whole = street();
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        Message file = whole;
        file.bytes[bit / 8] ^= 1U << bit % 8;
        OsmData data;
        Error error;
        bool complete = read_bytes(file.bytes, file.size, &data, &error);
        assert_int_equal(data.nodes.count > 0, complete);
        array_each(node, &data.nodes)
            assert_true(osm_position_is_valid(node->position));
        osm_free(&data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(differences_add_up_to_ids_and_positions),
        cmocka_unit_test(a_block_sets_its_own_step_and_origin),
        cmocka_unit_test(a_way_may_carry_its_own_positions),
        cmocka_unit_test(sizes_past_the_format_s_limits_are_refused),
        cmocka_unit_test(what_is_not_supported_is_named),
        cmocka_unit_test(elements_that_contradict_themselves_are_refused),
        cmocka_unit_test(a_file_cut_within_a_block_is_refused),
        cmocka_unit_test(any_flipped_bit_gives_sound_data_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

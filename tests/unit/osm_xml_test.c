#include "osm_fixture.h"

#include <bzlib.h>
#include <zlib.h>

static const char STREET[] = "<?xml version='1.0'?>\n<osm>\n"
                             "<way id='7'><nd ref='1'/><nd ref='9'/><nd ref='-2'/><tag k='name' v='A &amp; B'/></way>\n"
                             "<node id='1' lat='51.5' lon='-0.25'><tag k='name' v='A &amp; B'/></node>\n"
                             "<node id='-2' lat='51.6' lon='0'/>\n"
                             "<relation id='7'><member type='way' ref='7' role='from'/><member type='node' ref='7'/>"
                             "</relation>\n</osm>";

static void assert_text_refused(const char *text, const char *cause) {
    assert_refused(text, strlen(text), cause);
}

static void assert_is_street(OsmData data) {
    assert_int_equal(data.nodes.count, 2);
    assert_near(data.nodes.items[0].position.longitude, -0.25, 0);
    assert_memory_equal(data.ways.items[0].nodes, ((int[]){0, OSM_MISSING, 1}), 3 * sizeof(int));
    assert_string_equal(osm_tag(data.ways.items[0].tags, "name"), "A & B");
    assert_ptr_equal(osm_tag(data.ways.items[0].tags, "name"), osm_tag(data.nodes.items[0].tags, "name"));
    assert_null(osm_tag(data.nodes.items[1].tags, "name"));
    const OsmMember *members = data.relations.items[0].members;
    assert_string_equal(members[0].role, "from");
    assert_int_equal(members[0].index, 0);
    assert_int_equal(members[1].index, OSM_MISSING);
    osm_free(&data);
}

TEST(elements_find_each_other_in_any_order) {
    assert_is_street(must_read_text(STREET));
}

TEST(deleted_elements_go_and_repeated_ones_merge) {
    OsmData data = must_read_text("<osm><node id='1' lat='1' lon='1' action='delete'><tag k='a' v='b'/></node>"
                                  "<node id='2' lat='1' lon='1' visible='false'/>"
                                  "<node id='3' lat='1' lon='1'><tag k='c' v='d'/></node>"
                                  "<node id='3' lat='1' lon='1'/></osm>");
    assert_int_equal(data.nodes.count, 1);
    assert_int_equal(data.nodes.items[0].tags.count, 1);
    assert_true(osm_tag_is(data.nodes.items[0].tags, "c", "d"));
    osm_free(&data);
}

TEST(the_file_s_bounds_are_united_and_a_way_s_ignored) {
    OsmData data = must_read_text("<osm><bounds minlat='1' minlon='2' maxlat='3' maxlon='4'/><bound box='0,3,2,5'/>"
                                  "<way id='1'><bounds minlat='-9' minlon='-9' maxlat='9' maxlon='9'/>"
                                  "<nd ref='1' lat='1' lon='3'/></way></osm>");
    assert_memory_equal(&data.bounds, (&(OsmBounds){{0, 2}, {3, 5}}), sizeof data.bounds);
    osm_free(&data);
}

TEST(pasted_text_in_a_windows_encoding_becomes_utf8) {
    OsmData data = must_read_text("\r\n <?xml version='1.0' encoding='windows-1252'?>"
                                  "<osm><node id='1' lat='1' lon='1'><tag k='name' v='\x80\xE9'/></node></osm>");
    assert_string_equal(osm_tag(data.nodes.items[0].tags, "name"), "€é");
    osm_free(&data);
}

typedef size_t Pack(const char *text, size_t size, char *packed, unsigned room);

static size_t pack_gzip(const char *text, size_t size, char *packed, unsigned room) {
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = size, .next_out = (Bytef *)packed, .avail_out = room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 1, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return room - stream.avail_out;
}

static size_t pack_bzip2(const char *text, size_t size, char *packed, unsigned room) {
    assert_int_equal(BZ2_bzBuffToBuffCompress(packed, &room, (char *)text, size, 1, 0, 0), BZ_OK);
    return room;
}

static void check_two_streams(Pack *pack) {
    enum { SPLIT = 100, ROOM = 1000 };
    char packed[2 * ROOM];
    size_t size = pack(STREET, SPLIT, packed, ROOM);
    size += pack(STREET + SPLIT, strlen(STREET) - SPLIT, packed + size, ROOM);
    assert_is_street(must_read(packed, size));
    for (size_t cut = 3; cut < size; cut++)
        assert_refused(packed, cut, "cut short");
    packed[size - 2] ^= 0x55;
    assert_refused(packed, size, "is damaged");
}

TEST(gzip_streams_are_joined_and_checked) {
    check_two_streams(pack_gzip);
}

TEST(bzip2_streams_are_joined_and_checked) {
    check_two_streams(pack_bzip2);
}

TEST(a_file_cut_anywhere_is_refused) {
    for (size_t cut = 1; cut < strlen(STREET); cut++)
        assert_refused(STREET, cut, "cut short");
}

TEST(mistakes_are_named_with_their_line) {
    assert_text_refused("\n<osm>\n<node id='1' lat='51,5' lon='0'/></osm>", "line 3: <node> has lat=\"51,5\"");
    assert_text_refused("<osm>\n<node id='1' lat='nan' lon='0'/></osm>", "line 2: node 1 is off the globe");
    assert_text_refused("<osm><way id='99999999999999999999'/></osm>", "not a 64-bit whole number");
    assert_text_refused("<osm><way id='1'><nd/></way></osm>", "<nd> has no \"ref\"");
    assert_text_refused("<osm>\n\n<way id='1'></osm>", "line 3: bad XML: mismatched tag");
}

TEST(other_kinds_of_file_are_named) {
    assert_text_refused("", "empty");
    assert_text_refused("hello", "it starts like neither");
    assert_text_refused("{\"elements\": []}", "JSON");
    assert_text_refused("<!DOCTYPE html><html></html>", "web page");
    assert_text_refused("<gpx/>", "<gpx>");
    assert_text_refused("<osm><remark>\n out of\n memory </remark></osm>", "\"out of memory\"");
}

TEST(a_missing_file_and_a_folder_are_told_apart) {
    OsmData data;
    Error error;
    assert_false(osm_read("no/such.osm", &data, NULL, &error));
    assert_string_equal(error.message, "no/such.osm: No such file or directory");
    assert_false(osm_read(".", &data, NULL, &error));
    assert_mentions(error.message, "folder");
}

static void assert_repetition_refused(const char *opening, const char *part, int times, const char *cause) {
    char *text = NEW_MANY(char, strlen(opening) + times * strlen(part) + 1);
    char *end = stpcpy(text, opening);
    for (int i = 0; i < times; i++)
        end = stpcpy(end, part);
    assert_text_refused(text, cause);
    free(text);
}

TEST(files_that_would_fill_memory_are_refused) {
    assert_text_refused("<!DOCTYPE osm [<!ENTITY a 'b'>]><osm/>", "DOCTYPE");
    assert_repetition_refused("<osm>", "<a>", 40, "nest deeper");
    assert_repetition_refused("<osm a='", "0123456789", 120000, "longer than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_find_each_other_in_any_order),
        cmocka_unit_test(deleted_elements_go_and_repeated_ones_merge),
        cmocka_unit_test(the_file_s_bounds_are_united_and_a_way_s_ignored),
        cmocka_unit_test(pasted_text_in_a_windows_encoding_becomes_utf8),
        cmocka_unit_test(gzip_streams_are_joined_and_checked),
        cmocka_unit_test(bzip2_streams_are_joined_and_checked),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(a_missing_file_and_a_folder_are_told_apart),
        cmocka_unit_test(files_that_would_fill_memory_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Real files against figures that other programs worked out. They lie beside the checkout, and may be absent. */
#include "base/polygon.h"
#include "osm/sea.h"
#include "osm/side.h"
#include "osm/survey.h"
#include "osm_fixture.h"

#include <limits.h>

#define SAMPLES "../shared/data/"

typedef struct {
    bool left;
    double km;
    int signals;
    int roundabouts;
    int buildings;
} Facts;

static void need_samples(void) {
    if (access(SAMPLES, R_OK) == 0)
        return;
    print_message("skipped: " SAMPLES " is absent\n");
    skip();
}

static OsmData read_sample(const char *folder, const char *name, const OsmProgress *progress) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, SAMPLES "%s/%s", folder, name);
    OsmData data;
    Error error;
    if (!osm_read(path, &data, progress, &error))
        fail_msg("%s", error.message);
    return data;
}

static Facts facts_of(const char *folder, const char *name) {
    OsmData data = read_sample(folder, name, NULL);
    Facts facts = {.left = osm_drives_on_left(&data), .km = osm_drivable_km(&data)};
    array_each(node, &data.nodes)
        facts.signals += osm_tag_is(node->tags, "highway", "traffic_signals");
    array_each(way, &data.ways) {
        facts.roundabouts += osm_tag_is(way->tags, "junction", "roundabout");
        facts.buildings += osm_tag(way->tags, "building") && !osm_tag_is(way->tags, "building", "no");
    }
    osm_free(&data);
    return facts;
}

/* As a row of facts.tsv. */
static void describe(const char *folder, const char *name, char *row, size_t size) {
    Facts facts = facts_of(folder, name);
    snprintf(row, size, "%s\t%.3f\t%d\t%d\t%d\n", facts.left ? "left" : "right", facts.km, facts.signals,
             facts.roundabouts, facts.buildings);
}

static void check_table(const char *folder, const char *path) {
    FILE *table = fopen(path, "r");
    assert_non_null(table);
    char line[LINE_MAX];
    int rows = 0;
    for (; fgets(line, sizeof line, table); rows++) {
        if (rows == 0)
            continue;
        char *expected = line;
        char actual[LINE_MAX];
        describe(folder, strsep(&expected, "\t"), actual, sizeof actual);
        if (strcmp(actual, expected) != 0)
            fail_msg("%s gives %s instead of %s", line, actual, expected);
    }
    assert_true(rows > 1);
    fclose(table);
}

TEST(towns_and_junctions_give_their_facts) {
    need_samples();
    check_table("towns", SAMPLES "towns/facts.tsv");
    check_table("junctions", SAMPLES "junctions/facts.tsv");
}

TEST(one_place_reads_the_same_in_every_dialect) {
    static const char *const NAMES[] = {"overpass_geom.osm", "ways_first.osm", "packed.osm.gz", "packed.osm.bz2"};
    need_samples();
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        char row[LINE_MAX];
        describe("dialects", NAMES[i], row, sizeof row);
        assert_string_equal(row, "left\t1.985\t4\t0\t36\n");
    }
}

TEST(edits_made_in_josm_take_effect) {
    need_samples();
    assert_near(facts_of("dialects", "josm_edited.osm").km, 1.994, 0.0005);
    Facts facts = facts_of("dialects", "josm_deleted.osm");
    assert_true(facts.left);
    assert_near(facts.km, 0.514, 0.0005);
    assert_int_equal(facts.buildings, 0);
    OsmData tiny = read_sample("dialects", "josm_tiny.osm", NULL);
    assert_int_equal(tiny.nodes.count, 5);
    assert_int_equal(tiny.ways.count, 1);
    assert_near(osm_drivable_km(&tiny), 0, 0);
    osm_free(&tiny);
}

TEST(incomplete_files_give_what_they_have) {
    need_samples();
    Facts clipped = facts_of("dialects", "clipped.osm");
    assert_near(clipped.km, 0.633, 0.0005);
    assert_int_equal(clipped.signals, 3);
    OsmData partial = read_sample("dialects", "overpass_partial.osm", NULL);
    assert_near(osm_drivable_km(&partial), 1.896, 0.0005);
    assert_mentions(partial.remarks.items[0], "timed out");
    osm_free(&partial);
}

TEST(files_without_geometry_say_why) {
    need_samples();
    OsmData data;
    Error error;
    assert_false(osm_read(SAMPLES "dialects/overpass_center.osm", &data, NULL, &error));
    assert_mentions(error.message, "no geometry: 84 ways");
    assert_false(osm_read(SAMPLES "dialects/overpass_timeout.osm", &data, NULL, &error));
    assert_mentions(error.message, "Query timed out");
}

static void note_share(void *context, double share) {
    double *last = context;
    assert_true(share >= *last);
    *last = share;
}

TEST(progress_rises_to_one) {
    need_samples();
    double share = 0;
    OsmData data = read_sample("towns", "delft.osm.pbf", &(OsmProgress){note_share, &share});
    assert_near(share, 1, 0);
    osm_free(&data);
}

static bool is_covered(const OsmAreas *areas, Vec2 point) {
    bool covered = false;
    array_each(area, areas)
        covered |= ring_contains(area->outer.items, area->outer.count, point);
    return covered;
}

TEST(monaco_s_harbour_is_wet_and_its_signals_are_dry) {
    need_samples();
    OsmData data = read_sample("towns", "monaco.osm.pbf", NULL);
    OsmProjection projection = osm_projection(osm_centre(&data));
    OsmAreas sea = {0};
    osm_add_sea(&sea, &data, &projection, osm_extent(&data, &projection));
    assert_true(is_covered(&sea, osm_project(&projection, (OsmPosition){43.7353, 7.4265})));
    array_each(node, &data.nodes)
        if (osm_tag_is(node->tags, "highway", "traffic_signals"))
            assert_false(is_covered(&sea, osm_project(&projection, node->position)));
    osm_areas_free(&sea);
    osm_free(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towns_and_junctions_give_their_facts),
        cmocka_unit_test(one_place_reads_the_same_in_every_dialect),
        cmocka_unit_test(edits_made_in_josm_take_effect),
        cmocka_unit_test(incomplete_files_give_what_they_have),
        cmocka_unit_test(files_without_geometry_say_why),
        cmocka_unit_test(progress_rises_to_one),
        cmocka_unit_test(monaco_s_harbour_is_wet_and_its_signals_are_dry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/polygon.h"
#include "osm/sea.h"
#include "osm_fixture.h"

/* Fixtures lie on a grid at the equator, in cells of a thousandth of a degree. */
static const double CELL_METRES = 111.19508;

#define AT(x, y) "<nd lon='" #x "e-3' lat='" #y "e-3'/>"
#define ABSENT "<nd ref='404'/>"
#define SQUARE(low, high) AT(low, low) AT(high, low) AT(high, high) AT(low, high) AT(low, low)
#define LAKE(nodes) "<way id='1'><tag k='natural' v='water'/>" nodes "</way>"
#define COAST(id, nodes) "<way id='" #id "'><tag k='natural' v='coastline'/>" nodes "</way>"
#define MEMBER(id, role, nodes) "<member type='way' ref='" #id "' role='" role "'>" nodes "</member>"
#define MULTIPOLYGON(members) "<relation id='1'><tag k='type' v='multipolygon'/>" members "</relation>"
#define MAP(elements) "<osm>" elements "</osm>"

typedef struct {
    int areas;
    int holes;
    int clipped;
    double cells;
} Tally;

static double cells_in(const Vec2Array *ring) {
    return ring_area(ring->items, ring->count) / square(CELL_METRES);
}

static void assert_tally(OsmAreas *areas, Tally expected) {
    Tally tally = {.areas = areas->count};
    array_each(area, areas) {
        tally.holes += area->holes.count;
        tally.clipped += area->clipped;
        tally.cells += cells_in(&area->outer);
        array_each(hole, &area->holes)
            tally.cells += cells_in(hole);
    }
    assert_int_equal(tally.areas, expected.areas);
    assert_int_equal(tally.holes, expected.holes);
    assert_int_equal(tally.clipped, expected.clipped);
    assert_near(tally.cells, expected.cells, 1e-3);
    osm_areas_free(areas);
}

static void assert_areas(const char *text, Tally expected) {
    OsmData data = must_read_text(text);
    OsmProjection projection = osm_projection((OsmPosition){0, 0});
    OsmAreas areas = {0};
    osm_add_areas(&areas, &data, &projection);
    assert_tally(&areas, expected);
    osm_free(&data);
}

/* Within the box from cell 0 to cell 10. */
static void assert_sea(const char *text, Tally expected) {
    OsmData data = must_read_text(text);
    OsmProjection projection = osm_projection((OsmPosition){0, 0});
    OsmAreas areas = {0};
    osm_add_sea(&areas, &data, &projection, (Box){{0, 0}, {10 * CELL_METRES, 10 * CELL_METRES}});
    assert_tally(&areas, expected);
    osm_free(&data);
}

TEST(a_closed_way_runs_anticlockwise_however_it_is_drawn) {
    assert_areas(MAP(LAKE(SQUARE(0, 2))), (Tally){.areas = 1, .cells = 4});
    assert_areas(MAP(LAKE(AT(0, 0) AT(0, 2) AT(2, 0) AT(0, 0))), (Tally){.areas = 1, .cells = 2});
    assert_areas(MAP(LAKE(AT(0, 0) AT(0, 2) AT(2, 0))), (Tally){0});
}

TEST(members_join_in_any_order_and_direction) {
    const char *text = MAP(MULTIPOLYGON(MEMBER(1, "outer", AT(0, 0) AT(4, 0)) MEMBER(2, "", AT(0, 4) AT(4, 4)) MEMBER(
        3, "outer", AT(0, 0) AT(0, 4)) MEMBER(4, "outer", AT(4, 0) AT(4, 4))));
    assert_areas(text, (Tally){.areas = 1, .cells = 16});
}

TEST(an_island_in_a_hole_has_a_hole_of_its_own) {
    const char *text = MAP(MULTIPOLYGON(MEMBER(1, "inner", SQUARE(3, 4)) MEMBER(2, "outer", SQUARE(0, 7))
                                            MEMBER(3, "outer", SQUARE(2, 5)) MEMBER(4, "inner", SQUARE(1, 6))));
    assert_areas(text, (Tally){.areas = 2, .holes = 2, .cells = 49 - 25 + 9 - 1});
}

TEST(a_clipped_outline_closes_straight_across) {
    assert_areas(MAP(LAKE(ABSENT AT(0, 0) AT(2, 0) AT(2, 2) ABSENT)), (Tally){.areas = 1, .clipped = 1, .cells = 2});
    const char *banks = MAP(MULTIPOLYGON(MEMBER(1, "outer", AT(0, 0) AT(9, 0)) MEMBER(2, "outer", "")
                                             MEMBER(3, "outer", AT(0, 1) AT(9, 1))));
    assert_areas(banks, (Tally){.areas = 1, .clipped = 1, .cells = 9});
}

TEST(a_clipped_outline_that_would_cross_itself_is_dropped) {
    assert_areas(MAP(LAKE(ABSENT AT(0, 0) AT(1, 3) AT(2, -1) AT(3, 0) ABSENT)), (Tally){0});
}

TEST(the_sea_lies_to_the_right_of_the_coast) {
    assert_sea(MAP(COAST(1, AT(-5, 3) AT(15, 3))), (Tally){.areas = 1, .cells = 30});
    assert_sea(MAP(COAST(1, AT(5, 3) AT(-5, 3)) COAST(2, AT(15, 3) AT(5, 3))), (Tally){.areas = 1, .cells = 70});
    assert_sea(MAP(LAKE(SQUARE(1, 2))), (Tally){0});
}

TEST(a_strait_is_one_sea_and_an_isthmus_makes_two) {
    assert_sea(MAP(COAST(1, AT(-1, 6) AT(11, 6)) COAST(2, AT(11, 4) AT(-1, 4))), (Tally){.areas = 1, .cells = 20});
    assert_sea(MAP(COAST(1, AT(-1, 4) AT(11, 4)) COAST(2, AT(11, 6) AT(-1, 6))), (Tally){.areas = 2, .cells = 80});
}

TEST(an_island_is_a_hole_unless_the_box_cuts_it) {
    assert_sea(MAP(COAST(1, SQUARE(2, 4))), (Tally){.areas = 1, .holes = 1, .cells = 96});
    assert_sea(MAP(COAST(1, SQUARE(7, 12))), (Tally){.areas = 1, .cells = 91});
}

TEST(a_broken_coast_is_mended_and_carried_to_the_edge) {
    assert_sea(MAP(COAST(1, AT(1, 4) AT(4, 4) ABSENT AT(6, 4) AT(9, 4))), (Tally){.areas = 1, .cells = 40});
}

TEST(a_hole_with_no_outline_is_dropped) {
    const Vec2 corners[] = {{0, 0}, {9, 0}, {0, 9}, {0, 0}};
    Lines inners = {0};
    array_push(&inners, (Vec2Array){0});
    for (int i = 0; i < COUNT_OF(corners); i++)
        line_add_point(&array_last(&inners), corners[i]);
    OsmAreas areas = {0};
    osm_add_polygons(&areas, &(OsmArea){0}, &(Lines){0}, &inners);
    assert_int_equal(areas.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_way_runs_anticlockwise_however_it_is_drawn),
        cmocka_unit_test(members_join_in_any_order_and_direction),
        cmocka_unit_test(an_island_in_a_hole_has_a_hole_of_its_own),
        cmocka_unit_test(a_clipped_outline_closes_straight_across),
        cmocka_unit_test(a_clipped_outline_that_would_cross_itself_is_dropped),
        cmocka_unit_test(the_sea_lies_to_the_right_of_the_coast),
        cmocka_unit_test(a_strait_is_one_sea_and_an_isthmus_makes_two),
        cmocka_unit_test(an_island_is_a_hole_unless_the_box_cuts_it),
        cmocka_unit_test(a_broken_coast_is_mended_and_carried_to_the_edge),
        cmocka_unit_test(a_hole_with_no_outline_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

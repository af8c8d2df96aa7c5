#include "unit.h"

#include "base/grid.h"
#include "base/random.h"

enum { ITEMS = 300, SEARCHES = 500 };

/* Most are smaller than a cell, and a few span many. */
static Box random_box(Random *random) {
    Vec2 low = {random_between(random, -400, 400), random_between(random, -400, 400)};
    double size = 600 * pow(random_share(random), 6);
    return (Box){low, {low.x + size * random_share(random), low.y + size * random_share(random)}};
}

static void assert_finds(const Grid *grid, const Box *boxes, Box sought) {
    IntArray found = {0};
    grid_collect(grid, sought, &found);
    grid_distinct(&found);
    IntArray expected = {0};
    for (int item = 0; item < ITEMS; item++)
        if (box_overlaps(boxes[item], sought))
            array_push(&expected, item);
    assert_int_equal(found.count, expected.count);
    if (expected.count > 0)
        assert_memory_equal(found.items, expected.items, (size_t)expected.count * sizeof(int));
    array_free(&found);
    array_free(&expected);
}

TEST(a_search_finds_what_a_look_at_every_box_finds_as_they_move) {
    Random random = random_stream(1, "boxes");
    Grid grid = {.cell_size = 32};
    Box boxes[ITEMS];
    for (int item = 0; item < ITEMS; item++) {
        boxes[item] = random_box(&random);
        grid_insert(&grid, item, boxes[item]);
    }
    for (int i = 0; i < SEARCHES; i++) {
        assert_finds(&grid, boxes, random_box(&random));
        int moved = random_below(&random, ITEMS);
        grid_remove(&grid, moved, boxes[moved]);
        boxes[moved] = random_box(&random);
        grid_insert(&grid, moved, boxes[moved]);
    }
    assert_finds(&grid, boxes, box_around((Vec2){0, 0}, 1000));
    assert_finds(&grid, boxes, box_empty());
    grid_free(&grid);
}

TEST(boxes_that_only_touch_on_the_edge_of_a_cell_are_found) {
    Grid grid = {.cell_size = 10};
    IntArray found = {0};
    grid_insert(&grid, 7, (Box){{-20, -20}, {-10, -10}});
    grid_collect(&grid, (Box){{-10, -10}, {0, 0}}, &found);
    assert_int_equal(found.count, 1);
    array_free(&found);
    grid_free(&grid);
}

TEST(vast_boxes_are_filed_and_sought_in_few_cells) {
    Grid grid = {.cell_size = 10};
    IntArray found = {0};
    Box everything = box_around((Vec2){0, 0}, INFINITY);
    grid_insert(&grid, 1, box_around((Vec2){5, 5}, 1));
    grid_insert(&grid, 2, box_around((Vec2){0, 0}, 1e6));
    grid_insert(&grid, 3, everything);
    grid_find(&grid, everything, &found);
    assert_int_equal(found.count, 3);
    grid_remove(&grid, 3, everything);
    grid_find(&grid, box_around((Vec2){9e5, -9e5}, 1), &found);
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0], 2);
    array_free(&found);
    grid_free(&grid);
}

TEST(boxes_that_only_touch_far_from_the_origin_are_found) {
    Grid grid = {.cell_size = 10};
    IntArray found = {0};
    grid_insert(&grid, 7, (Box){{900001.05, -900002.05}, {900002.01, -900001.05}});
    grid_collect(&grid, (Box){{900000, -900001.05}, {900001.05, -900000.5}}, &found);
    grid_collect(&grid, (Box){{900002.01, -900003}, {900003, -900002.05}}, &found);
    assert_int_equal(found.count, 2);
    array_free(&found);
    grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_what_a_look_at_every_box_finds_as_they_move),
        cmocka_unit_test(boxes_that_only_touch_on_the_edge_of_a_cell_are_found),
        cmocka_unit_test(vast_boxes_are_filed_and_sought_in_few_cells),
        cmocka_unit_test(boxes_that_only_touch_far_from_the_origin_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

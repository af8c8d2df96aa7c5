#include "unit.h"

#include "base/random.h"
#include "raster/vectorize.h"

#include <limits.h>
#include <unistd.h>

enum { SIDE = 24, TRIALS = 1500, VALUES = 256 };

/* A grid, and what has been drawn of it again from its polygons. */
typedef struct {
    int width, height;
    double cells[SIDE][SIDE];
    int flooded[SIDE][SIDE], drawn[SIDE][SIDE];
    int shapes, parts;
} Trial;

static void flood(Trial *trial, int column, int row, double value, bool diagonal) {
    if (column < 0 || row < 0 || column >= trial->width || row >= trial->height || trial->flooded[row][column] ||
        trial->cells[row][column] != value)
        return;
    trial->flooded[row][column] = true;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (diagonal || !down || !across)
                flood(trial, column + across, row + down, value, diagonal);
}

static int count_by_flooding(Trial *trial, bool diagonal) {
    int count = 0;
    memset(trial->flooded, 0, sizeof trial->flooded);
    for (int row = 0; row < trial->height; row++)
        for (int column = 0; column < trial->width; column++)
            if (!trial->flooded[row][column] && trial->cells[row][column] != CELL_SKIPPED) {
                flood(trial, column, row, trial->cells[row][column], diagonal);
                count++;
            }
    return count;
}

/* Positive when it runs anticlockwise with row 0 at the top. */
static long ring_area(const Shape *shape, int ring) {
    int start = shape_ring_start(shape, ring);
    int end = shape->ring_ends.items[ring];
    long area = 0;
    for (int i = start; i < end; i++) {
        GridPoint from = shape->points.items[i];
        area += (long)from.column * (from.row - shape->points.items[i + 1 < end ? i + 1 : start].row);
    }
    return area;
}

/* Adds the ring's winding number to each cell, and checks that it turns at every point and never meets itself. */
static void wind_ring(const Shape *shape, int ring, int winding[SIDE][SIDE]) {
    bool visited[SIDE + 1][SIDE + 1] = {0};
    const GridPoint *points = shape->points.items + shape_ring_start(shape, ring);
    int count = shape->ring_ends.items[ring] - shape_ring_start(shape, ring);
    for (int i = 0; i < count; i++) {
        GridPoint at = points[i];
        GridPoint to = points[(i + 1) % count];
        assert_true((at.row == to.row) != (at.column == to.column));
        assert_true((at.row == to.row) != (to.row == points[(i + 2) % count].row));
        while (at.row != to.row || at.column != to.column) {
            assert_false(visited[at.row][at.column]);
            visited[at.row][at.column] = true;
            int down = (to.row > at.row) - (to.row < at.row);
            for (int column = at.column; down && column < SIDE; column++)
                winding[at.row - (down < 0)][column] += down;
            at = (GridPoint){at.column + (to.column > at.column) - (to.column < at.column), at.row + down};
        }
    }
}

static void draw_again(void *context, const Shape *shape) {
    Trial *trial = context;
    trial->shapes++;
    for (int part = 0; part < shape->part_ends.count; part++) {
        int winding[SIDE][SIDE] = {0};
        trial->parts++;
        for (int ring = shape_part_start(shape, part); ring < shape->part_ends.items[part]; ring++) {
            assert_int_equal(ring_area(shape, ring) > 0, ring == shape_part_start(shape, part));
            wind_ring(shape, ring, winding);
        }
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++) {
                trial->drawn[row][column] += abs(winding[row][column]);
                assert_true(!winding[row][column] || trial->cells[row][column] == shape->value);
            }
    }
}

static void check_trial(Trial *trial, bool diagonal) {
    Vectorizer *vectorizer = vectorizer_create(&(VectorizerDef){trial->width, diagonal, draw_again, trial});
    for (int row = 0; row < trial->height; row++)
        vectorizer_add_row(vectorizer, trial->cells[row]);
    vectorizer_finish(vectorizer);
    vectorizer_free(vectorizer);
    assert_int_equal(trial->shapes, count_by_flooding(trial, diagonal));
    assert_int_equal(trial->parts, count_by_flooding(trial, false));
    for (int row = 0; row < trial->height; row++)
        for (int column = 0; column < trial->width; column++)
            assert_int_equal(trial->drawn[row][column], trial->cells[row][column] != CELL_SKIPPED);
}

TEST(random_rasters_come_back_whole_when_drawn_again) {
    Random random = random_stream(1, "rasters");
    for (int number = 0; number < TRIALS; number++) {
        Trial trial = {.width = 1 + random_below(&random, SIDE), .height = 1 + random_below(&random, SIDE)};
        double background = random_share(&random);
        int values = 1 + random_below(&random, 4);
        for (int row = 0; row < trial.height; row++)
            for (int column = 0; column < trial.width; column++) {
                int value = random_share(&random) < background ? 0 : 1 + random_below(&random, values);
                trial.cells[row][column] = value == 2 ? CELL_SKIPPED : value;
            }
        check_trial(&trial, number % 2);
    }
}

typedef struct {
    long polygons[VALUES], holes[VALUES], area[VALUES];
} Totals;

static void add_up(void *context, const Shape *shape) {
    Totals *totals = context;
    int value = (int)shape->value;
    totals->polygons[value]++;
    totals->holes[value] += shape->ring_ends.count - 1;
    for (int ring = 0; ring < shape->ring_ends.count; ring++)
        totals->area[value] += ring_area(shape, ring);
}

TEST(only_the_open_shapes_are_held) {
    enum { WIDTH = 50, HEIGHT = 4000 };
    Totals totals = {0};
    Vectorizer *vectorizer = vectorizer_create(&(VectorizerDef){WIDTH, false, add_up, &totals});
    for (int row = 0; row < HEIGHT; row++) {
        double cells[WIDTH];
        for (int column = 0; column < WIDTH; column++)
            cells[column] = (row + column) % 2;
        vectorizer_add_row(vectorizer, cells);
        assert_int_equal(totals.polygons[0] + totals.polygons[1], row * WIDTH);
    }
    assert_in_range(vectorizer_corners_held(vectorizer), 1, 2 * 4 * WIDTH);
    vectorizer_free(vectorizer);
}

static Totals add_up_file(const char *path) {
    Raster raster;
    Error error;
    if (!raster_open(&raster, path, &(RasterDef){0}, &error))
        fail_msg("%s", error.message);
    Totals totals = {0};
    Vectorizer *vectorizer = vectorizer_create(&(VectorizerDef){raster.width, false, add_up, &totals});
    double *cells = NEW_MANY(double, raster.width);
    for (int row = 0; row < raster.height; row++) {
        assert_true(raster_read_row(&raster, cells, NULL));
        vectorizer_add_row(vectorizer, cells);
    }
    vectorizer_finish(vectorizer);
    vectorizer_free(vectorizer);
    free(cells);
    raster_close(&raster);
    return totals;
}

static Totals read_expected(const char *path) {
    Totals totals = {0};
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[LINE_MAX];
    while (fgets(line, sizeof line, file)) {
        char *rest;
        long value = strtol(line, &rest, 10);
        totals.polygons[value] += strtol(rest, &rest, 10);
        totals.holes[value] += strtol(rest, &rest, 10);
        totals.area[value] += strtol(rest, &rest, 10);
    }
    fclose(file);
    return totals;
}

TEST(the_shared_rasters_give_what_gdal_gives) {
    static const char *const FOLDER = "../shared/data/rasters";
    static const char *const FILES[] = {"zion_nlcd.png",    "zion_nlcd.tif",     "world_land.png",
                                        "letter_b.png",     "letter_b.asc",      "corner_holes.png",
                                        "corner_holes.asc", "corner_nodata.png", "corner_nodata.asc"};
    if (access(FOLDER, R_OK) != 0) {
        puts("skipped: ../shared/data is not here");
        return;
    }
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", FOLDER, FILES[i]);
        Totals found = add_up_file(path);
        snprintf(path, sizeof path, "%s/%.*s.expected.tsv", FOLDER, (int)strcspn(FILES[i], "."), FILES[i]);
        Totals expected = read_expected(path);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rasters_come_back_whole_when_drawn_again),
        cmocka_unit_test(only_the_open_shapes_are_held),
        cmocka_unit_test(the_shared_rasters_give_what_gdal_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

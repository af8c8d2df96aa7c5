#include "unit.h"

#include "base/random.h"
#include "raster/splat.h"
#include "raster/tiles.h"

enum { SIDE = 64, HALF = SIDE / 2, TRIALS = 300 };

typedef struct {
    uint32_t cells[SIDE][SIDE];
} Sheet;

/* With the origin in its middle. */
static Canvas blank(Sheet *sheet) {
    *sheet = (Sheet){0};
    return (Canvas){-HALF, -HALF, SIDE, SIDE, sheet->cells[0]};
}

static double total(const Sheet *sheet) {
    double sum = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            sum += sheet->cells[row][column];
    return sum / FULLY_COVERED;
}

static Vec2 random_point(Random *random, double reach) {
    double x = random_between(random, -reach, reach);
    return (Vec2){x, random_between(random, -reach, reach)};
}

TEST(bresenham_takes_the_nearest_cell_at_each_step_in_every_octant) {
    for (int x = -9; x <= 9; x++)
        for (int y = -9; y <= 9; y++) {
            Sheet there;
            Sheet back;
            Canvas canvases[] = {blank(&there), blank(&back)};
            line_bresenham(&canvases[0], (Vec2){0.5, 0.5}, (Vec2){x + 0.5, y + 0.5});
            line_bresenham(&canvases[1], (Vec2){x + 0.5, y + 0.5}, (Vec2){0.5, 0.5});
            assert_memory_equal(&there, &back, sizeof there);
            int steps = (int)greater(abs(x), abs(y));
            assert_near(total(&there), steps + 1, 0);
            for (int step = 0; step <= steps; step++) {
                Vec2 exact = vec2_scale((Vec2){x, y}, step / greater(steps, 1));
                const double tie = 1e-9;
                assert_true(there.cells[HALF + lround(exact.y + tie)][HALF + lround(exact.x + tie)] ||
                            there.cells[HALF + lround(exact.y - tie)][HALF + lround(exact.x - tie)]);
            }
        }
}

TEST(wu_shares_each_step_so_that_its_weight_is_on_the_line) {
    Random random = random_stream(1, "wu");
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec2 from = random_point(&random, HALF - 2);
        Vec2 to = random_point(&random, HALF - 2);
        Sheet sheet;
        Canvas canvas = blank(&sheet);
        line_wu(&canvas, from, to);
        assert_near(total(&sheet), greater(fabs(to.x - from.x), fabs(to.y - from.y)), 1e-3);
        if (fabs(to.y - from.y) > fabs(to.x - from.x))
            continue;
        for (int x = (int)ceil(lesser(from.x, to.x)); x + 1 < greater(from.x, to.x); x++) {
            double middle = 0;
            for (int row = 0; row < SIDE; row++)
                middle += (row - HALF + 0.5) * sheet.cells[row][HALF + x] / FULLY_COVERED;
            assert_near(middle, vec2_lerp(from, to, (x + 0.5 - from.x) / (to.x - from.x)).y, 1e-3);
        }
    }
}

TEST(a_wide_line_covers_the_area_of_its_shape) {
    Random random = random_stream(1, "wide");
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec2 from = random_point(&random, HALF - 10);
        Vec2 to = trial % 10 ? random_point(&random, HALF - 10) : from;
        double width = random_between(&random, 4, 16);
        Sheet sheet;
        Canvas canvas = blank(&sheet);
        line_wide(&canvas, from, to, width, 1);
        double area = vec2_distance(from, to) * width + M_PI * square(width / 2);
        assert_near(total(&sheet), area, 0.005 * area + 0.7);
    }
}

static void draw(int kind, const Canvas *canvas, Vec2 from, Vec2 to) {
    if (kind == 2)
        line_wide(canvas, from, to, 7, 3);
    else
        (kind ? line_wu : line_bresenham)(canvas, from, to);
}

TEST(a_line_is_the_same_when_drawn_tile_by_tile) {
    Random random = random_stream(1, "tiles");
    for (int trial = 0; trial < TRIALS; trial++) {
        Vec2 from = random_point(&random, 2 * SIDE);
        Vec2 to = random_point(&random, HALF);
        Sheet whole;
        Canvas canvas = blank(&whole);
        draw(trial % 3, &canvas, from, to);
        Tiles tiles = {0};
        TileKeys keys = {0};
        assert_true(tiles_near_line(from, to, trial % 3 == 2 ? 5 : 2, 100, &keys));
        array_each(key, &keys) {
            canvas = tile_canvas(tiles_find_or_add(&tiles, *key));
            draw(trial % 3, &canvas, from, to);
        }
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++) {
                const Tile *tile = tiles_find_or_add(&tiles, (TileKey){column / HALF - 1, row / HALF - 1});
                assert_int_equal(tile->cells[row % HALF * TILE_SIDE + column % HALF], whole.cells[row][column]);
            }
        array_free(&keys);
        tiles_free(&tiles);
    }
}

TEST(far_and_senseless_ends_are_safe) {
    for (int kind = 0; kind < 3; kind++) {
        Sheet sheet;
        Canvas canvas = blank(&sheet);
        draw(kind, &canvas, (Vec2){NAN, 0}, (Vec2){5, 5});
        draw(kind, &canvas, (Vec2){0, 0}, (Vec2){5, -INFINITY});
        draw(kind, &canvas, (Vec2){-1e300, 0}, (Vec2){1e300, 0});
        draw(kind, &canvas, (Vec2){9e8, 100}, (Vec2){-9e8, 100});
        assert_near(total(&sheet), 0, 0);
        draw(kind, &canvas, (Vec2){-9e8, -9e8}, (Vec2){9e8, 9e8});
        for (int i = 0; i < SIDE; i++)
            assert_int_equal(sheet.cells[i][i], FULLY_COVERED);
    }
}

TEST(weights_sum_to_one_however_they_are_painted) {
    Random random = random_stream(1, "splats");
    Splat splat = splat_of(0, SPLAT_WHOLE);
    for (int trial = 0; trial < 100 * TRIALS; trial++) {
        int layer = random_below(&random, SPLAT_LAYERS);
        int weight = random_below(&random, SPLAT_WHOLE + 1);
        Splat painted = splat_over(splat_of(layer, weight), splat);
        assert_int_equal(splat_total(painted), SPLAT_WHOLE);
        for (int each = 0; each < SPLAT_LAYERS; each++)
            assert_near(splat_weight(painted, each),
                        splat_weight(splat, each) * (1 - weight / 255.0) + (each == layer) * weight, 1);
        splat = painted;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bresenham_takes_the_nearest_cell_at_each_step_in_every_octant),
        cmocka_unit_test(wu_shares_each_step_so_that_its_weight_is_on_the_line),
        cmocka_unit_test(a_wide_line_covers_the_area_of_its_shape),
        cmocka_unit_test(a_line_is_the_same_when_drawn_tile_by_tile),
        cmocka_unit_test(far_and_senseless_ends_are_safe),
        cmocka_unit_test(weights_sum_to_one_however_they_are_painted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "unit.h"

#include "base/random.h"
#include "raster/raster.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { TRIALS = 300, SIDE = 6 };

typedef struct {
    int width, height;
    double cells[SIDE * SIDE];
    char *text;
    size_t size;
} Sample;

static Sample random_sample(Random *random) {
    static const char *const GAPS[] = {" ", "\t", "\n", "\r\n", "  \n\n"};
    Sample sample = {.width = 1 + random_below(random, SIDE), .height = 1 + random_below(random, SIDE)};
    FILE *file = open_memstream(&sample.text, &sample.size);
    fprintf(file, "NCOLS %d\nnrows %d\nxllcorner 3\nyllcenter -4\ncellsize 2\n", sample.width, sample.height);
    for (int i = 0; i < sample.width * sample.height; i++) {
        sample.cells[i] = (random_below(random, 2001) - 1000) / 8.0;
        fprintf(file, random_below(random, 2) ? "%g" : "%+.6E", sample.cells[i]);
        fputs(GAPS[random_below(random, COUNT_OF(GAPS))], file);
    }
    fclose(file);
    return sample;
}

/* The cells are appended. */
static bool read_sample(const Sample *sample, DoubleArray *cells, Error *error) {
    int descriptor = memfd_create("grid", 0);
    assert_int_equal(write(descriptor, sample->text, sample->size), sample->size);
    char path[sizeof "/proc/self/fd/2147483647"];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    Raster raster;
    bool sound = raster_open(&raster, path, &(RasterDef){0}, error);
    for (int row = 0; sound && row < raster.height; row++) {
        array_resize(cells, (row + 1) * raster.width);
        sound = raster_read_row(&raster, cells->items + cells->count - raster.width, error);
    }
    raster_close(&raster);
    close(descriptor);
    return sound;
}

TEST(random_grids_are_read_as_they_were_written) {
    Random random = random_stream(1, "grids");
    for (int trial = 0; trial < TRIALS; trial++) {
        Sample sample = random_sample(&random);
        DoubleArray cells = {0};
        assert_true(read_sample(&sample, &cells, NULL));
        assert_int_equal(cells.count, sample.width * sample.height);
        assert_memory_equal(cells.items, sample.cells, (size_t)cells.count * sizeof(double));
        array_free(&cells);
        free(sample.text);
    }
}

TEST(a_grid_with_a_changed_byte_keeps_its_size_or_is_refused_with_a_reason) {
    Random random = random_stream(1, "damage");
    for (int trial = 0; trial < TRIALS; trial++) {
        Sample sample = random_sample(&random);
        sample.text[random_below(&random, (int)sample.size)] = (char)random_bits(&random);
        DoubleArray cells = {0};
        Error error = {""};
        if (read_sample(&sample, &cells, &error))
            assert_int_equal(cells.count, sample.width * sample.height);
        else
            assert_string_not_equal(error.message, "");
        array_free(&cells);
        free(sample.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_grids_are_read_as_they_were_written),
        cmocka_unit_test(a_grid_with_a_changed_byte_keeps_its_size_or_is_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

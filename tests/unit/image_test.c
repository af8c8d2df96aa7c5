#include "unit.h"

#include "raster/image.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_LENGTH = 64 };

TEST(a_png_reads_back_and_survives_a_failed_overwrite) {
    char folder[] = "/tmp/byway-image-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[PATH_LENGTH];
    snprintf(path, sizeof path, "%s/picture.png", folder);
    Image image = image_create(3, 2);
    *image_pixel(&image, 2, 0) = (Colour){10, 20, 30, 40};
    assert_true(image_write_png(&image, path, NULL));
    assert_false(image_write_png(&(Image){0, 0, image.pixels}, path, NULL));

    png_image header = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&header, path));
    assert_int_equal(header.width, 3);
    assert_int_equal(header.height, 2);
    Colour pixels[6];
    assert_true(png_image_finish_read(&header, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, image.pixels, sizeof pixels);
    image_free(&image);

    /* The folder can only be removed if no draft is left in it. */
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

TEST(a_failure_names_the_file_and_the_cause) {
    Error error;
    assert_false(image_write_png(&(Image){1, 1, &(Colour){0}}, "no/such/folder.png", &error));
    assert_string_equal(error.message, "cannot write no/such/folder.png: No such file or directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_reads_back_and_survives_a_failed_overwrite),
        cmocka_unit_test(a_failure_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

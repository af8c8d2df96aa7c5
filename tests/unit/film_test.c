#include "unit.h"

#include "raster/film.h"

#include <gif_lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATH_LENGTH = 64, WIDTH = 96, HEIGHT = 64 };

static const Colour LAMP = {255, 0, 200, 255};

/* Thousands of pale colours, and one bright pixel. */
static Image scene_with_lamp(int lamp_x) {
    Image image = image_create(WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            *image_pixel(&image, x, y) = (Colour){(uint8_t)(120 + x), (uint8_t)(160 + y), (uint8_t)(140 + x / 2), 255};
    *image_pixel(&image, lamp_x, 10) = LAMP;
    return image;
}

/* As a viewer does. Returns the frame's hundredths of a second. */
static int show_frame(GifFileType *gif, int index, Image *shown) {
    const SavedImage *frame = &gif->SavedImages[index];
    const GifImageDesc *place = &frame->ImageDesc;
    GraphicsControlBlock control;
    assert_int_equal(DGifSavedExtensionToGCB(gif, index, &control), GIF_OK);
    for (int i = 0; i < place->Width * place->Height; i++) {
        GifColorType colour = place->ColorMap->Colors[frame->RasterBits[i]];
        if (frame->RasterBits[i] != control.TransparentColor)
            *image_pixel(shown, place->Left + i % place->Width, place->Top + i / place->Width) =
                (Colour){colour.Red, colour.Green, colour.Blue, 255};
    }
    return control.DelayTime;
}

static void assert_alike(const Image *shown, int lamp_x) {
    Image wanted = scene_with_lamp(lamp_x);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_near(shown->pixels[i].red, wanted.pixels[i].red, 8);
        assert_near(shown->pixels[i].green, wanted.pixels[i].green, 8);
        assert_near(shown->pixels[i].blue, wanted.pixels[i].blue, 8);
    }
    image_free(&wanted);
}

TEST(a_film_reads_back_frame_by_frame_and_holds_only_what_changed) {
    static const int LAMPS[] = {5, 9, 9};
    static const double TIMES[] = {0, 0.104, 0.208};
    static const int TICKS[] = {10, 11, 29};
    char folder[] = "/tmp/byway-film-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[PATH_LENGTH];
    snprintf(path, sizeof path, "%s/film.gif", folder);
    Film *film = film_begin(path, NULL);
    for (int i = 0; i < 3; i++)
        assert_true(film_add(film, scene_with_lamp(LAMPS[i]), TIMES[i], NULL));
    assert_true(film_finish(film, 0.5, NULL));

    film = film_begin(path, NULL);
    assert_true(film_add(film, scene_with_lamp(0), 0, NULL));
    assert_false(film_add(film, image_create(2, 2), 1, NULL));
    assert_false(film_finish(film, 2, NULL));

    GifFileType *gif = DGifOpenFileName(path, NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 3);
    assert_int_equal(gif->SavedImages[1].ImageDesc.Width * gif->SavedImages[1].ImageDesc.Height, 5);
    Image shown = image_create(WIDTH, HEIGHT);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(show_frame(gif, i, &shown), TICKS[i]);
        assert_alike(&shown, LAMPS[i]);
    }
    image_free(&shown);
    DGifCloseFile(gif, NULL);

    /* The folder can only be removed if no draft is left in it. */
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

TEST(a_failure_names_the_file_and_the_cause) {
    Error error;
    assert_null(film_begin("no/such/folder.gif", &error));
    assert_string_equal(error.message, "cannot write no/such/folder.gif: No such file or directory");
    Film *film = film_begin("/dev/full", NULL);
    film_add(film, scene_with_lamp(0), 0, NULL);
    assert_false(film_finish(film, 1, &error));
    assert_string_equal(error.message, "cannot write /dev/full: No space left on device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_reads_back_frame_by_frame_and_holds_only_what_changed),
        cmocka_unit_test(a_failure_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "raster/image.h"

#include "base/memory.h"
#include "base/replace.h"

#include <assert.h>
#include <png.h>

Image image_create(int width, int height) {
    return (Image){width, height, memory_zeroed((size_t)width * (size_t)height, sizeof(Colour))};
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

Colour *image_pixel(const Image *image, int x, int y) {
    assert(x >= 0 && x < image->width && y >= 0 && y < image->height);
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

static uint8_t mean_of_four(int first, int second, int third, int fourth) {
    return (uint8_t)((first + second + third + fourth + 2) / 4);
}

void image_halve(Image *image) {
    Image half = image_create(image->width / 2, image->height / 2);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            const Colour *upper = image_pixel(image, 2 * x, 2 * y);
            const Colour *lower = upper + image->width;
            *image_pixel(&half, x, y) =
                (Colour){mean_of_four(upper[0].red, upper[1].red, lower[0].red, lower[1].red),
                         mean_of_four(upper[0].green, upper[1].green, lower[0].green, lower[1].green),
                         mean_of_four(upper[0].blue, upper[1].blue, lower[0].blue, lower[1].blue),
                         mean_of_four(upper[0].alpha, upper[1].alpha, lower[0].alpha, lower[1].alpha)};
        }
    }
    image_free(image);
    *image = half;
}

bool image_write_png(const Image *image, const char *path, Error *error) {
    Draft *draft = draft_open(path, error);
    if (!draft)
        return false;
    png_image header = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)image->width,
        .height = (png_uint_32)image->height,
        .format = PNG_FORMAT_RGBA,
    };
    if (png_image_write_to_stdio(&header, draft_file(draft), false, image->pixels, 0, NULL))
        return draft_keep(draft, KEEP_QUICKLY, error);
    if (draft_is_sound(draft, error))
        error_set(error, "cannot write %s: %s", path, header.message);
    draft_discard(draft);
    return false;
}

#include "raster/image.h"

#include "base/memory.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool encode_png(const Image *image, const char *path, Error *error) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return error_set(error, "%s", strerror(errno));
    png_image header = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)image->width,
        .height = (png_uint_32)image->height,
        .format = PNG_FORMAT_RGBA,
    };
    bool written = png_image_write_to_stdio(&header, file, false, image->pixels, 0, NULL);
    if (!written) {
        int cause = errno;
        error_set(error, "%s", ferror(file) ? strerror(cause) : header.message);
    }
    if (fclose(file) != 0 && written)
        return error_set(error, "%s", strerror(errno));
    return written;
}

static bool replace_with_png(const Image *image, const char *path, Error *error) {
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.%d.part", path, (int)getpid()) >= (int)sizeof draft)
        return error_set(error, "%s", strerror(ENAMETOOLONG));
    bool written = encode_png(image, draft, error);
    if (written && rename(draft, path) != 0)
        written = error_set(error, "%s", strerror(errno));
    if (!written)
        unlink(draft);
    return written;
}

bool image_write_png(const Image *image, const char *path, Error *error) {
    /* Renaming over a device or a pipe would replace it rather than write to it. */
    struct stat status;
    bool is_special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    bool written = is_special ? encode_png(image, path, error) : replace_with_png(image, path, error);
    return written || error_prefix(error, "cannot write %s", path);
}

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

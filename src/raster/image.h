/* A picture in memory, and writing it to a file. */
#pragma once

#include "base/colour.h"
#include "base/error.h"

typedef struct {
    int width, height;
    Colour *pixels; /* Row by row from the top left. */
} Image;

/* Transparent black. */
Image image_create(int width, int height);
void image_free(Image *image);
Colour *image_pixel(const Image *image, int x, int y);
/* Makes one pixel of every four. */
void image_halve(Image *image);

/* On failure, whatever was at `path` is left as it was. */
bool image_write_png(const Image *image, const char *path, Error *error);

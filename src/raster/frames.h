/* A film as numbered PNG files in a folder: frame-0001.png and so on. */
#pragma once

#include "raster/image.h"

#include <limits.h>

/* Zeroed, it has not begun. */
typedef struct {
    char folder[PATH_MAX];
    int count;
} Frames;

/* Makes the folder. One that already has frames is refused, for the two films would be mixed. */
bool frames_begin(Frames *frames, const char *folder, Error *error);
bool frames_add(Frames *frames, const Image *image, Error *error);

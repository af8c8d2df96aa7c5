/* An animated GIF that loops, written frame by frame. Each frame holds only the pixels that have changed, in colours
 * chosen for them alone, so a still town with moving traffic is small and does not flicker. */
#pragma once

#include "raster/image.h"

typedef struct Film Film;

/* NULL on failure. Nothing is at `path` until it is finished. */
Film *film_begin(const char *path, Error *error);
/* Takes the image, which is shown from `seconds` into the film. All must be of one size. */
bool film_add(Film *film, Image image, double seconds, Error *error);
/* Frees it. It ends at `seconds`. If this or an earlier call fails, whatever was at the path is left as it was. */
bool film_finish(Film *film, double seconds, Error *error);
/* Frees it, and leaves whatever was at the path. */
void film_abandon(Film *film);

/* What the readers of raster files share. */
#pragma once

#include "raster/raster.h"

#include <stdio.h>

/* The most that a reader may hold where a file cannot be read a row at a time. */
#define MOST_BUFFERED_BYTES ((size_t)1 << 30)

/* Each takes the file, and leaves the raster fit to be closed even if it fails. */
bool raster_open_png(Raster *raster, FILE *file, const RasterDef *def, Error *error);
bool raster_open_tiff(Raster *raster, FILE *file, const RasterDef *def, Error *error);
bool raster_open_ascii(Raster *raster, FILE *file, const RasterDef *def, Error *error);
/* Fills in what the file itself did not say. */
bool raster_read_sidecars(Raster *raster, const char *path, const RasterDef *def, Error *error);

/* Refuses a size that is empty or too large. */
bool raster_set_size(Raster *raster, double width, double height, Error *error);
bool raster_check_band(const RasterDef *def, int bands, Error *error);
/* The whole text, with a point or a comma for its decimals. */
bool raster_parse_number(const char *text, double *number);

static inline double raster_pack_rgb(double red, double green, double blue) {
    return (red * 256 + green) * 256 + blue;
}

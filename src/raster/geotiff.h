/* The tags that place a TIFF on the globe. */
#pragma once

#include "raster/raster.h"

#include <tiffio.h>

/* Fills in the raster's place and no-data value, and its coordinate system unless it has one. */
bool geotiff_read(Raster *raster, TIFF *tiff, Error *error);

/* A grid of numbers that is read once, row by row from the top: from a PNG, a GeoTIFF or an ESRI ASCII grid, or from
 * whatever else fills in the struct. */
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "raster/affine.h"

typedef struct Raster Raster;

struct Raster {
    int width, height;
    bool is_placed; /* otherwise its cells are squares of 1, east and south of the origin */
    Affine affine;
    char *crs;     /* its coordinate system, as PROJ reads them; NULL when unknown */
    double nodata; /* NaN for none. A cell that is NaN or infinite has no data either */
    bool is_single_precision;
    bool is_rgb; /* values are 0xRRGGBB */
    ARRAY(Colour) palette;

    int rows_read;
    void *source;
    bool (*read_row)(Raster *raster, double *cells, Error *error);
    void (*close)(Raster *raster); /* may be NULL */
};

/* What is given here overrides what the file says. */
typedef struct {
    int band; /* from 1; 0 for the colour, or else the only band */
    const char *crs;
    bool has_nodata;
    double nodata;
    bool shuns_links; /* among the files beside it, for they might lead out of a sandbox */
} RasterDef;

/* Also reads the world file, .prj and .aux.xml beside it. Errors here name the file; those of reading a row do not. */
bool raster_open(Raster *raster, const char *path, const RasterDef *def, Error *error);
bool raster_read_row(Raster *raster, double *cells, Error *error);
void raster_close(Raster *raster);
/* As 0xRRGGBB; negative where the raster gives the value none. */
int raster_colour(const Raster *raster, double value);

static inline bool raster_has_data(const Raster *raster, double cell) {
    return isfinite(cell) && cell != raster->nodata;
}

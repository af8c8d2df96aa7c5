/* A raster to polygons: which cells count, the bands that their values fall in, and GeoJSON. */
#pragma once

#include "raster/globe.h"
#include "raster/raster.h"
#include "raster/vectorizer.h"

#include <stdio.h>

/* The value of a shape with no data, where that is kept and has no number. */
#define CELL_NULL INFINITY

typedef struct {
    bool diagonal;
    bool keep_nodata;
    /* Rising. With any, a cell's value is how many of them it is at or above. */
    const double *breaks;
    int break_count;
    const char *const *names; /* of the values from 0 up, for the property "name" */
    int name_count;
    const char *const *labels; /* names and texts in turn, and then NULL: properties that every feature has */
    const Globe *globe;        /* NULL to keep the raster's own coordinates */
} VectorizeDef;

typedef struct {
    long features, holes, points;
    long cells_without_data, cells_off_the_globe;
} VectorizeCounts;

/* Turns a row as it was read into what a vectoriser takes. Returns how many cells have no data. */
int vectorize_classify(const Raster *raster, const VectorizeDef *def, double *cells);
/* Stops early if the file cannot be written, which it leaves to the caller to report. */
bool vectorize_to_geojson(Raster *raster, const VectorizeDef *def, FILE *file, VectorizeCounts *counts, Error *error);

/* A raster of classes, laid upright on a world's plane at about its own resolution, with a splat for each class. */
#pragma once

#include "raster/globe.h"
#include "raster/raster.h"
#include "raster/splat.h"

enum { MOST_LAND_CLASSES = 256, MOST_LAND_CELLS = 2048 * 2048 };

/* Zeroed, it covers nothing. */
typedef struct {
    Vec2 low; /* its south-west corner */
    double cell_size;
    int columns, rows;
    ARRAY(uint8_t) classes;          /* row by row from the south */
    Splat legend[MOST_LAND_CLASSES]; /* class 0 is for whatever has no other */
} LandCover;

/* The values from `from` to `to` inclusive. */
typedef struct {
    double from, to;
    Splat splat;
} LandClass;

typedef struct {
    const LandClass *classes; /* fewer than MOST_LAND_CLASSES; the first that fits counts */
    int class_count;
    Box area; /* of the world, beyond which nothing is wanted */
    /* Both or neither. With neither, the raster's coordinates are the world's. */
    const Globe *raster_globe, *world_globe;
} LandCoverDef;

/* It fails if the raster lies wholly outside the area, or cannot be read. */
bool land_cover_read(LandCover *land, Raster *raster, const LandCoverDef *def, Error *error);
void land_cover_free(LandCover *land);
Box land_cover_bounds(const LandCover *land);
/* Classes fade into each other over about `blur` metres, and one cell at the most. It is 0 outside. */
Splat land_cover_at(const LandCover *land, Vec2 point, double blur);

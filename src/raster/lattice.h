/* Places the corners of a raster's cells on the globe. Only every so many are projected, and the rest interpolated to
 * within a thousandth of a cell. That is many times faster, and keeps rows and columns straight between the lattice's
 * lines, so outlines that have a point wherever they cross one fit together with no slivers. */
#pragma once

#include "raster/globe.h"
#include "raster/raster.h"
#include "raster/vectorizer.h"

typedef struct {
    const Raster *raster;
    const Globe *globe; /* NULL to keep the raster's own coordinates */
    int step;           /* cells between its lines; a power of two */
    Vec2 middle;
    double cell_size; /* of the shorter side of a cell in the middle */
    bool is_mirrored; /* what runs anticlockwise in the picture runs clockwise where it lies */
    bool overflows;   /* some of it is past the antimeridian, or off the globe */
    struct LatticeNode *known;
} Lattice;

/* It fails for a raster that is not on the globe, or that surrounds a pole. */
bool lattice_make(Lattice *lattice, const Raster *raster, const Globe *globe, Error *error);
void lattice_free(Lattice *lattice);
/* Longitude runs on past 180 degrees without a jump. Not finite off the globe. */
Vec2 lattice_place(Lattice *lattice, GridPoint point);

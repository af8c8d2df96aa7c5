/* Turns the rows of a grid into polygons of equal value, in one scan from the top. It holds two rows and the outlines
 * of the shapes that reach them, and hands over each shape as soon as a row no longer touches it. */
#pragma once

#include "base/array.h"

#include <math.h>
#include <stdbool.h>

/* A cell of this value belongs to no shape. No cell may be NaN. */
#define CELL_SKIPPED (-INFINITY)

/* The top left corner of that cell. */
typedef struct {
    int column, row;
} GridPoint;

/* A part is a polygon whose cells are joined by their sides: an outline and then its holes. Seen with row 0 at the
 * top, outlines run anticlockwise and holes clockwise. A ring has only corners, does not repeat its first, and never
 * touches itself. */
typedef struct {
    double value;
    ARRAY(GridPoint) points;
    IntArray ring_ends; /* among the points */
    IntArray part_ends; /* among the rings */
} Shape;

typedef struct {
    int width;
    bool diagonal; /* parts of one value that meet at a corner are one shape */
    void (*take)(void *context, const Shape *shape);
    void *context;
} VectorizerDef;

typedef struct Vectorizer Vectorizer;

Vectorizer *vectorizer_create(const VectorizerDef *def);
void vectorizer_free(Vectorizer *vectorizer);
void vectorizer_add_row(Vectorizer *vectorizer, const double *cells);
/* Hands over the shapes that reach the last row. */
void vectorizer_finish(Vectorizer *vectorizer);
/* The most that it has held at once, which is what its memory grows with. */
int vectorizer_corners_held(const Vectorizer *vectorizer);

static inline int shape_ring_start(const Shape *shape, int ring) {
    return ring > 0 ? shape->ring_ends.items[ring - 1] : 0;
}

static inline int shape_part_start(const Shape *shape, int part) {
    return part > 0 ? shape->part_ends.items[part - 1] : 0;
}

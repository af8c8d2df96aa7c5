/* Lines on a grid. Places are in cells, and the middle of a cell is half a cell past its column and row. A canvas is a
 * window on an endless grid: it gets just its own part of a line, at a cost that goes by that part. */
#pragma once

#include "base/vec2.h"

#include <stdint.h>

enum { FULLY_COVERED = 65535 };

typedef struct {
    int column, row; /* of its first cell */
    int width, height;
    uint32_t *coverage; /* row by row, up to FULLY_COVERED */
} Canvas;

/* Each draws nothing if an end is not finite, or is over a billion cells out. */

/* Bresenham's: one whole cell for each step along the longer axis, the same whichever way it is drawn. */
void line_bresenham(const Canvas *canvas, Vec2 from, Vec2 to);
/* Xiaolin Wu's: each such step is shared between the two nearest cells. It adds to what is there, so that lines which
 * meet end to end leave no seam. */
void line_wu(const Canvas *canvas, Vec2 from, Vec2 to);
/* With round ends, and an edge that fades over `feather` cells, which is 1 or more. It keeps the greater of what it
 * gives and what is there, so that lines which overlap leave no seam. */
void line_wide(const Canvas *canvas, Vec2 from, Vec2 to, double width, double feather);

/* Holds all of the points between those heights that are within `reach` of the line. Empty if there are none. */
Box line_reach_between(Vec2 from, Vec2 to, double reach, double low, double high);

/* A flat spatial grid: finds the items whose boxes overlap a box. It has no edges, empty cells cost nothing, and a
 * vast box costs no more than a small one. */
#pragma once

#include "base/table.h"
#include "base/vec2.h"

/* Its box is rounded outwards, by a tenth of a millimetre at a kilometre from the origin. */
typedef struct {
    int item;
    float low_x, low_y, high_x, high_y;
} GridEntry;

typedef ARRAY(GridEntry) GridCell;

/* Start from `(Grid){.cell_size = metres}`. */
typedef struct Grid {
    double cell_size;
    Table cell_index;
    ARRAY(GridCell) cells;
    struct Grid *coarser; /* holds the boxes that would cover too many of these cells; NULL until there is one */
} Grid;

/* A long thing is best inserted several times, as the boxes of its pieces. */
void grid_insert(Grid *grid, int item, Box box);
/* `box` is the one that the item was inserted with. */
void grid_remove(Grid *grid, int item, Box box);
/* Appends the items that overlap `box`, possibly more than once. */
void grid_collect(const Grid *grid, Box box, IntArray *found);
/* Sorts what was collected and drops the repeats. */
void grid_distinct(IntArray *found);
/* Replaces `found` with the items that overlap `box`, each once and in order. */
void grid_find(const Grid *grid, Box box, IntArray *found);
void grid_free(Grid *grid);

/* Points filed by square cells, afresh in every step. Unlike a Grid it is emptied at no cost. */
#pragma once

#include "base/vec2.h"

typedef struct {
    Vec2 position;
    int item;
    int next; /* in its bucket; -1 for none */
    int column, row;
} CellEntry;

/* Zeroed, it is empty. */
typedef struct {
    double scale; /* cells to a metre */
    IntArray buckets;
    ARRAY(CellEntry) entries;
} Cells;

/* Empties them, for about so many points. */
void cells_begin(Cells *cells, double size, int count);
void cells_add(Cells *cells, int item, Vec2 position);
/* Replaces `found` with the items within the box, each once. */
void cells_find(const Cells *cells, Box box, IntArray *found);
void cells_free(Cells *cells);

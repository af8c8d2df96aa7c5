/* The slabs that a body covers in each cell of one block of a sweep, laid out to be tested four at a time. */
#pragma once

#include "base/quad.h"
#include "base/slab.h"

enum { BLOCK_CELLS = 12, ALL_CELLS = (1 << BLOCK_CELLS) - 1, QUAD_CELLS = 15 };

/* A bit for each cell, the first lowest. */
typedef unsigned CellSet;

/* Positions count from `origin`, for a float is too coarse for a whole town. */
typedef struct {
    Vec2 origin;
    int count;
    float x[BLOCK_CELLS], y[BLOCK_CELLS];
    float direction_x[BLOCK_CELLS], direction_y[BLOCK_CELLS];
    float half_length[BLOCK_CELLS], half_width[BLOCK_CELLS];
} Cells;

static inline void cells_add(Cells *cells, const Slab *slab) {
    int index = cells->count++;
    cells->x[index] = (float)(slab->centre.x - cells->origin.x);
    cells->y[index] = (float)(slab->centre.y - cells->origin.y);
    cells->direction_x[index] = (float)slab->direction.x;
    cells->direction_y[index] = (float)slab->direction.y;
    cells->half_length[index] = (float)slab->half_length;
    cells->half_width[index] = (float)slab->half_width;
}

static inline Slab cells_slab(const Cells *cells, int index) {
    return (Slab){{cells->origin.x + cells->x[index], cells->origin.y + cells->y[index]},
                  {cells->direction_x[index], cells->direction_y[index]},
                  cells->half_length[index],
                  cells->half_width[index]};
}

/* Those among the set that touch the slab, by separating axes. */
static inline __attribute__((always_inline)) CellSet cells_touching(const Cells *cells, CellSet among,
                                                                    const Slab *slab) {
    float x = (float)(slab->centre.x - cells->origin.x);
    float y = (float)(slab->centre.y - cells->origin.y);
    float slab_x = (float)slab->direction.x;
    float slab_y = (float)slab->direction.y;
    float slab_length = (float)slab->half_length;
    float slab_width = (float)slab->half_width;
    CellSet touching = 0;
    for (int first = 0; first < cells->count; first += 4) {
        if (!(among >> first & QUAD_CELLS))
            continue;
        Quad apart_x = x - quad_load(cells->x + first);
        Quad apart_y = y - quad_load(cells->y + first);
        Quad own_x = quad_load(cells->direction_x + first);
        Quad own_y = quad_load(cells->direction_y + first);
        Quad length = quad_load(cells->half_length + first);
        Quad width = quad_load(cells->half_width + first);
        Quad along = quad_abs(own_x * slab_x + own_y * slab_y);
        Quad across = quad_abs(own_x * slab_y - own_y * slab_x);
        QuadMask touches =
            quad_abs(own_x * apart_y - own_y * apart_x) < width + across * slab_length + along * slab_width;
        touches &= quad_abs(own_x * apart_x + own_y * apart_y) < length + along * slab_length + across * slab_width;
        touches &= quad_abs(slab_x * apart_y - slab_y * apart_x) < slab_width + across * length + along * width;
        touches &= quad_abs(slab_x * apart_x + slab_y * apart_y) < slab_length + along * length + across * width;
        touching |= quad_bits(touches) << first;
    }
    return touching & among & ((1U << cells->count) - 1);
}

/* These two are for a set that is not empty. */
static inline int first_cell(CellSet set) {
    return __builtin_ctz(set);
}

static inline int last_cell(CellSet set) {
    return (int)sizeof set * 8 - 1 - __builtin_clz(set);
}

/* A grid of numbers with a rim of ghost cells round it, so that no loop has to look out for an edge. Row 0 is the
 * southern one. There is room for one more column and row than it has cells, for values that lie on their faces. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PLANE_RIM = 2,   /* ghost cells on each side */
    PLANE_BLOCK = 8, /* values; rows are aligned to this, and a loop may overrun a row's end by less */
};

typedef enum { AXIS_X, AXIS_Y, AXIS_NONE } Axis;
typedef enum { WEST_SIDE, EAST_SIDE, SOUTH_SIDE, NORTH_SIDE, SIDE_COUNT } CompassSide;

/* It holds floats or, as a mask, bytes. Zeroed, it holds nothing. */
typedef struct {
    float *values; /* this or the next points at cell (0, 0) */
    uint8_t *bytes;
    void *block;
    int columns, rows, stride;
    int slot; /* under which a device keeps its own copy */
} Plane;

/* A ghost is `scale` times the nearest value, plus `offset`; or, on an axis that wraps, the value across the plane. */
typedef struct {
    int columns, rows; /* of values */
    bool wraps[2];
    float scale[SIDE_COUNT], offset[SIDE_COUNT];
} Rim;

/* Each is full of zeros. */
Plane plane_create(int columns, int rows);
Plane plane_create_mask(int columns, int rows);
void plane_free(Plane *plane);
void plane_swap(Plane *first, Plane *second);

/* The ghosts at the two ends of one row; and then, once all rows have theirs, the rows of ghosts. */
void plane_fill_row_ends(Plane *plane, const Rim *rim, int y);
void plane_fill_outer_rows(Plane *plane, const Rim *rim);
void plane_fill_rim(Plane *plane, const Rim *rim);

static inline ptrdiff_t plane_index(const Plane *plane, int x, int y) {
    return (ptrdiff_t)y * plane->stride + x;
}

static inline float *plane_at(const Plane *plane, int x, int y) {
    return plane->values + plane_index(plane, x, y);
}

static inline uint8_t *mask_at(const Plane *mask, int x, int y) {
    return mask->bytes + plane_index(mask, x, y);
}

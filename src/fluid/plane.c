#include "fluid/plane.h"

#include "base/memory.h"

enum { ALIGNMENT = PLANE_BLOCK * sizeof(float) };

/* A spare row at each end takes the overruns of the outermost ones. */
static char *allocate(Plane *plane, int columns, int rows, size_t value_size) {
    int blocks = (columns + 1 + PLANE_RIM + PLANE_BLOCK - 1) / PLANE_BLOCK;
    *plane = (Plane){.columns = columns, .rows = rows, .stride = (blocks + 1) * PLANE_BLOCK};
    size_t row_size = (size_t)plane->stride * value_size;
    plane->block = memory_zeroed((size_t)(rows + 1 + 2 * (PLANE_RIM + 1)) * row_size + ALIGNMENT, 1);
    size_t misalignment = (uintptr_t)plane->block % ALIGNMENT;
    return (char *)plane->block + (ALIGNMENT - misalignment) + (PLANE_RIM + 1) * row_size;
}

Plane plane_create(int columns, int rows) {
    Plane plane;
    void *origin = allocate(&plane, columns, rows, sizeof(float));
    plane.values = origin;
    return plane;
}

Plane plane_create_mask(int columns, int rows) {
    Plane plane;
    void *origin = allocate(&plane, columns, rows, sizeof(uint8_t));
    plane.bytes = origin;
    return plane;
}

void plane_free(Plane *plane) {
    free(plane->block);
    *plane = (Plane){0};
}

void plane_swap(Plane *first, Plane *second) {
    Plane kept = *first;
    *first = *second;
    *second = kept;
}

void plane_fill_row_ends(Plane *plane, const Rim *rim, int y) {
    float *row = plane_at(plane, 0, y);
    int last = rim->columns - 1;
    float west = rim->scale[WEST_SIDE] * row[0] + rim->offset[WEST_SIDE];
    float east = rim->scale[EAST_SIDE] * row[last] + rim->offset[EAST_SIDE];
    for (int depth = 1; depth <= PLANE_RIM; depth++) {
        row[-depth] = rim->wraps[AXIS_X] ? row[last + 1 - depth] : west;
        row[last + depth] = rim->wraps[AXIS_X] ? row[depth - 1] : east;
    }
}

static void fill_outer_row(Plane *plane, const Rim *rim, CompassSide side, int y, int source_y) {
    float scale = rim->wraps[AXIS_Y] ? 1 : rim->scale[side];
    float offset = rim->wraps[AXIS_Y] ? 0 : rim->offset[side];
    float *row = plane_at(plane, 0, y);
    const float *source = plane_at(plane, 0, source_y);
    int end = rim->columns + PLANE_RIM;
#pragma omp simd
    for (int x = -PLANE_RIM; x < end; x++)
        row[x] = scale * source[x] + offset;
}

void plane_fill_outer_rows(Plane *plane, const Rim *rim) {
    int last = rim->rows - 1;
    for (int depth = 1; depth <= PLANE_RIM; depth++) {
        fill_outer_row(plane, rim, SOUTH_SIDE, -depth, rim->wraps[AXIS_Y] ? last + 1 - depth : 0);
        fill_outer_row(plane, rim, NORTH_SIDE, last + depth, rim->wraps[AXIS_Y] ? depth - 1 : last);
    }
}

void plane_fill_rim(Plane *plane, const Rim *rim) {
    for (int y = 0; y < rim->rows; y++)
        plane_fill_row_ends(plane, rim, y);
    plane_fill_outer_rows(plane, rim);
}

/* The CPU's kernels, which fluid/device.h lists. This is compiled once for each width: define LANE_COUNT and KERNELS
 * first. Each function gives the values of LANE_COUNT cells from column `x` on. shaders/fluid_pass.frag mirrors it. */
#pragma once

#include "fluid/cpu.h"
#include "fluid/lanes.h"

#define TINY 1e-30f

/* A pass as one row sees it. The pointers are to that row, or in a finer or coarser plane to what lies there. */
typedef struct {
    const float *in[PASS_INPUTS];
    const uint8_t *masks[PASS_MASKS];
    float numbers[PASS_NUMBERS];
    int y;
    ptrdiff_t stride;
    ptrdiff_t along, across; /* to the next value along the axis, and to the next across it */
    float size[2];
    bool wraps[2];
    Axis axis;
} Row;

/* Advection */

INLINE Lanes mean_of_four(const float *values, ptrdiff_t first, ptrdiff_t second) {
    return 0.25f * ((load(values) + load(values + first)) + (load(values + second) + load(values + first + second)));
}

/* Gives a place that is measured from the first ghost, and so is never negative. */
INLINE Lanes keep_inside(const Row *row, Axis axis, Lanes place) {
    Lanes size = all(row->size[axis]);
    if (row->wraps[axis])
        place += if_above(place, size, -size, if_above(all(0), place, size, all(0)));
    return within(place, all(-1), size) + 1;
}

typedef struct {
    Lanes below[2], above[2];
    Lanes east, north; /* shares of a cell */
} Corners;

/* The four values round the place that the flow reaches from here in so long. */
INLINE Corners follow_flow(const Row *row, int x, const float *field, float reach) {
    Lanes u = mean_of_four(row->in[1] + x, row->axis == AXIS_X ? 0 : 1, row->axis == AXIS_Y ? -row->stride : 0);
    Lanes v = mean_of_four(row->in[2] + x, row->axis == AXIS_Y ? 0 : row->stride, row->axis == AXIS_X ? -1 : 0);
    Lanes east = keep_inside(row, AXIS_X, (lane_numbers() + (float)x) + reach * u);
    Lanes north = keep_inside(row, AXIS_Y, (float)row->y + reach * v);
    LaneIndices column = truncated(east);
    LaneIndices line = truncated(north);
    LaneIndices indices = line * (int32_t)row->stride + column;
    const float *first_ghost = field - (row->y + 1) * row->stride - 1;
    Corners corners = {.east = east - from_indices(column), .north = north - from_indices(line)};
    load_pairs_at(first_ghost, indices, corners.below);
    load_pairs_at(first_ghost + row->stride, indices, corners.above);
    return corners;
}

INLINE Lanes between(Corners corners) {
    Lanes below = corners.below[0] + corners.east * (corners.below[1] - corners.below[0]);
    Lanes above = corners.above[0] + corners.east * (corners.above[1] - corners.above[0]);
    return below + corners.north * (above - below);
}

INLINE Lanes advect(const Row *row, int x) {
    return between(follow_flow(row, x, row->in[0], -row->numbers[0]));
}

/* Going there and back shows twice the error. The result makes no new peak. */
INLINE Lanes sharpen(const Row *row, int x) {
    Corners source = follow_flow(row, x, row->in[0], -row->numbers[0]);
    Lanes returned = between(follow_flow(row, x, row->in[3], row->numbers[0]));
    Lanes low = least(least(source.below[0], source.below[1]), least(source.above[0], source.above[1]));
    Lanes high = most(most(source.below[0], source.below[1]), most(source.above[0], source.above[1]));
    return within(load(row->in[3] + x) + 0.5f * (load(row->in[0] + x) - returned), low, high);
}

/* Forces */

INLINE Lanes curl(const Row *row, int x) {
    const float *u = row->in[0] + x;
    const float *v = row->in[1] + x;
    ptrdiff_t up = row->stride;
    Lanes v_gain = (load(v + 1) + load(v + up + 1)) - (load(v - 1) + load(v + up - 1));
    Lanes u_gain = (load(u + up) + load(u + up + 1)) - (load(u - up) + load(u - up + 1));
    return 0.25f * (v_gain - u_gain);
}

INLINE Lanes confine(const Row *row, int x) {
    const float *ahead = row->in[1] + x;
    const float *behind = ahead - row->along;
    Lanes along = magnitude(load(ahead)) - magnitude(load(behind));
    Lanes across = 0.25f * ((magnitude(load(ahead + row->across)) + magnitude(load(behind + row->across))) -
                            (magnitude(load(ahead - row->across)) + magnitude(load(behind - row->across))));
    Lanes spin = 0.5f * (load(ahead) + load(behind));
    return load(row->in[0] + x) + row->numbers[0] * spin * (across / root(along * along + across * across + TINY));
}

INLINE Lanes lift(const Row *row, int x) {
    return load(row->in[0] + x) + 0.5f * row->numbers[0] * (load(row->in[1] + x) + load(row->in[1] + x - row->along));
}

INLINE Lanes push(const Row *row, int x) {
    Lanes wind = all(row->numbers[1]);
    Lanes limit = all(row->numbers[3]);
    Lanes rise = load(row->in[1] + x) - load(row->in[1] + x - row->along);
    Lanes velocity = row->numbers[0] * load(row->in[0] + x) + (1 - row->numbers[0]) * wind - row->numbers[2] * rise;
    Lanes face = load_bytes(row->masks[0] + x);
    return if_above(face, all(FACE_HELD), within(velocity, -limit, limit), if_above(face, all(0), wind, all(0)));
}

/* Diffusion */

INLINE Lanes next_stage(const Row *row, int x, Lanes gain) {
    return row->numbers[0] * load(row->in[0] + x) + row->numbers[1] * load(row->in[1] + x) + row->numbers[2] * gain;
}

INLINE Lanes shear(const Row *row, int x) {
    const float *own = row->in[0] + x;
    Lanes around = (load(own - 1) + load(own + 1)) + (load(own - row->stride) + load(own + row->stride));
    return if_above(load_bytes(row->masks[0] + x), all(FACE_HELD), next_stage(row, x, around - 4 * load(own)),
                    load(own));
}

INLINE Lanes gain_from(const Row *row, int x, ptrdiff_t offset) {
    return load_bytes(row->masks[0] + x + offset) * (load(row->in[0] + x + offset) - load(row->in[0] + x));
}

INLINE Lanes spread(const Row *row, int x) {
    Lanes gain = (gain_from(row, x, -1) + gain_from(row, x, 1)) +
                 (gain_from(row, x, -row->stride) + gain_from(row, x, row->stride));
    return load_bytes(row->masks[0] + x) * next_stage(row, x, gain);
}

/* Pressure */

typedef struct {
    Lanes west, east, south, north;
} Weights;

INLINE Weights weights_at(const Row *row, int x) {
    return (Weights){load_bytes(row->masks[0] + x), load_bytes(row->masks[0] + x + 1), load_bytes(row->masks[1] + x),
                     load_bytes(row->masks[1] + x + row->stride)};
}

/* The pressure that would drive a flow of 1 out of the cell, times the damping. */
INLINE Lanes compliance(const Row *row, int x) {
    Weights weights = weights_at(row, x);
    return WHOLLY_OPEN * row->numbers[0] /
           most((weights.west + weights.east) + (weights.south + weights.north), all(1));
}

INLINE Lanes inflow(const Row *row, int x) {
    const float *u = row->in[0] + x;
    const float *v = row->in[1] + x;
    return (load(u) - load(u + 1)) + (load(v) - load(v + row->stride));
}

INLINE Lanes outflow(const Row *row, int x) {
    const float *pressure = row->in[0] + x;
    Weights weights = weights_at(row, x);
    Lanes own = load(pressure);
    Lanes sideways = weights.west * (own - load(pressure - 1)) + weights.east * (own - load(pressure + 1));
    Lanes upright =
        weights.south * (own - load(pressure - row->stride)) + weights.north * (own - load(pressure + row->stride));
    return (1.0f / WHOLLY_OPEN) * (sideways + upright);
}

INLINE Lanes residual(const Row *row, int x) {
    return load(row->in[1] + x) - outflow(row, x);
}

INLINE Lanes guess(const Row *row, int x) {
    return compliance(row, x) * load(row->in[0] + x);
}

INLINE Lanes relax(const Row *row, int x) {
    return load(row->in[0] + x) + compliance(row, x) * residual(row, x);
}

INLINE Lanes coarsen(const Row *row, int x) {
    return load_pair_sums(row->in[0] + 2 * x) + load_pair_sums(row->in[0] + row->stride + 2 * x);
}

INLINE Lanes refine(const Row *row, int x) {
    return load(row->in[0] + x) + load_doubled(row->in[1] + x / 2);
}

INLINE Lanes blend(const Row *row, int x) {
    return row->numbers[0] * load(row->in[0] + x) + row->numbers[1] * load(row->in[1] + x);
}

INLINE Lanes mask(const Row *row, int x) {
    return if_above(load_bytes(row->masks[0] + x), all(0), row->numbers[0] * load(row->in[0] + x) + row->numbers[1],
                    all(0));
}

/* Transport that loses nothing */

INLINE Lanes courant(const Row *row, const float *velocity) {
    return within(row->numbers[0] * load(velocity), all(-0.5f), all(0.5f));
}

/* From the cell upwind, along its slope as van Leer limits it. */
INLINE Lanes flux(const Row *row, int x) {
    const float *ahead = row->in[0] + x;
    const float *behind = ahead - row->along;
    Lanes moved = courant(row, row->in[1] + x);
    Lanes upwind = if_above(moved, all(0), load(behind), load(ahead));
    Lanes rise = if_above(moved, all(0), load(ahead), load(behind)) - upwind;
    Lanes earlier_rise = upwind - if_above(moved, all(0), load(behind - row->along), load(ahead + row->along));
    Lanes share = magnitude(earlier_rise) / (magnitude(rise) + magnitude(earlier_rise) + TINY);
    Lanes half_slope = if_above(rise * earlier_rise, all(0), rise * share, all(0));
    return moved * (upwind + (1 - magnitude(moved)) * half_slope);
}

INLINE Lanes drift(const Row *row, int x) {
    Lanes squeeze = courant(row, row->in[2] + x) - courant(row, row->in[2] + x + 1);
    return load(row->in[0] + x) * (1 - squeeze) + (load(row->in[1] + x) - load(row->in[1] + x + 1));
}

INLINE Lanes gather(const Row *row, int x) {
    const float *sideways = row->in[1] + x;
    const float *upright = row->in[2] + x;
    return load(row->in[0] + x) +
           ((load(sideways) - load(sideways + 1)) + (load(upright) - load(upright + row->stride)));
}

/* The loops */

INLINE Row row_of(const FluidPass *pass, Kernel kernel, int y) {
    ptrdiff_t stride = pass->out->stride;
    Row row = {.y = y,
               .stride = stride,
               .along = pass->axis == AXIS_X ? 1 : stride,
               .across = pass->axis == AXIS_X ? stride : 1,
               .size = {(float)pass->rim->columns, (float)pass->rim->rows},
               .wraps = {pass->rim->wraps[AXIS_X], pass->rim->wraps[AXIS_Y]},
               .axis = pass->axis};
#pragma GCC unroll 4
    for (int i = 0; i < PASS_INPUTS; i++) {
        row.in[i] = pass->in[i] ? plane_at(pass->in[i], 0, kernel == KERNEL_refine && i > 0 ? y / 2 : y) : NULL;
        row.numbers[i] = pass->numbers[i];
    }
    row.masks[0] = pass->masks[0] ? mask_at(pass->masks[0], 0, y) : NULL;
    row.masks[1] = pass->masks[1] ? mask_at(pass->masks[1], 0, y) : NULL;
    if (kernel == KERNEL_coarsen) {
        row.in[0] = plane_at(pass->in[0], 0, 2 * y);
        row.stride = pass->in[0]->stride;
    }
    return row;
}

#define DEFINE_ROW_LOOP(name)                                                                                          \
    static void name##_row(const FluidPass *pass, int y) {                                                             \
        const Row row = row_of(pass, KERNEL_##name, y);                                                                \
        float *out = plane_at(pass->out, 0, y);                                                                        \
        int columns = pass->rim->columns;                                                                              \
        for (int x = 0; x < columns; x += LANE_COUNT)                                                                  \
            store(out + x, name(&row, x));                                                                             \
    }
EACH_KERNEL(DEFINE_ROW_LOOP)

INLINE Lanes fold(Reduction reduction, Lanes so_far, Lanes first, Lanes second) {
    if (reduction == REDUCE_LARGEST)
        return most(magnitude(first), so_far);
    return so_far + (reduction == REDUCE_DOT ? first * second : first);
}

/* Every width keeps the same running totals, so that all round alike. */
INLINE float reduce_row(Reduction reduction, const float *first, const float *second, int count) {
    enum { TOTALS = PLANE_BLOCK / LANE_COUNT };
    Lanes totals[TOTALS] = {0};
    int x = 0;
    for (; x + PLANE_BLOCK <= count; x += PLANE_BLOCK)
#pragma GCC unroll 8
        for (int i = 0; i < TOTALS; i++)
            totals[i] = fold(reduction, totals[i], load(first + x + i * LANE_COUNT), load(second + x + i * LANE_COUNT));
    float parts[2 * PLANE_BLOCK];
    int part_count = PLANE_BLOCK;
    memcpy(parts, totals, sizeof totals);
    for (; x < count; x++)
        parts[part_count++] = reduction == REDUCE_LARGEST ? fabsf(first[x])
                              : reduction == REDUCE_DOT   ? first[x] * second[x]
                                                          : first[x];
    return (float)device_reduce_rows(reduction, parts, part_count);
}

static float sum_row(const float *first, const float *second, int count) {
    return reduce_row(REDUCE_SUM, first, second, count);
}

static float dot_row(const float *first, const float *second, int count) {
    return reduce_row(REDUCE_DOT, first, second, count);
}

static float largest_row(const float *first, const float *second, int count) {
    return reduce_row(REDUCE_LARGEST, first, second, count);
}

#define NAME_ROW_LOOP(name) name##_row,
const CpuKernels KERNELS = {{EACH_KERNEL(NAME_ROW_LOOP)}, {sum_row, dot_row, largest_row}};

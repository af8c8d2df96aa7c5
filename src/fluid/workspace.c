#include "fluid/workspace.h"

enum { COARSEST_SIDE = 3 };

#define LEAST_INWARD_SHARE 1e-6 /* of the wind's speed; with less, it blows along an edge */

static Axis axis_across(CompassSide side) {
    return side <= EAST_SIDE ? AXIS_X : AXIS_Y;
}

static bool is_inlet(const Fluid *fluid, CompassSide side) {
    double inward = fluid_wind(fluid, axis_across(side)) * (side == WEST_SIDE || side == SOUTH_SIDE ? 1 : -1);
    return fluid->params.edges[side] == EDGE_OPEN && inward > LEAST_INWARD_SHARE * vec2_length(fluid->params.wind);
}

static bool is_outlet(const Fluid *fluid, CompassSide side) {
    return fluid->params.edges[side] == EDGE_OPEN && !is_inlet(fluid, side);
}

/* Its ghosts are copies. */
static Rim plain_rim(const Fluid *fluid, int columns, int rows) {
    return (Rim){columns, rows, {fluid_wraps(fluid, AXIS_X), fluid_wraps(fluid, AXIS_Y)}, .scale = {1, 1, 1, 1}};
}

/* A wall lies halfway to the ghost, so the mean of the two is the wall's own speed. */
static Rim velocity_rim(const Fluid *fluid, Axis axis) {
    int extra = !fluid_wraps(fluid, axis);
    Rim rim = plain_rim(fluid, fluid->columns + extra * (axis == AXIS_X), fluid->rows + extra * (axis == AXIS_Y));
    for (CompassSide side = 0; side < SIDE_COUNT; side++) {
        if (axis_across(side) == axis)
            continue;
        if (fluid->params.edges[side] == EDGE_WALL) {
            rim.scale[side] = -1;
            rim.offset[side] = side == NORTH_SIDE ? (float)(2 * fluid->params.lid) : 0;
        } else if (is_inlet(fluid, side)) {
            rim.scale[side] = 0;
            rim.offset[side] = (float)fluid_wind(fluid, axis);
        }
    }
    return rim;
}

/* Beyond an open edge the fluid is clean, and at an outlet the pressure is zero. */
static void choose_rims(Workspace *work, const Fluid *fluid) {
    work->velocity_rims[AXIS_X] = velocity_rim(fluid, AXIS_X);
    work->velocity_rims[AXIS_Y] = velocity_rim(fluid, AXIS_Y);
    work->curl_rim = plain_rim(fluid, fluid->columns, fluid->rows);
    work->dye_rim = work->curl_rim;
    for (CompassSide side = 0; side < SIDE_COUNT; side++)
        work->dye_rim.scale[side] = fluid->params.edges[side] != EDGE_OPEN;
    for (Level *level = work->levels; level < work->levels + work->level_count; level++) {
        level->rim = plain_rim(fluid, level->spare.columns, level->spare.rows);
        level->empty_rim = (Rim){.columns = level->spare.columns, .rows = level->spare.rows};
        for (CompassSide side = 0; side < SIDE_COUNT; side++)
            level->rim.scale[side] = is_outlet(fluid, side) ? -1 : 1;
    }
}

static int wrapped(int index, int count) {
    return index < 0 ? index + count : index >= count ? index - count : index;
}

static void mark_cells(Workspace *work, const Fluid *fluid) {
    work->open_cells = 0;
    for (int y = -1; y <= fluid->rows; y++)
        for (int x = -1; x <= fluid->columns; x++) {
            int own_x = wrapped(x, fluid->columns);
            int own_y = wrapped(y, fluid->rows);
            bool exists = (own_x == x || fluid_wraps(fluid, AXIS_X)) && (own_y == y || fluid_wraps(fluid, AXIS_Y));
            bool is_open = exists && !*mask_at(&fluid->solid, own_x, own_y);
            *mask_at(&work->cells, x, y) = is_open;
            work->open_cells += is_open && own_x == x && own_y == y;
        }
}

static bool is_at_outlet(const Fluid *fluid, int x, int y) {
    return (x == 0 && is_outlet(fluid, WEST_SIDE)) || (x == fluid->columns - 1 && is_outlet(fluid, EAST_SIDE)) ||
           (y == 0 && is_outlet(fluid, SOUTH_SIDE)) || (y == fluid->rows - 1 && is_outlet(fluid, NORTH_SIDE));
}

static void drain(const Workspace *work, Plane *drained, IntArray *waiting, int x, int y) {
    if (!*mask_at(&work->cells, x, y))
        return;
    x = wrapped(x, drained->columns);
    y = wrapped(y, drained->rows);
    if (!*mask_at(drained, x, y))
        array_push(waiting, y * drained->columns + x);
    *mask_at(drained, x, y) = true;
}

/* A mask of the cells from which there is a way out. The wind cannot blow into the others. */
static Plane find_drained(Workspace *work, const Fluid *fluid) {
    Plane drained = plane_create_mask(fluid->columns, fluid->rows);
    IntArray waiting = {0};
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns; x++)
            if (is_at_outlet(fluid, x, y))
                drain(work, &drained, &waiting, x, y);
    work->has_outlet = waiting.count > 0;
    while (waiting.count > 0) {
        div_t cell = div(waiting.items[--waiting.count], fluid->columns);
        drain(work, &drained, &waiting, cell.rem - 1, cell.quot);
        drain(work, &drained, &waiting, cell.rem + 1, cell.quot);
        drain(work, &drained, &waiting, cell.rem, cell.quot - 1);
        drain(work, &drained, &waiting, cell.rem, cell.quot + 1);
    }
    array_free(&waiting);
    return drained;
}

static int face_kind(const Workspace *work, const Fluid *fluid, const Plane *drained, Axis axis, int x, int y) {
    int behind_x = x - (axis == AXIS_X);
    int behind_y = y - (axis == AXIS_Y);
    bool is_first = behind_x < 0 || behind_y < 0;
    bool is_last = x == fluid->columns || y == fluid->rows;
    if (fluid_wraps(fluid, axis) || !(is_first || is_last))
        return *mask_at(&work->cells, x, y) && *mask_at(&work->cells, behind_x, behind_y) ? FACE_FREE : FACE_CLOSED;
    CompassSide side = (axis == AXIS_X ? WEST_SIDE : SOUTH_SIDE) + is_last;
    if (fluid->params.edges[side] != EDGE_OPEN || !*mask_at(drained, is_last ? behind_x : x, is_last ? behind_y : y))
        return FACE_CLOSED;
    return is_inlet(fluid, side) ? FACE_HELD : FACE_FREE;
}

static void mark_faces(Workspace *work, const Fluid *fluid, const Plane *drained, Axis axis) {
    for (int y = 0; y < fluid->rows + (axis == AXIS_Y); y++)
        for (int x = 0; x < fluid->columns + (axis == AXIS_X); x++) {
            int kind = face_kind(work, fluid, drained, axis, x, y);
            *mask_at(&work->faces[axis], x, y) = (uint8_t)kind;
            *mask_at(&work->levels[0].weights[axis], x, y) = kind == FACE_FREE ? WHOLLY_OPEN : 0;
        }
}

/* The mean of the two faces that each covers, rounded up so that no gap closes. */
static void coarsen_weights(Plane *coarse, const Plane *fine, Axis axis) {
    for (int y = 0; y < coarse->rows + (axis == AXIS_Y); y++)
        for (int x = 0; x < coarse->columns + (axis == AXIS_X); x++) {
            const uint8_t *first = mask_at(fine, (int)lesser(2 * x, fine->columns), (int)lesser(2 * y, fine->rows));
            *mask_at(coarse, x, y) = (uint8_t)((first[0] + first[axis == AXIS_X ? fine->stride : 1] + 1) / 2);
        }
}

static void survey(Workspace *work, const Fluid *fluid) {
    choose_rims(work, fluid);
    mark_cells(work, fluid);
    Plane drained = find_drained(work, fluid);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        mark_faces(work, fluid, &drained, axis);
        for (int i = 1; i < work->level_count; i++)
            coarsen_weights(&work->levels[i].weights[axis], &work->levels[i - 1].weights[axis], axis);
    }
    plane_free(&drained);
}

static Plane numbered(Plane plane, int *slots) {
    plane.slot = (*slots)++;
    return plane;
}

static void add_level(Workspace *work, int columns, int rows, int *slots) {
    Level *level = &work->levels[work->level_count++];
    level->weights[AXIS_X] = numbered(plane_create_mask(columns, rows), slots);
    level->weights[AXIS_Y] = numbered(plane_create_mask(columns, rows), slots);
    level->pressure = numbered(plane_create(columns, rows), slots);
    level->inflow = numbered(plane_create(columns, rows), slots);
    level->spare = numbered(plane_create(columns, rows), slots);
    if (columns > COARSEST_SIDE || rows > COARSEST_SIDE)
        add_level(work, (columns + 1) / 2, (rows + 1) / 2, slots);
}

static Workspace *workspace_create(Fluid *fluid) {
    Workspace *work = NEW(Workspace);
    int slots = 0;
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        fluid->velocity[axis].slot = slots++;
        work->faces[axis] = numbered(plane_create_mask(fluid->columns, fluid->rows), &slots);
    }
    fluid->pressure.slot = slots++;
    for (int dye = 0; dye < fluid->dye_count; dye++)
        fluid->dyes[dye].slot = slots++;
    work->cells = numbered(plane_create_mask(fluid->columns, fluid->rows), &slots);
    for (int i = 0; i < SCRATCH_PLANES; i++)
        work->scratch[i] = numbered(plane_create(fluid->columns, fluid->rows), &slots);
    add_level(work, fluid->columns, fluid->rows, &slots);
    return work;
}

Workspace *workspace_prepare(Fluid *fluid) {
    if (!fluid->workspace) {
        fluid->workspace = workspace_create(fluid);
        fluid->reshaped = true;
    }
    if (fluid->reshaped)
        survey(fluid->workspace, fluid);
    fluid->reshaped = false;
    return fluid->workspace;
}

void workspace_free(Workspace *workspace) {
    if (!workspace)
        return;
    plane_free(&workspace->faces[AXIS_X]);
    plane_free(&workspace->faces[AXIS_Y]);
    plane_free(&workspace->cells);
    for (int i = 0; i < SCRATCH_PLANES; i++)
        plane_free(&workspace->scratch[i]);
    for (Level *level = workspace->levels; level < workspace->levels + workspace->level_count; level++) {
        plane_free(&level->weights[AXIS_X]);
        plane_free(&level->weights[AXIS_Y]);
        plane_free(&level->pressure);
        plane_free(&level->inflow);
        plane_free(&level->spare);
    }
    free(workspace);
}

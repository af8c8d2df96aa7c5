#include "fluid/fluid.h"

#include "fluid/workspace.h"

FluidParams fluid_usual_params(void) {
    return (FluidParams){.interval = 0.1, .tolerance = 1e-3, .passes = 40};
}

bool fluid_check_params(const FluidParams *params, Error *error) {
    for (int side = 0; side < SIDE_COUNT; side += 2)
        if ((params->edges[side] == EDGE_PERIODIC) != (params->edges[side + 1] == EDGE_PERIODIC))
            return error_set(error, "the %s edges must both be periodic, or neither",
                             side == WEST_SIDE ? "west and east" : "south and north");
    return true;
}

Fluid *fluid_create(const FluidDef *def, const FluidParams *params) {
    Fluid *fluid = NEW(Fluid);
    *fluid = (Fluid){.name = memory_copy_text(def->name ? def->name : ""),
                     .corner = def->corner,
                     .cell = def->cell,
                     .columns = def->columns,
                     .rows = def->rows,
                     .dye_count = def->dye_count,
                     .params = *params,
                     .velocity = {plane_create(def->columns, def->rows), plane_create(def->columns, def->rows)},
                     .pressure = plane_create(def->columns, def->rows),
                     .solid = plane_create_mask(def->columns, def->rows)};
    for (int dye = 0; dye < def->dye_count; dye++)
        fluid->dyes[dye] = plane_create(def->columns, def->rows);
    fluid_clear(fluid);
    return fluid;
}

void fluid_free(Fluid *fluid) {
    if (!fluid)
        return;
    workspace_free(fluid->workspace);
    plane_free(&fluid->velocity[AXIS_X]);
    plane_free(&fluid->velocity[AXIS_Y]);
    plane_free(&fluid->pressure);
    plane_free(&fluid->solid);
    for (int dye = 0; dye < FLUID_MOST_DYES; dye++)
        plane_free(&fluid->dyes[dye]);
    array_free(&fluid->emitters);
    free(fluid->name);
    free(fluid);
}

void fluid_tune(Fluid *fluid, const FluidParams *params) {
    fluid->reshaped |= memcmp(params->edges, fluid->params.edges, sizeof params->edges) != 0 ||
                       !vec2_equal(params->wind, fluid->params.wind) || params->lid != fluid->params.lid;
    fluid->params = *params;
}

static void fill(Plane *plane, double value) {
    for (int y = 0; y <= plane->rows; y++)
        for (int x = 0; x <= plane->columns; x++)
            *plane_at(plane, x, y) = (float)value;
}

void fluid_clear(Fluid *fluid) {
    fill(&fluid->velocity[AXIS_X], fluid->params.wind.x);
    fill(&fluid->velocity[AXIS_Y], fluid->params.wind.y);
    fill(&fluid->pressure, 0);
    for (int dye = 0; dye < fluid->dye_count; dye++)
        fill(&fluid->dyes[dye], 0);
    memset(fluid->accounts, 0, sizeof fluid->accounts);
    fluid->last_step = 0;
}

static double velocity_at(const Fluid *fluid, Axis axis, int x, int y) {
    const Plane *plane = &fluid->velocity[axis];
    return 0.5 * ((double)*plane_at(plane, x, y) + *plane_at(plane, x + (axis == AXIS_X), y + (axis == AXIS_Y)));
}

/* The differences are one-sided at an edge. */
static double curl_at(const Fluid *fluid, int x, int y) {
    int west = x > 0 ? x - 1 : x;
    int east = x + 1 < fluid->columns ? x + 1 : x;
    int south = y > 0 ? y - 1 : y;
    int north = y + 1 < fluid->rows ? y + 1 : y;
    double v_slope = (velocity_at(fluid, AXIS_Y, east, y) - velocity_at(fluid, AXIS_Y, west, y)) / (east - west);
    double u_slope = (velocity_at(fluid, AXIS_X, x, north) - velocity_at(fluid, AXIS_X, x, south)) / (north - south);
    return (v_slope - u_slope) / fluid->cell;
}

static double divergence_at(const Fluid *fluid, int x, int y) {
    const Plane *u = &fluid->velocity[AXIS_X];
    const Plane *v = &fluid->velocity[AXIS_Y];
    return ((double)*plane_at(u, x + 1, y) - *plane_at(u, x, y) + *plane_at(v, x, y + 1) - *plane_at(v, x, y)) /
           fluid->cell;
}

double fluid_value(const Fluid *fluid, FluidField field, int x, int y) {
    if (*mask_at(&fluid->solid, x, y))
        return field == FIELD_SOLID;
    switch (field) {
    case FIELD_U:
        return velocity_at(fluid, AXIS_X, x, y);
    case FIELD_V:
        return velocity_at(fluid, AXIS_Y, x, y);
    case FIELD_SPEED:
        return vec2_length((Vec2){velocity_at(fluid, AXIS_X, x, y), velocity_at(fluid, AXIS_Y, x, y)});
    case FIELD_PRESSURE:
        return *plane_at(&fluid->pressure, x, y);
    case FIELD_CURL:
        return curl_at(fluid, x, y);
    case FIELD_DIVERGENCE:
        return divergence_at(fluid, x, y);
    case FIELD_SOLID:
        return 0;
    default:
        return *plane_at(&fluid->dyes[field], x, y);
    }
}

double fluid_sample(const Fluid *fluid, FluidField field, Vec2 point) {
    Vec2 place = fluid_place(fluid, point);
    place = (Vec2){clamp(place.x - 0.5, 0, fluid->columns - 1), clamp(place.y - 0.5, 0, fluid->rows - 1)};
    int west = (int)lesser(place.x, fluid->columns - 2);
    int south = (int)lesser(place.y, fluid->rows - 2);
    double sum = 0;
    double weights = 0;
    for (int y = south; y <= south + 1; y++)
        for (int x = west; x <= west + 1; x++) {
            bool counts = field == FIELD_SOLID || !*mask_at(&fluid->solid, x, y);
            double weight = counts * (1 - fabs(place.x - x)) * (1 - fabs(place.y - y));
            sum += weight * fluid_value(fluid, field, x, y);
            weights += weight;
        }
    return weights > 0 ? sum / weights : 0;
}

double fluid_amount(const Fluid *fluid, int dye) {
    double sum = 0;
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns; x++)
            sum += *plane_at(&fluid->dyes[dye], x, y);
    return sum * square(fluid->cell);
}

#include "fluid/brush.h"

#include "base/polygon.h"

#define NARROWEST_BELL 0.5 /* cells */
#define BELL_REACH 4.0     /* standard deviations */
#define FAINTEST 1e-30     /* less is dropped, before it can become denormal */

/* The cells from `first` up to `end` on each axis. */
typedef struct {
    int first[2], end[2];
} Patch;

static long patch_cells(Patch patch) {
    return (long)(patch.end[AXIS_X] - patch.first[AXIS_X]) * (patch.end[AXIS_Y] - patch.first[AXIS_Y]);
}

/* Those that touch a box, which is measured in cells. */
static Patch patch_over(const Fluid *fluid, Box box) {
    return (Patch){{(int)clamp(floor(box.low.x), 0, fluid->columns), (int)clamp(floor(box.low.y), 0, fluid->rows)},
                   {(int)clamp(ceil(box.high.x), 0, fluid->columns), (int)clamp(ceil(box.high.y), 0, fluid->rows)}};
}

/* A bell's height at a cell is the product of its heights at that column and that row. */
typedef struct {
    Patch patch;
    double heights[2][FLUID_LONGEST_SIDE];
} Bell;

/* `place` and `width` are in cells, and the heights are taken at whole numbers. */
static void shape_bell(Bell *bell, const Fluid *fluid, Vec2 place, double width) {
    const double middle[] = {place.x, place.y};
    bell->patch = patch_over(fluid, box_around((Vec2){place.x + 0.5, place.y + 0.5}, BELL_REACH * width));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++)
        for (int i = bell->patch.first[axis]; i < bell->patch.end[axis]; i++)
            bell->heights[axis][i] = exp(-0.5 * square((i - middle[axis]) / width));
}

static double open_height(const Bell *bell, const Fluid *fluid, int x, int y) {
    return *mask_at(&fluid->solid, x, y) ? 0 : bell->heights[AXIS_X][x] * bell->heights[AXIS_Y][y];
}

static double open_volume(const Bell *bell, const Fluid *fluid) {
    double volume = 0;
    for (int y = bell->patch.first[AXIS_Y]; y < bell->patch.end[AXIS_Y]; y++)
        for (int x = bell->patch.first[AXIS_X]; x < bell->patch.end[AXIS_X]; x++)
            volume += open_height(bell, fluid, x, y);
    return volume * square(fluid->cell);
}

static float tidy(double value, double limit) {
    return fabs(value) < FAINTEST ? 0 : (float)clamp(value, -limit, limit);
}

static void add_bell(Fluid *fluid, int dye, const Bell *bell, double peak) {
    for (int y = bell->patch.first[AXIS_Y]; y < bell->patch.end[AXIS_Y]; y++)
        for (int x = bell->patch.first[AXIS_X]; x < bell->patch.end[AXIS_X]; x++) {
            float *density = plane_at(&fluid->dyes[dye], x, y);
            *density = tidy(*density + peak * open_height(bell, fluid, x, y), FLUID_DENSEST);
        }
}

static long add_dyes(Fluid *fluid, const FluidSplat *splat, double seconds, double width) {
    Vec2 place = vec2_subtract(fluid_place(fluid, splat->centre), (Vec2){0.5, 0.5});
    bool is_inside = box_contains(fluid_bounds(fluid), splat->centre);
    Bell bell;
    bell.patch = (Patch){0}; /* its heights are too many to clear for each puff */
    double volume = 0;
    long work = 0;
    while (is_inside && volume == 0 && work < (long)fluid->columns * fluid->rows) {
        shape_bell(&bell, fluid, place, width);
        volume = open_volume(&bell, fluid);
        work += patch_cells(bell.patch);
        width *= 2;
    }
    for (int dye = 0; dye < fluid->dye_count; dye++) {
        DyeAccount *account = &fluid->accounts[dye];
        double amount = splat->dyes[dye] * seconds;
        account->added += amount;
        if (volume == 0)
            *(is_inside ? &account->faded : &account->blown_out) += amount;
        else if (amount > 0)
            add_bell(fluid, dye, &bell, amount / volume);
    }
    return work * (fluid->dye_count + 1);
}

static long stir(Fluid *fluid, const FluidSplat *splat, Axis axis, double grip, double width) {
    Vec2 first_face = axis == AXIS_X ? (Vec2){0, 0.5} : (Vec2){0.5, 0};
    double wanted = axis == AXIS_X ? splat->velocity.x : splat->velocity.y;
    Bell bell;
    shape_bell(&bell, fluid, vec2_subtract(fluid_place(fluid, splat->centre), first_face), width);
    for (int y = bell.patch.first[AXIS_Y]; y < bell.patch.end[AXIS_Y]; y++)
        for (int x = bell.patch.first[AXIS_X]; x < bell.patch.end[AXIS_X]; x++) {
            float *speed = plane_at(&fluid->velocity[axis], x, y);
            *speed = tidy(*speed + grip * open_height(&bell, fluid, x, y) * (wanted - *speed), FLUID_FASTEST);
        }
    return patch_cells(bell.patch);
}

long fluid_splat(Fluid *fluid, const FluidSplat *splat, double seconds, double grip) {
    double width = greater(splat->radius / fluid->cell, NARROWEST_BELL);
    long work = add_dyes(fluid, splat, seconds, width);
    for (Axis axis = AXIS_X; axis <= AXIS_Y && splat->stirs; axis++)
        work += stir(fluid, splat, axis, grip, width);
    return work;
}

void fluid_set_solid(Fluid *fluid, int x, int y, bool solid) {
    uint8_t *cell = mask_at(&fluid->solid, x, y);
    fluid->reshaped |= *cell != solid;
    *cell = solid;
    for (int dye = 0; dye < fluid->dye_count && solid; dye++) {
        fluid->accounts[dye].faded += *plane_at(&fluid->dyes[dye], x, y) * square(fluid->cell);
        *plane_at(&fluid->dyes[dye], x, y) = 0;
    }
}

long fluid_paint_line(Fluid *fluid, Vec2 from, Vec2 to, double radius, bool solid) {
    Vec2 start = fluid_place(fluid, from);
    Vec2 end = fluid_place(fluid, to);
    Vec2 direction = vec2_unit(vec2_subtract(end, start));
    /* A square's reach across the line: so the cells share faces, and neither a wall nor a street leaks. */
    double reach = greater(radius / fluid->cell, (fabs(direction.x) + fabs(direction.y)) / 2);
    Patch patch = patch_over(fluid, box_grow(box_between(start, end), reach));
    for (int y = patch.first[AXIS_Y]; y < patch.end[AXIS_Y]; y++)
        for (int x = patch.first[AXIS_X]; x < patch.end[AXIS_X]; x++)
            if (segment_distance(start, end, (Vec2){x + 0.5, y + 0.5}) <= reach)
                fluid_set_solid(fluid, x, y, solid);
    return patch_cells(patch);
}

long fluid_paint_rings(Fluid *fluid, const Vec2Array *rings, int count, bool solid) {
    Box bounds = box_empty();
    long corners = 0;
    for (int i = 0; i < count; i++) {
        corners += rings[i].count;
        array_each(point, &rings[i])
            bounds = box_include(bounds, fluid_place(fluid, *point));
    }
    if (box_is_empty(bounds))
        return 0;
    Patch patch = patch_over(fluid, bounds);
    for (int y = patch.first[AXIS_Y]; y < patch.end[AXIS_Y]; y++)
        for (int x = patch.first[AXIS_X]; x < patch.end[AXIS_X]; x++) {
            Vec2 middle = vec2_advance(fluid->corner, (Vec2){x + 0.5, y + 0.5}, fluid->cell);
            bool is_inside = false;
            for (int i = 0; i < count; i++)
                is_inside ^= ring_contains(rings[i].items, rings[i].count, middle);
            if (is_inside)
                fluid_set_solid(fluid, x, y, solid);
        }
    return patch_cells(patch) * corners;
}

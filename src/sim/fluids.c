#include "sim/fluids.h"

#include "fluid/brush.h"

#define LONGEST_DRIVEN_LAG 0.5 /* s */
#define CLOCK_PLAY 1e-6        /* s; sums of steps are not exact */

void fluids_free(Fluids *fluids) {
    array_each(fluid, fluids)
        fluid_free(*fluid);
    array_free(fluids);
}

int fluids_find(const Fluids *fluids, const char *name) {
    int index = fluids->count - 1;
    while (index >= 0 && strcmp(fluids->items[index]->name, name) != 0)
        index--;
    return index;
}

long fluids_count_cells(const Fluids *fluids) {
    long cells = 0;
    array_each(fluid, fluids)
        cells += (long)(*fluid)->columns * (*fluid)->rows;
    return cells;
}

static void catch_up(Fluid *fluid, double time) {
    double interval = greater(fluid->params.interval, SHORTEST_FLUID_STEP);
    fluid->driven = fluid->driven && fluid->params.backend == BACKEND_GL;
    fluid->time = greater(fluid->time, time - interval - 2 * LONGEST_DRIVEN_LAG);
    while (fluid->time + interval < time + CLOCK_PLAY - fluid->driven * LONGEST_DRIVEN_LAG)
        fluid_step(fluid, interval, NULL);
}

void fluids_catch_up(Fluids *fluids, double time) {
    array_each(fluid, fluids)
        if ((*fluid)->params.interval > 0)
            catch_up(*fluid, time);
}

static long clear_streets(Fluid *walls, const Map *map) {
    long work = 0;
    Vec2Array points = {0};
    ecs_each(Road, road, map->roads) {
        if (road->level < 0 || !road->profile->users || road->centre.segments.count == 0)
            continue;
        array_clear(&points);
        path_flatten(&road->centre, 0, road->centre.length, 0, walls->cell / 4, &points);
        for (int i = 1; i < points.count; i++)
            work += fluid_paint_line(walls, points.items[i - 1], points.items[i], 0, false);
    }
    array_free(&points);
    return work;
}

/* They are drawn apart first, so that a street under a roof keeps its dye. */
long fluid_follow_map(Fluid *fluid, const Map *map) {
    Fluid walls = {.corner = fluid->corner,
                   .cell = fluid->cell,
                   .columns = fluid->columns,
                   .rows = fluid->rows,
                   .solid = plane_create_mask(fluid->columns, fluid->rows)};
    long work = (long)fluid->columns * fluid->rows;
    ecs_each(Area, area, map->areas)
        if (area->height > 0)
            work += fluid_paint_rings(&walls, area->rings.items, area->rings.count, true);
    work += clear_streets(&walls, map);
    for (int y = 0; y < fluid->rows; y++)
        for (int x = 0; x < fluid->columns; x++)
            fluid_set_solid(fluid, x, y, *mask_at(&walls.solid, x, y));
    plane_free(&walls.solid);
    return work;
}

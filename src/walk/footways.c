#include "walk/footways.h"

#define CELL_SIZE 24.0     /* m */
#define FIRST_RANGE 12.0   /* m in which the nearest is first looked for */
#define OTHER_LEVEL 6.0    /* m further off that a strip on another level seems */
#define ROUGHNESS 1.5      /* m likewise, for one that is not paved */
#define CROSSING_REACH 1.4 /* m from its line within which one is on a crossing */

int footways_add_corner(Footways *footways, Vec2 position) {
    array_push(&footways->corners, (Waymark){.position = position, .island = ANY_ISLAND});
    return footways->corners.count - 1;
}

void footways_add_strip(Footways *footways, int from, int to, Strip model) {
    Vec2 start = footways->corners.items[from].position;
    Vec2 end = footways->corners.items[to].position;
    int pieces = model.is_crossing ? 1 : 1 + (int)(vec2_distance(start, end) / LONGEST_STRIP);
    model.length = vec2_distance(start, end) / pieces;
    model.ends[END] = from;
    for (int piece = 1; piece <= pieces; piece++) {
        model.ends[START] = model.ends[END];
        model.ends[END] =
            piece == pieces ? to : footways_add_corner(footways, vec2_lerp(start, end, (double)piece / pieces));
        array_push(&footways->strips, model);
    }
}

void footways_file(Footways *footways) {
    grid_free(&footways->grid);
    footways->grid = (Grid){.cell_size = CELL_SIZE};
    for (int i = 0; i < footways->strips.count; i++) {
        const Strip *strip = &footways->strips.items[i];
        grid_insert(&footways->grid, i,
                    box_between(strip_end(footways, strip, START), strip_end(footways, strip, END)));
    }
}

static void link_corners(Footways *footways) {
    Waymark *corners = footways->corners.items;
    array_each(strip, &footways->strips)
        for (int end = START; end <= END; end++)
            corners[strip->ends[end]].count++;
    int total = 0;
    array_each(corner, &footways->corners) {
        corner->first = total;
        total += corner->count;
        corner->count = 0;
    }
    array_resize(&footways->links, total);
    for (int i = 0; i < footways->strips.count; i++)
        for (int end = START; end <= END; end++) {
            Waymark *corner = &corners[footways->strips.items[i].ends[end]];
            footways->links.items[corner->first + corner->count++] = i;
        }
}

static void flood_island(Footways *footways, int seed) {
    IntArray *open = &footways->found;
    array_clear(open);
    array_push(open, seed);
    while (open->count > 0) {
        Waymark *corner = &footways->corners.items[open->items[--open->count]];
        if (corner->island != ANY_ISLAND)
            continue;
        corner->island = seed;
        for (int i = 0; i < corner->count; i++)
            for (int end = START; end <= END; end++)
                array_push(open, footways->strips.items[footways->links.items[corner->first + i]].ends[end]);
    }
}

void footways_meet_map(Footways *footways, const Map *map) {
    if (footways->is_made && footways->revision == map->revision)
        return;
    footways_free(footways);
    footways_lay_streets(footways, map);
    footways_lay_paths(footways, map);
    footways_file(footways);
    link_corners(footways);
    for (int i = 0; i < footways->corners.count; i++)
        flood_island(footways, i);
    footways->is_made = true;
    footways->revision = map->revision;
}

void footways_free(Footways *footways) {
    array_free(&footways->corners);
    array_free(&footways->strips);
    array_free(&footways->links);
    array_free(&footways->found);
    grid_free(&footways->grid);
    *footways = (Footways){0};
}

Foothold footways_nearest(Footways *footways, Vec2 point, int level, double range, int island) {
    Foothold best = {.strip = -1};
    double least = INFINITY;
    double reach = 0;
    while (reach < range && least > reach) {
        reach = lesser(greater(3 * reach, FIRST_RANGE), range);
        array_clear(&footways->found);
        grid_collect(&footways->grid, box_around(point, reach), &footways->found);
        array_each(index, &footways->found) {
            const Strip *strip = &footways->strips.items[*index];
            if (strip->is_crossing || (island != ANY_ISLAND && strip_island(footways, *index) != island))
                continue;
            Foothold hold = strip_foothold(footways, *index, point);
            double seeming = hold.distance + OTHER_LEVEL * (strip->level != level) + ROUGHNESS * strip->is_rough;
            if (hold.distance <= range && seeming < least) {
                least = seeming;
                best = hold;
            }
        }
    }
    return best;
}

Foothold footways_or_crossing(Footways *footways, Vec2 point, int level, Foothold hold) {
    array_clear(&footways->found);
    grid_collect(&footways->grid, box_around(point, CROSSING_REACH), &footways->found);
    array_each(index, &footways->found) {
        const Strip *strip = &footways->strips.items[*index];
        Foothold other = strip_foothold(footways, *index, point);
        if (strip->is_crossing && strip->level == level && other.distance < lesser(hold.distance, CROSSING_REACH))
            hold = other;
    }
    return hold;
}

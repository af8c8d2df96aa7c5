#include "paint/painter.h"

#include "paint/bays.h"

#define BOUNDS_MARGIN 16.0 /* m, for shadows, pavements round a junction and lines widened from afar */

void paint_entity(const Painter *painter, Entity entity) {
    const Road *road = map_road(painter->map, entity);
    const Junction *junction = map_junction(painter->map, entity);
    const Area *area = ecs_get(painter->map->areas, entity);
    if (ecs_has(painter->map->former_roads, entity))
        paint_former_road(painter, road);
    else if (road)
        paint_road(painter, road);
    else if (junction)
        paint_junction(painter, junction);
    else if (area)
        paint_area(painter, area);
    if (road)
        paint_bays(painter, entity);
    if (road && ecs_has(painter->map->constructions, entity))
        paint_construction(painter, road);
}

static Box road_bounds(const Road *road, double from, double to) {
    return box_grow(path_bounds(&road->centre, from, to), greater(road->profile->left_edge, road->profile->right_edge));
}

static Box junction_bounds(const Map *map, const Junction *junction) {
    Box bounds = box_around(junction->centre, 0);
    array_each(arm, &junction->arms) {
        const Road *road = map_road(map, arm->road);
        double from = arm->end == START ? 0 : road->centre.length - road->trims[END];
        bounds = box_union(bounds, road_bounds(road, from, from + road->trims[arm->end]));
    }
    array_each(turn, &junction->turns)
        bounds = box_union(bounds, (*turn)->bounds);
    array_each(disc, &junction->discs)
        bounds = box_union(bounds, box_around(disc->centre, disc->radius));
    return bounds;
}

static Box former_road_bounds(const Road *road) {
    Box bounds = box_empty();
    array_each(lane, &road->lanes) {
        bounds = box_union(bounds, (*lane)->bounds);
        array_each(turn, &(*lane)->next)
            bounds = box_union(bounds, (*turn)->bounds);
    }
    return bounds;
}

Box paint_bounds(const Map *map, Entity entity) {
    const Road *road = map_road(map, entity);
    const Junction *junction = map_junction(map, entity);
    const Area *area = ecs_get(map->areas, entity);
    Box bounds = box_empty();
    if (ecs_has(map->former_roads, entity))
        bounds = former_road_bounds(road);
    else if (road)
        bounds = road_bounds(road, 0, road->centre.length);
    else if (junction)
        bounds = junction_bounds(map, junction);
    else if (area)
        bounds = area->bounds;
    return box_grow(bounds, BOUNDS_MARGIN);
}

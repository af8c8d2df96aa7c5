/* Adding nodes, roads, bans and areas, each as one change. */
#include "base/curve.h"
#include "map/derive.h"
#include "map/history.h"
#include "map/reshape.h"

#include <assert.h>

#define SHORTEST_ROAD 0.2    /* m */
#define LONGEST_ROAD 5e4     /* m; the grid files a lane under every cell of its bounding box */
#define CURVE_TOLERANCE 0.04 /* m */

bool map_check_position(Vec2 point, Error *error) {
    if (fabs(point.x) <= MAP_EXTENT && fabs(point.y) <= MAP_EXTENT)
        return true;
    return error_set(error, "(%g, %g) is not within %g km of the origin", point.x, point.y, MAP_EXTENT / 1000);
}

static Entity spawn_thing(Map *map) {
    Entity entity = ecs_spawn(map->ecs);
    array_push(&map->things, entity);
    ecs_add(map->ecs, entity, map->serials, &map->things.count);
    return entity;
}

Entity map_add_node(Map *map, const Node *node, Error *error) {
    if (!map_check_position(node->position, error))
        return (Entity){0};
    Entity entity = spawn_thing(map);
    map_change(map, (MapChange){CHANGE_OF_NODE, entity, .present = true, .node = *node});
    return entity;
}

static void trace_shape(const RoadDef *def, Vec2 start, Vec2 end, Road *road) {
    for (int i = 0; i < def->shape_count && def->curved; i++)
        array_push(&road->controls, def->shape[i]);
    if (road->controls.count == 1) {
        quadratic_flatten((Quadratic){start, def->shape[0], end}, CURVE_TOLERANCE, &road->points);
    } else if (road->controls.count == 2) {
        cubic_flatten((Cubic){start, def->shape[0], def->shape[1], end}, CURVE_TOLERANCE, &road->points);
    } else {
        array_push(&road->points, start);
        for (int i = 0; i < def->shape_count; i++)
            array_push(&road->points, def->shape[i]);
        array_push(&road->points, end);
    }
    for (int i = 1; i < road->points.count; i++)
        road->length += vec2_distance(road->points.items[i - 1], road->points.items[i]);
}

static char *copy_if_any(const char *text) {
    return text && *text ? memory_copy_text(text) : NULL;
}

bool road_make(const RoadDef *def, Vec2 start, Vec2 end, Road *road, Error *error) {
    for (int i = 0; i < def->shape_count; i++)
        if (!map_check_position(def->shape[i], error))
            return false;
    *road = (Road){.nodes = {def->nodes[START], def->nodes[END]},
                   .radius = def->radius,
                   .profile = def->profile,
                   .level = def->level,
                   .speed_limit = def->speed_limit,
                   .rank = def->rank,
                   .source_id = def->source_id,
                   .crossings = {def->crossings[START], def->crossings[END]},
                   .name = copy_if_any(def->name),
                   .role = copy_if_any(def->role),
                   .signs = {copy_if_any(def->signs[START]), copy_if_any(def->signs[END])}};
    trace_shape(def, start, end, road);
    if (def->exact)
        road->exact = path_parallel(def->exact, 0, def->exact->length, 0);
    bool is_short = road->length < SHORTEST_ROAD;
    if (!is_short && road->length <= LONGEST_ROAD)
        return true;
    road_release(road);
    if (is_short)
        return error_set(error, "a road cannot begin and end in the same place");
    return error_set(error, "a road can be at most %g km long; positions are in metres", LONGEST_ROAD / 1000);
}

RoadDef road_def(const Road *road) {
    bool curved = road->controls.count > 0;
    return (RoadDef){.nodes = {road->nodes[START], road->nodes[END]},
                     .shape = curved ? road->controls.items : road->points.items + 1,
                     .shape_count = curved ? road->controls.count : road->points.count - 2,
                     .curved = curved,
                     .radius = road->radius,
                     .exact = road->exact.length > 0 ? &road->exact : NULL,
                     .profile = road->profile,
                     .level = road->level,
                     .speed_limit = road->speed_limit,
                     .rank = road->rank,
                     .source_id = road->source_id,
                     .crossings = {road->crossings[START], road->crossings[END]},
                     .name = road->name,
                     .role = road->role,
                     .signs = {road->signs[START], road->signs[END]}};
}

Entity map_put_road(Map *map, Entity entity, const RoadDef *def, bool quiet, Error *error) {
    const Node *ends[2] = {map_node(map, def->nodes[START]), map_node(map, def->nodes[END])};
    const Road *old = map_road(map, entity);
    assert(ends[START] && ends[END]);
    for (int end = START; end <= END; end++) {
        bool is_there =
            old && (entity_equal(old->nodes[START], def->nodes[end]) || entity_equal(old->nodes[END], def->nodes[end]));
        if (!is_there && ends[end]->roads.count >= MOST_ROADS_AT_NODE) {
            error_set(error, "no more than %d roads can meet at one node", MOST_ROADS_AT_NODE);
            return (Entity){0};
        }
    }
    MapChange change = {CHANGE_OF_ROAD, .present = true, .quiet = quiet};
    if (!road_make(def, ends[START]->position, ends[END]->position, &change.road, error))
        return (Entity){0};
    change.entity = old ? entity : spawn_thing(map);
    map_change(map, change);
    return change.entity;
}

Entity map_add_road(Map *map, const RoadDef *def, Error *error) {
    return map_put_road(map, (Entity){0}, def, false, error);
}

void map_remove_road(Map *map, Entity entity) {
    ecs_remove(map->ecs, entity, map->heirs);
    map_change(map, (MapChange){CHANGE_OF_ROAD, entity, .present = false});
}

void map_set_control(Map *map, Entity node, Control control) {
    MapChange change = {CHANGE_OF_NODE, node, .present = true, .node = *map_node(map, node)};
    change.node.control = control;
    map_change(map, change);
}

void map_add_ban(Map *map, const Entity *roads, int count, Users users) {
    Ban ban = {0};
    for (int i = 0; i < count; i++)
        array_push(&ban.roads, roads[i]);
    array_push(&map_road(map, roads[count - 1])->bans, map->bans.count);
    array_push(&map->bans, ban);
    map_change(map, (MapChange){CHANGE_OF_BAN, .ban = map->bans.count - 1, .users = users});
}

Entity map_add_area(Map *map, const Area *area) {
    MapChange change = {CHANGE_OF_AREA, ecs_spawn(map->ecs), .present = true, .area = *area};
    change.area.bounds = box_empty();
    array_each(ring, &area->rings)
        array_each(point, ring)
            change.area.bounds = box_include(change.area.bounds, *point);
    map_change(map, change);
    return change.entity;
}

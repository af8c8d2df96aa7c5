#include "map/reshape.h"

#include "base/curve.h"
#include "base/polygon.h"
#include "map/bans.h"
#include "map/derive.h"
#include "map/history.h"

#define SHORTEST_PIECE 0.5 /* m */
#define DETAIL_PLAY 0.3    /* m by which what is drawn on a roof may overhang it */
#define GROUND_STEP 1.0    /* m between the points of a road that are tested against a building */
#define WIDEST_TREE 22.0   /* m from corner to corner of its bounds */

enum { CURVE_SAMPLES = 1000, LOWEST_TREE_LAYER = 5 };

/* The points of a mapped road follow the moved end by their share of the way towards it, so it keeps its character. */
static bool drag_road(Map *map, Entity entity, Entity node, Vec2 shift, Error *error) {
    const Road *road = map_road(map, entity);
    RoadDef def = road_def(road);
    bool moves[2] = {entity_equal(road->nodes[START], node), entity_equal(road->nodes[END], node)};
    Vec2Array shape = {0};
    double along = 0;
    for (int i = 0; i < def.shape_count; i++) {
        along += def.curved ? road->length / (def.shape_count + 1) : vec2_distance(road->points.items[i], def.shape[i]);
        double share = along / road->length;
        array_push(&shape, vec2_advance(def.shape[i], shift, moves[START] * (1 - share) + moves[END] * share));
    }
    def.shape = shape.items;
    def.exact = NULL;
    bool sound = !entity_is_none(map_put_road(map, entity, &def, false, error));
    array_free(&shape);
    return sound;
}

static EntityArray roads_at(const Map *map, Entity node) {
    EntityArray roads = {0};
    array_each(road, &map_node(map, node)->roads)
        array_push(&roads, *road);
    return roads;
}

bool map_reshape_node(Map *map, Entity entity, const Node *node, Error *error) {
    if (!map_check_position(node->position, error))
        return false;
    MapChange change = {CHANGE_OF_NODE, entity, .present = true, .node = *map_node(map, entity)};
    Vec2 shift = vec2_subtract(node->position, change.node.position);
    change.node.position = node->position;
    change.node.edge = node->edge;
    change.node.radius = node->radius;
    map_change(map, change);
    if (vec2_length(shift) == 0)
        return true;
    EntityArray roads = roads_at(map, entity);
    bool sound = true;
    array_each(road, &roads)
        sound = sound && drag_road(map, *road, entity, shift, error);
    array_free(&roads);
    return sound;
}

static bool touches(const Map *map, Entity road, Entity node) {
    const Road *known = map_road(map, road);
    return known && (entity_equal(known->nodes[START], node) || entity_equal(known->nodes[END], node));
}

static bool move_road_end(Map *map, Entity entity, Entity node, Entity into, Error *error) {
    RoadDef def = road_def(map_road(map, entity));
    for (int end = START; end <= END; end++)
        def.nodes[end] = entity_equal(def.nodes[end], node) ? into : def.nodes[end];
    return !entity_is_none(map_put_road(map, entity, &def, false, error));
}

bool map_merge_nodes(Map *map, Entity node, Entity into, Error *error) {
    if (entity_equal(node, into))
        return error_set(error, "a node cannot be merged with itself");
    EntityArray roads = roads_at(map, node);
    array_each(road, &roads)
        if (touches(map, *road, into))
            map_remove_road(map, *road);
    Node moved = *map_node(map, node);
    moved.position = map_node(map, into)->position;
    bool sound = map_reshape_node(map, node, &moved, error);
    array_each(road, &roads)
        sound = sound && (!map_road(map, *road) || move_road_end(map, *road, node, into, error));
    array_free(&roads);
    if (sound && moved.control.rule && !map_node(map, into)->control.rule)
        map_set_control(map, into, moved.control);
    if (sound)
        map_remove_node(map, node);
    return sound;
}

void map_remove_node(Map *map, Entity entity) {
    while (map_node(map, entity)->roads.count > 0)
        map_remove_road(map, map_node(map, entity)->roads.items[0]);
    map_change(map, (MapChange){CHANGE_OF_NODE, entity, .present = false});
}

bool map_reverse_road(Map *map, Entity entity, Error *error) {
    const Road *road = map_road(map, entity);
    RoadDef def = road_def(road);
    Vec2Array shape = {0};
    for (int i = def.shape_count - 1; i >= 0; i--)
        array_push(&shape, def.shape[i]);
    def.shape = shape.items;
    for (int end = START; end <= END; end++) {
        def.nodes[end] = road->nodes[1 - end];
        def.signs[end] = road->signs[1 - end];
        def.crossings[end] = road->crossings[1 - end];
    }
    Path exact = path_parallel(&road->exact, 0, road->exact.length, 0);
    path_reverse(&exact);
    def.exact = def.exact ? &exact : NULL;
    bool sound = !entity_is_none(map_put_road(map, entity, &def, false, error));
    array_free(&shape);
    path_free(&exact);
    return sound;
}

/* Of the two pieces of a road. */
typedef struct {
    Vec2Array shapes[2];
    Path centres[2];
} Pieces;

static void split_curve(const Road *road, Vec2 point, Pieces *pieces) {
    const Vec2 *controls = road->controls.items;
    Quadratic quadratic = {road->points.items[0], controls[0], array_last(&road->points)};
    Cubic cubic = {quadratic.start, controls[0], array_last(&road->controls), quadratic.end};
    bool is_cubic = road->controls.count == 2;
    double nearest = 0;
    double least = INFINITY;
    for (int i = 1; i < CURVE_SAMPLES; i++) {
        double share = (double)i / CURVE_SAMPLES;
        double distance =
            vec2_distance(is_cubic ? cubic_point(cubic, share) : quadratic_point(quadratic, share), point);
        nearest = distance < least ? share : nearest;
        least = lesser(least, distance);
    }
    Quadratic quadratics[2];
    Cubic cubics[2];
    quadratic_split(quadratic, nearest, &quadratics[START], &quadratics[END]);
    cubic_split(cubic, nearest, &cubics[START], &cubics[END]);
    for (int end = START; end <= END; end++) {
        array_push(&pieces->shapes[end], is_cubic ? cubics[end].first_control : quadratics[end].control);
        if (is_cubic)
            array_push(&pieces->shapes[end], cubics[end].second_control);
    }
}

static void split_corners(const Road *road, Vec2 point, Pieces *pieces) {
    const Vec2 *points = road->points.items;
    int nearest = 0;
    for (int i = 1; i < road->points.count - 1; i++)
        if (segment_distance(points[i], points[i + 1], point) <
            segment_distance(points[nearest], points[nearest + 1], point))
            nearest = i;
    for (int i = 1; i < road->points.count - 1; i++)
        array_push(&pieces->shapes[i > nearest], points[i]);
}

/* The ban's roads, with the heirs that it runs along in place of the one that is split. Gives their count. */
static int inherit_ban(const Map *map, const Ban *ban, Entity split, const Heirs *heirs, Entity *roads) {
    const Entity *ends = map_road(map, split)->nodes;
    int count = 0;
    for (int i = 0; i < ban->roads.count && count < LONGEST_BAN - 1; i++) {
        if (!entity_equal(ban->roads.items[i], split)) {
            roads[count++] = ban->roads.items[i];
            continue;
        }
        if (i > 0)
            roads[count++] = heirs->roads[!touches(map, ban->roads.items[i - 1], ends[START])];
        if (i + 1 < ban->roads.count)
            roads[count++] = heirs->roads[touches(map, ban->roads.items[i + 1], ends[END])];
    }
    return count;
}

static bool ban_needs(const Map *map, const Ban *ban, Entity road) {
    bool names_it = false;
    array_each(each, &ban->roads) {
        if (!map_road(map, *each))
            return false;
        names_it = names_it || entity_equal(*each, road);
    }
    return names_it && ban->users;
}

static void pass_on_bans(Map *map, Entity split, const Heirs *heirs) {
    for (int index = map->bans.count - 1; index >= 0; index--) {
        const Ban *ban = &map->bans.items[index];
        Entity roads[LONGEST_BAN];
        if (ban_needs(map, ban, split))
            map_add_ban(map, roads, inherit_ban(map, ban, split, heirs, roads), ban->users);
    }
}

static bool add_heirs(Map *map, Entity entity, Entity node, const Pieces *pieces, Heirs *heirs, Error *error) {
    for (int end = START; end <= END; end++) {
        RoadDef def = road_def(map_road(map, entity));
        def.nodes[1 - end] = node;
        def.signs[1 - end] = NULL;
        def.crossings[1 - end] = false;
        def.shape = pieces->shapes[end].items;
        def.shape_count = pieces->shapes[end].count;
        def.exact = &pieces->centres[end];
        heirs->roads[end] = map_put_road(map, (Entity){0}, &def, true, error);
        if (entity_is_none(heirs->roads[end]))
            return false;
        const Construction *construction = ecs_get(map->constructions, entity);
        if (construction)
            ecs_add(map->ecs, heirs->roads[end], map->constructions, &(Construction){construction->seconds});
    }
    pass_on_bans(map, entity, heirs);
    map_change(map, (MapChange){CHANGE_OF_ROAD, entity, .quiet = true});
    ecs_add(map->ecs, entity, map->heirs, heirs);
    return true;
}

Entity map_split_road(Map *map, Entity entity, double share, Error *error) {
    const Road *road = map_road(map, entity);
    Path centre = road_fit_centre(road);
    double distance = share * centre.length;
    Entity node = {0};
    if (lesser(distance, centre.length - distance) >= SHORTEST_PIECE) {
        Vec2 point = path_pose(&centre, distance, 0).position;
        Pieces pieces = {
            .centres = {path_parallel(&centre, 0, distance, 0), path_parallel(&centre, distance, centre.length, 0)}};
        (road->controls.count > 0 ? split_curve : split_corners)(road, point, &pieces);
        node = map_add_node(map, &(Node){.position = point}, error);
        if (!entity_is_none(node) && !add_heirs(map, entity, node, &pieces, &(Heirs){.share = share}, error))
            node = (Entity){0};
        for (int end = START; end <= END; end++) {
            array_free(&pieces.shapes[end]);
            path_free(&pieces.centres[end]);
        }
    } else {
        error_set(error, "a road cannot be split within %g m of its end", SHORTEST_PIECE);
    }
    path_free(&centre);
    return node;
}

void map_lift_ban(Map *map, const Entity *roads, int count) {
    array_each(index, &map_road(map, roads[count - 1])->bans) {
        const Ban *ban = &map->bans.items[*index];
        if (ban->users && ban->roads.count == count && memcmp(ban->roads.items, roads, count * sizeof *roads) == 0)
            map_change(map, (MapChange){CHANGE_OF_BAN, .ban = *index});
    }
}

static bool ring_is_within(const Vec2Array *ring, Vec2 point, double reach) {
    for (int i = 0; i < ring->count; i++)
        if (segment_distance(ring->items[i], ring->items[(i + 1) % ring->count], point) < reach)
            return true;
    return ring_contains(ring->items, ring->count, point);
}

static bool stands_on(const Area *area, const Path *centre, double reach) {
    Box near = box_grow(area->bounds, reach);
    int steps = (int)ceil(centre->length / GROUND_STEP);
    for (int i = 0; i <= steps; i++) {
        Vec2 point = path_pose(centre, centre->length * i / steps, 0).position;
        if (box_contains(near, point) && ring_is_within(&area->rings.items[0], point, reach))
            return true;
    }
    return false;
}

/* A tree has no height, for it is drawn with a shadow of its own. */
static bool is_upright(const Area *area) {
    return area->height > 0 || (area->surface.layer >= LOWEST_TREE_LAYER &&
                                vec2_distance(area->bounds.low, area->bounds.high) < WIDEST_TREE);
}

/* Such as the shaded side of a roof. */
static bool is_detail_of(const Area *detail, const Area *building) {
    Box roof = box_grow(building->bounds, DETAIL_PLAY);
    const Vec2Array *outline = &building->rings.items[0];
    return detail->height == 0 && detail->surface.layer >= building->surface.layer &&
           box_contains(roof, detail->bounds.low) && box_contains(roof, detail->bounds.high) &&
           ring_contains(outline->items, outline->count, box_centre(detail->bounds));
}

static bool is_detail_of_any(const Map *map, const Area *detail, const EntityArray *buildings) {
    array_each(building, buildings)
        if (is_detail_of(detail, ecs_get(map->areas, *building)))
            return true;
    return false;
}

int map_clear_ground(Map *map, const Path *centre, double reach) {
    Box bounds = box_grow(path_bounds(centre, 0, centre->length), reach);
    Box razed = box_empty();
    const EntityArray *all = &map->areas->members.entities;
    const Area *areas = (const Area *)(void *)map->areas->values;
    EntityArray buildings = {0};
    EntityArray details = {0};
    for (int i = 0; i < all->count; i++)
        if (box_overlaps(areas[i].bounds, bounds) && is_upright(&areas[i]) && stands_on(&areas[i], centre, reach)) {
            array_push(&buildings, all->items[i]);
            razed = box_union(razed, areas[i].bounds);
        }
    for (int i = 0; i < all->count && buildings.count > 0; i++)
        if (box_overlaps(areas[i].bounds, razed) && is_detail_of_any(map, &areas[i], &buildings))
            array_push(&details, all->items[i]);
    array_each(area, &buildings)
        map_change(map, (MapChange){CHANGE_OF_AREA, *area, .present = false});
    /* A tree is also a detail of itself, and a second change would bring it back. */
    array_each(area, &details)
        if (ecs_has(map->areas, *area))
            map_change(map, (MapChange){CHANGE_OF_AREA, *area, .present = false});
    int count = buildings.count;
    array_free(&buildings);
    array_free(&details);
    return count;
}

#include "map/derive.h"

#define TRACK_CELL 64.0   /* m */
#define SHORTEST_ROAD 0.2 /* m */

static void release_node(void *data) {
    array_free(&((Node *)data)->roads);
}

static void release_road(void *data) {
    Road *road = data;
    array_free(&road->points);
    array_free(&road->bans);
    array_free(&road->lanes);
    path_free(&road->centre);
    free(road->name);
    free(road->role);
    free(road->signs[START]);
    free(road->signs[END]);
}

static void release_junction(void *data) {
    Junction *junction = data;
    array_free(&junction->nodes);
    array_free(&junction->arms);
    array_free(&junction->links);
    array_free(&junction->turns);
    array_free(&junction->discs);
    array_free(&junction->marks);
    array_free(&junction->yields);
}

static void release_area(void *data) {
    Area *area = data;
    array_each(ring, &area->rings)
        array_free(ring);
    array_free(&area->rings);
}

static Component *add_step(Map *map, const char *name, long (*refresh)(void *, Entity)) {
    Component *stale = ecs_register(map->ecs, &(ComponentDef){.name = name});
    schedule_add_catch_up(map->schedule, &(CatchUp){.name = name, .stale = stale, .context = map, .refresh = refresh});
    return stale;
}

Map *map_create(Schedule *schedule) {
    Map *map = NEW(Map);
    *map = (Map){.ecs = schedule->ecs, .schedule = schedule, .track_grid = {.cell_size = TRACK_CELL}};
    map->nodes = ecs_register(map->ecs, &(ComponentDef){"node", sizeof(Node), release_node});
    map->roads = ecs_register(map->ecs, &(ComponentDef){"road", sizeof(Road), release_road});
    map->junctions = ecs_register(map->ecs, &(ComponentDef){"junction", sizeof(Junction), release_junction});
    map->areas = ecs_register(map->ecs, &(ComponentDef){"area", sizeof(Area), release_area});
    map->stale_picture = ecs_register(map->ecs, &(ComponentDef){.name = "picture"});
    map->stale_shape = add_step(map, "road shapes", derive_shape);
    map->stale_junction = add_step(map, "junctions", derive_junction);
    map->stale_trims = add_step(map, "short roads", derive_trims);
    map->stale_lanes = add_step(map, "lanes", derive_lanes);
    map->stale_turns = add_step(map, "turns", derive_turns);
    map->stale_zones = add_step(map, "zones", derive_zones);
    return map;
}

void map_free(Map *map) {
    array_each(track, &map->tracks)
        if (*track)
            track_free(*track);
    array_each(profile, &map->profiles)
        profile_free(*profile);
    array_each(ban, &map->bans)
        array_free(&ban->roads);
    array_free(&map->tracks);
    array_free(&map->free_track_ids);
    array_free(&map->recent_waits);
    array_free(&map->profiles);
    array_free(&map->bans);
    array_free(&map->bodies);
    array_each(rig, &map->rigs)
        array_free(&rig->trailers);
    array_free(&map->rigs);
    grid_free(&map->track_grid);
    free(map);
}

void map_settle(Map *map) {
    schedule_catch_up(map->schedule, BUDGET_UNLIMITED);
}

static bool check_position(Vec2 point, Error *error) {
    if (fabs(point.x) <= MAP_EXTENT && fabs(point.y) <= MAP_EXTENT)
        return true;
    return error_set(error, "(%g, %g) is not within %g km of the origin", point.x, point.y, MAP_EXTENT / 1000);
}

Entity map_add_node(Map *map, const Node *node, Error *error) {
    if (!check_position(node->position, error))
        return (Entity){0};
    Entity entity = ecs_spawn(map->ecs);
    ecs_add(map->ecs, entity, map->nodes, node);
    return entity;
}

static bool trace_road(const Map *map, const RoadDef *def, Road *road, Error *error) {
    array_push(&road->points, map_node(map, def->nodes[START])->position);
    for (int i = 0; i <= def->shape_count; i++) {
        Vec2 point = i < def->shape_count ? def->shape[i] : map_node(map, def->nodes[END])->position;
        if (!check_position(point, error))
            return false;
        road->length += vec2_distance(array_last(&road->points), point);
        array_push(&road->points, point);
    }
    if (road->length < SHORTEST_ROAD)
        return error_set(error, "a road cannot begin and end in the same place");
    for (int end = START; end <= END; end++)
        if (map_node(map, def->nodes[end])->roads.count >= MOST_ROADS_AT_NODE)
            return error_set(error, "no more than %d roads can meet at one node", MOST_ROADS_AT_NODE);
    return true;
}

static char *copy_if_any(const char *text) {
    return text ? memory_copy_text(text) : NULL;
}

Entity map_add_road(Map *map, const RoadDef *def, Error *error) {
    Road road = {.nodes = {def->nodes[START], def->nodes[END]},
                 .profile = def->profile,
                 .level = def->level,
                 .speed_limit = def->speed_limit,
                 .rank = def->rank,
                 .source_id = def->source_id};
    if (!trace_road(map, def, &road, error)) {
        release_road(&road);
        return (Entity){0};
    }
    road.name = copy_if_any(def->name);
    road.role = copy_if_any(def->role);
    road.signs[START] = copy_if_any(def->signs[START]);
    road.signs[END] = copy_if_any(def->signs[END]);
    Entity entity = ecs_spawn(map->ecs);
    ecs_add(map->ecs, entity, map->roads, &road);
    map_tag(map, entity, map->stale_shape);
    for (int end = START; end <= END; end++) {
        map_disturb(map, road.nodes[end]);
        if (end == START || !entity_equal(road.nodes[START], road.nodes[END]))
            array_push(&map_node(map, road.nodes[end])->roads, entity);
    }
    return entity;
}

void map_remove_road(Map *map, Entity entity) {
    road_clear_lanes(map, entity);
    for (int end = START; end <= END; end++) {
        Entity node = map_road(map, entity)->nodes[end];
        map_disturb(map, node);
        EntityArray *roads = &map_node(map, node)->roads;
        for (int i = roads->count - 1; i >= 0; i--)
            if (entity_equal(roads->items[i], entity))
                array_remove(roads, i);
    }
    ecs_destroy(map->ecs, entity);
}

void map_set_control(Map *map, Entity node, Control control) {
    map_node(map, node)->control = control;
    map_disturb(map, node);
}

void map_add_ban(Map *map, const Entity *roads, int count, Users users) {
    Ban ban = {.users = users};
    for (int i = 0; i < count; i++)
        array_push(&ban.roads, roads[i]);
    Road *last = map_road(map, roads[count - 1]);
    array_push(&last->bans, map->bans.count);
    array_push(&map->bans, ban);
    map_disturb(map, last->nodes[START]);
    map_disturb(map, last->nodes[END]);
}

Entity map_add_area(Map *map, const Area *area) {
    Entity entity = ecs_spawn(map->ecs);
    ecs_add(map->ecs, entity, map->areas, area);
    map_tag(map, entity, map->stale_picture);
    return entity;
}

const Profile *map_keep_profile(Map *map, Profile *profile) {
    profile_measure(profile);
    array_push(&map->profiles, profile);
    return profile;
}

BodyId map_body(Map *map, Body body) {
    for (BodyId id = 0; id < map->bodies.count; id++)
        if (body_contains(body, map->bodies.items[id]) && body_contains(map->bodies.items[id], body))
            return id;
    array_push(&map->bodies, body);
    return map->bodies.count - 1;
}

RigId map_keep_rig(Map *map, const Rig *rig) {
    for (RigId id = 1; id <= map->rigs.count; id++)
        if (rig_equal(rig, map_rig(map, id)))
            return id;
    Rig copy = {.unit = rig->unit, .wheelbase = rig->wheelbase, .least_radius = rig->least_radius};
    array_each(trailer, &rig->trailers)
        array_push(&copy.trailers, *trailer);
    array_push(&map->rigs, copy);
    return map->rigs.count;
}

Box map_bounds(const Map *map) {
    Box bounds = box_empty();
    ecs_each(Road, road, map->roads)
        array_each(point, &road->points)
            bounds = box_include(bounds, *point);
    return bounds;
}

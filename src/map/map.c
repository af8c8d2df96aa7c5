#include "map/derive.h"
#include "map/history.h"

#define TRACK_CELL 64.0 /* m */

static void release_node(void *data) {
    array_free(&((Node *)data)->roads);
}

void road_release(void *data) {
    Road *road = data;
    array_free(&road->points);
    array_free(&road->bans);
    array_free(&road->lanes);
    array_free(&road->controls);
    path_free(&road->exact);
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

void area_release(void *data) {
    Area *area = data;
    array_each(ring, &area->rings)
        array_free(ring);
    array_free(&area->rings);
    free(area->use);
    area->use = NULL;
}

static Component *add_step(Map *map, const char *name, long (*refresh)(void *, Entity)) {
    Component *stale = ecs_register(map->ecs, &(ComponentDef){.name = name});
    schedule_add_catch_up(map->schedule, &(CatchUp){.name = name, .stale = stale, .context = map, .refresh = refresh});
    return stale;
}

static void prepare_for_edits(Map *map) {
    map->serials = ecs_register(map->ecs, &(ComponentDef){.name = "serial", .size = sizeof(int)});
    map->heirs = ecs_register(map->ecs, &(ComponentDef){.name = "heirs", .size = sizeof(Heirs)});
    map->constructions = ecs_register(map->ecs, &(ComponentDef){.name = "construction", .size = sizeof(Construction)});
    map->former_roads = ecs_register(map->ecs, &(ComponentDef){"former road", sizeof(Road), road_release});
    map->history = NEW(History);
    /* No entity that is ever spawned has this index. */
    map->nowhere = (Entity){UINT32_MAX, 1};
    map->no_node.junction = map->nowhere;
}

Map *map_create(Schedule *schedule) {
    Map *map = NEW(Map);
    *map = (Map){.ecs = schedule->ecs, .schedule = schedule, .track_grid = {.cell_size = TRACK_CELL}};
    map->nodes = ecs_register(map->ecs, &(ComponentDef){"node", sizeof(Node), release_node});
    map->roads = ecs_register(map->ecs, &(ComponentDef){"road", sizeof(Road), road_release});
    map->junctions = ecs_register(map->ecs, &(ComponentDef){"junction", sizeof(Junction), release_junction});
    map->areas = ecs_register(map->ecs, &(ComponentDef){"area", sizeof(Area), area_release});
    map->stale_picture = ecs_register(map->ecs, &(ComponentDef){.name = "picture"});
    map->stale_shape = add_step(map, "road shapes", derive_shape);
    map->stale_junction = add_step(map, "junctions", derive_junction);
    map->stale_trims = add_step(map, "short roads", derive_trims);
    map->stale_lanes = add_step(map, "lanes", derive_lanes);
    map->stale_turns = add_step(map, "turns", derive_turns);
    map->stale_retirement = add_step(map, "old tracks", derive_retirement);
    map->stale_zones = add_step(map, "zones", derive_zones);
    prepare_for_edits(map);
    gradings_number(&map->gradings, &(Grading){0});
    map->tolls = ecs_register(map->ecs, &(ComponentDef){.name = "toll", .size = sizeof(Toll)});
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
    array_free(&map->derived_at);
    array_free(&map->recent_waits);
    array_free(&map->sills);
    array_free(&map->profiles);
    array_free(&map->bans);
    array_free(&map->bodies);
    array_each(rig, &map->rigs)
        array_free(&rig->trailers);
    array_free(&map->rigs);
    array_free(&map->things);
    array_free(&map->withdrawn);
    array_free(&map->retired);
    history_free(map->history);
    grid_free(&map->track_grid);
    zone_store_free(&map->zones);
    gradings_free(&map->gradings);
    free(map);
}

void map_settle(Map *map) {
    schedule_catch_up(map->schedule, BUDGET_UNLIMITED);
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
    Rig copy = *rig;
    memset(&copy.trailers, 0, sizeof copy.trailers);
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

int map_serial(const Map *map, Entity entity) {
    const int *serial = ecs_get(map->serials, entity);
    return serial ? *serial : 0;
}

void map_follow_heirs(const Map *map, Entity *road, double *share) {
    while (!map_road(map, *road) && ecs_has(map->heirs, *road)) {
        const Heirs *heirs = ecs_get(map->heirs, *road);
        bool on_second = *share > heirs->share;
        *road = heirs->roads[on_second];
        *share = on_second ? (*share - heirs->share) / (1 - heirs->share) : *share / heirs->share;
    }
}

/* Takes the heirs from that end until one reaches far enough. `trim` is negative until the first is met. */
static const Road *heir_reaching(const Map *map, Entity entity, int end, double *distance, double *trim) {
    const Road *road = map_road(map, entity);
    const Heirs *heirs = ecs_get(map->heirs, entity);
    if (!road && heirs) {
        road = heir_reaching(map, heirs->roads[end], end, distance, trim);
        return road ? road : heir_reaching(map, heirs->roads[1 - end], end, distance, trim);
    }
    if (!road)
        return NULL;
    if (*trim < 0)
        *trim = road->trims[end];
    if (*distance + *trim <= road->centre.length) {
        *distance = greater(*distance + *trim - road->trims[end], 0);
        return road;
    }
    *distance -= road->centre.length;
    return NULL;
}

const Road *map_heir_before_end(const Map *map, Entity road, bool forward, double *distance) {
    if (map_road(map, road))
        return map_road(map, road);
    return heir_reaching(map, road, forward ? END : START, distance, &(double){-1});
}

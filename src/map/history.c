#include "map/history.h"

#include "map/derive.h"
#include "map/retirement.h"

#include <assert.h>

static void untag(Map *map, Entity entity) {
    Component *tags[] = {map->stale_shape, map->stale_junction, map->stale_trims,
                         map->stale_lanes, map->stale_zones,    map->constructions};
    for (int i = 0; i < COUNT_OF(tags); i++)
        ecs_remove(map->ecs, entity, tags[i]);
}

static void swap_node(Map *map, MapChange *change) {
    Node *node = map_node(map, change->entity);
    Node given = change->node;
    if (!node) {
        ecs_add(map->ecs, change->entity, map->nodes, &given);
        change->present = false;
        return;
    }
    map_disturb(map, change->entity);
    change->node = *node;
    change->node.junction = (Entity){0};
    memset(&change->node.roads, 0, sizeof change->node.roads);
    if (change->present) {
        given.roads = node->roads;
        given.junction = node->junction;
        *node = given;
        return;
    }
    assert(node->roads.count == 0);
    ecs_destroy(map->ecs, node->junction);
    untag(map, change->entity);
    ecs_remove(map->ecs, change->entity, map->nodes);
    change->present = true;
}

static Road take_road(Map *map, Entity entity) {
    road_clear_lanes(map, entity);
    Road *road = map_road(map, entity);
    for (int end = START; end <= END; end++) {
        map_disturb(map, road->nodes[end]);
        EntityArray *roads = &map_node(map, road->nodes[end])->roads;
        for (int i = roads->count - 1; i >= 0; i--)
            if (entity_equal(roads->items[i], entity))
                array_remove(roads, i);
    }
    path_free(&road->centre);
    array_free(&road->lanes);
    Road taken = *road;
    *road = (Road){0};
    ecs_remove(map->ecs, entity, map->roads);
    untag(map, entity);
    map_tag(map, entity, map->stale_picture);
    return taken;
}

static void put_road(Map *map, Entity entity, const Road *road) {
    ecs_add(map->ecs, entity, map->roads, road);
    map_tag(map, entity, map->stale_shape);
    for (int end = START; end <= END; end++) {
        map_disturb(map, road->nodes[end]);
        if (end == END && entity_equal(road->nodes[START], road->nodes[END]))
            return;
        EntityArray *roads = &map_node(map, road->nodes[end])->roads;
        int index = roads->count;
        while (index > 0 && map_serial(map, roads->items[index - 1]) > map_serial(map, entity))
            index--;
        array_insert(roads, index, entity);
    }
}

static bool same_lanes(const Profile *one, const Profile *other) {
    bool same = one->lanes.count == other->lanes.count;
    for (int i = 0; same && i < one->lanes.count; i++) {
        const Lane *a = &one->lanes.items[i];
        const Lane *b = &other->lanes.items[i];
        same = a->offset == b->offset && a->width == b->width && a->flow == b->flow && a->users == b->users;
    }
    return same;
}

static bool same_ground(const Road *one, const Road *other) {
    bool same = one->points.count == other->points.count && one->level == other->level &&
                one->radius == other->radius && same_lanes(one->profile, other->profile);
    for (int i = 0; same && i < one->points.count; i++)
        same = vec2_equal(one->points.items[i], other->points.items[i]);
    return same;
}

static void swap_road(Map *map, MapChange *change) {
    Road given = change->road;
    bool is_given = change->present;
    const Construction *known = ecs_get(map->constructions, change->entity);
    bool closes = known != NULL;
    Construction construction = known ? *known : (Construction){0};
    change->present = ecs_has(map->roads, change->entity);
    change->road = change->present ? take_road(map, change->entity) : (Road){0};
    if (!is_given)
        return;
    if (change->present && !same_lanes(given.profile, change->road.profile))
        retirement_demand(map, change->entity);
    if (change->present) {
        given.bans = change->road.bans;
        memset(&change->road.bans, 0, sizeof change->road.bans);
    }
    put_road(map, change->entity, &given);
    if (!change->quiet && !(change->present && same_ground(&given, &change->road))) {
        closes = true;
        construction = (Construction){0};
    }
    if (closes && map->in_use && !map->instant)
        ecs_add(map->ecs, change->entity, map->constructions, &construction);
}

static void swap_area(Map *map, MapChange *change) {
    Area *area = ecs_get(map->areas, change->entity);
    if (area) {
        change->area = *area;
        *area = (Area){0};
        ecs_remove(map->ecs, change->entity, map->areas);
    } else {
        ecs_add(map->ecs, change->entity, map->areas, &change->area);
        change->area = (Area){0};
    }
    change->present = area != NULL;
    map_tag(map, change->entity, map->stale_picture);
}

static void swap_ban(Map *map, MapChange *change) {
    Ban *ban = &map->bans.items[change->ban];
    Users given = change->users;
    change->users = ban->users;
    ban->users = given;
    const Road *last = map_road(map, array_last(&ban->roads));
    for (int end = START; end <= END && last; end++)
        map_disturb(map, last->nodes[end]);
}

static void apply(Map *map, MapChange *change) {
    static void (*const swaps[])(Map *, MapChange *) = {[CHANGE_OF_NODE] = swap_node,
                                                        [CHANGE_OF_ROAD] = swap_road,
                                                        [CHANGE_OF_AREA] = swap_area,
                                                        [CHANGE_OF_BAN] = swap_ban};
    swaps[change->subject](map, change);
}

static void change_free(MapChange *change) {
    road_release(&change->road);
    area_release(&change->area);
}

static void edit_free(Edit *edit) {
    array_each(change, &edit->changes)
        change_free(change);
    array_free(&edit->changes);
    free(edit->name);
}

void map_change(Map *map, MapChange change) {
    apply(map, &change);
    if (map->history->depth > 0)
        array_push(&map->history->open.changes, change);
    else
        change_free(&change);
}

EditMark edit_begin(Map *map) {
    map->history->depth++;
    return (EditMark){map->history->open.changes.count, map->things.count};
}

bool edit_commit(Map *map, const char *name) {
    History *history = map->history;
    if (--history->depth > 0 || history->open.changes.count == 0)
        return false;
    while (history->edits.count > history->done)
        edit_free(&history->edits.items[--history->edits.count]);
    history->open.name = memory_copy_text(name);
    array_push(&history->edits, history->open);
    history->open = (Edit){0};
    history->done++;
    return true;
}

void edit_cancel(Map *map, EditMark mark) {
    History *history = map->history;
    bool instant = map->instant;
    map->instant = true;
    while (history->open.changes.count > mark.changes) {
        MapChange *change = &history->open.changes.items[--history->open.changes.count];
        apply(map, change);
        change_free(change);
    }
    while (map->things.count > mark.things)
        ecs_destroy(map->ecs, map->things.items[--map->things.count]);
    map->instant = instant;
    history->depth--;
}

const char *map_undo(Map *map) {
    History *history = map->history;
    assert(history->depth == 0);
    if (history->done == 0)
        return NULL;
    Edit *edit = &history->edits.items[--history->done];
    for (int i = edit->changes.count - 1; i >= 0; i--)
        apply(map, &edit->changes.items[i]);
    return edit->name;
}

const char *map_redo(Map *map) {
    History *history = map->history;
    assert(history->depth == 0);
    if (history->done == history->edits.count)
        return NULL;
    Edit *edit = &history->edits.items[history->done++];
    array_each(change, &edit->changes)
        apply(map, change);
    return edit->name;
}

void history_free(History *history) {
    array_each(edit, &history->edits)
        edit_free(edit);
    array_free(&history->edits);
    edit_free(&history->open);
    free(history);
}

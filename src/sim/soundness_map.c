#include "sim/soundness.h"

#include "base/hash.h"
#include "map/arm.h"
#include "map/junction.h"

enum { MOST_TURNS = 4096 };

static int times_listed(const EntityArray *entities, Entity entity) {
    int times = 0;
    array_each(each, entities)
        times += entity_equal(*each, entity);
    return times;
}

static int times_linked(const TrackArray *tracks, const Track *track) {
    int times = 0;
    array_each(each, tracks)
        times += *each == track;
    return times;
}

static bool ends_at(const Road *road, Entity node) {
    return entity_equal(road->nodes[START], node) || entity_equal(road->nodes[END], node);
}

static bool node_is_sound(const Map *map, Entity entity) {
    const Node *node = map_node(map, entity);
    bool sound = node->roads.count <= MOST_ROADS_AT_NODE && !map_road(map, entity);
    array_each(road, &node->roads)
        sound = sound && ends_at(map_road(map, *road), entity);
    return sound;
}

static bool has_shape(const Road *road) {
    return road->points.count >= 2 && road->profile && road->speed_limit > 0.01;
}

static bool area_is_sound(const Area *area) {
    bool sound = area->rings.count > 0;
    array_each(ring, &area->rings)
        sound = sound && ring->count >= 3;
    return sound;
}

static bool is_numbered(const Map *map, Entity entity) {
    int serial = map_serial(map, entity);
    return serial >= 1 && serial <= map->things.count && entity_equal(map->things.items[serial - 1], entity);
}

/* A road's heirs were made after it, so following them comes to an end. */
static bool edits_are_sound(const Map *map) {
    bool sound = true;
    const Component *numbered[] = {map->nodes, map->roads, map->heirs};
    for (int i = 0; i < COUNT_OF(numbered); i++)
        array_each(entity, &numbered[i]->members.entities)
            sound = sound && is_numbered(map, *entity);
    array_each(entity, &map->heirs->members.entities) {
        const Heirs *heirs = ecs_get(map->heirs, *entity);
        sound = sound &&
                lesser(map_serial(map, heirs->roads[0]), map_serial(map, heirs->roads[1])) > map_serial(map, *entity);
    }
    array_each(entity, &map->constructions->members.entities)
        sound = sound && ecs_has(map->roads, *entity);
    return sound;
}

static bool road_is_sound(const Map *map, Entity entity) {
    const Road *road = map_road(map, entity);
    bool sound = has_shape(road) && road->controls.count <= 2 && !ecs_has(map->former_roads, entity);
    for (int end = START; end <= END; end++)
        sound = sound && ecs_has(map->nodes, road->nodes[end]) &&
                times_listed(&map_node(map, road->nodes[end])->roads, entity) == 1;
    array_each(ban, &road->bans)
        sound = sound && *ban >= 0 && *ban < map->bans.count;
    return sound;
}

bool soundness_of_roads(const Map *map, Error *error) {
    array_each(node, &map->nodes->members.entities)
        if (!node_is_sound(map, *node))
            return error_set(error, "a node lists roads that do not end there");
    ecs_each(Area, area, map->areas)
        if (!area_is_sound(area))
            return error_set(error, "an area has no outline");
    if (!edits_are_sound(map))
        return error_set(error, "its roads are wrongly numbered");
    array_each(entity, &map->roads->members.entities)
        if (!road_is_sound(map, *entity))
            return error_set(error, "a road does not fit its nodes");
    return true;
}

static bool lanes_are_sound(const Map *map, Entity entity) {
    const Road *road = map_road(map, entity);
    bool sound = road->centre.segments.count > 0 && road->lanes.count <= 2 * MOST_LANES_ONE_WAY;
    for (int end = START; end <= END && road->profile->users; end++)
        sound = sound && ecs_has(map->junctions, road_junction(map, road, end)) &&
                (road_arm(map, entity, end) != NULL) != road->absorbed;
    array_each(lane, &road->lanes)
        sound = sound && road->profile->users && !road->absorbed && !(*lane)->retired &&
                entity_equal((*lane)->owner, entity) && (*lane)->lane < road->profile->lanes.count &&
                lane_runs(&road->profile->lanes.items[(*lane)->lane], (*lane)->forward) &&
                (*lane)->path.segments.count == road->lanes.items[0]->path.segments.count;
    return sound;
}

static bool former_road_is_sound(const Map *map, Entity entity) {
    const Road *road = ecs_get(map->former_roads, entity);
    bool sound = has_shape(road) && road->centre.segments.count > 0 && road->bans.count == 0 && !road->absorbed &&
                 road->lanes.count > 0 && road->lanes.count <= 2 * MOST_LANES_ONE_WAY &&
                 entity_equal(road->nodes[START], map->nowhere) && entity_equal(road->nodes[END], map->nowhere);
    array_each(lane, &road->lanes)
        sound = sound && (*lane)->retired && entity_equal((*lane)->owner, entity) &&
                (*lane)->path.segments.count == road->lanes.items[0]->path.segments.count;
    return sound;
}

static bool has_lane(const Map *map, const Junction *junction, int arm, int lane, bool arriving) {
    return arm < junction->arms.count && arm_track(map, &junction->arms.items[arm], lane, arriving);
}

static bool joins_arm(const Map *map, const Junction *junction, int arm, const TrackArray *lanes, bool arriving) {
    return lanes->count == 1 && arm < junction->arms.count &&
           arm_track(map, &junction->arms.items[arm], lanes->items[0]->lane, arriving) == lanes->items[0];
}

static bool junction_is_sound(const Map *map, Entity entity) {
    const Junction *junction = map_junction(map, entity);
    int turns = junction->turns.count;
    bool sound = junction->nodes.count > 0 && !map_road(map, entity) && !map_node(map, entity) && turns <= MOST_TURNS &&
                 junction->arms.count <= junction->nodes.count * 2 * MOST_ROADS_AT_NODE &&
                 (junction->yields.count == 0 || junction->yields.count == turns * turns);
    array_each(node, &junction->nodes)
        sound = sound && entity_equal(map_node(map, *node)->junction, entity);
    array_each(arm, &junction->arms)
        sound = sound && map_road(map, arm->road)->profile->users &&
                entity_equal(road_junction(map, map_road(map, arm->road), arm->end), entity) &&
                road_arm(map, arm->road, arm->end) == arm;
    array_each(link, &junction->links)
        sound = sound && has_lane(map, junction, link->from_arm, link->from_lane, true) &&
                has_lane(map, junction, link->to_arm, link->to_lane, false);
    for (int i = 0; i < turns && sound; i++) {
        const Track *turn = junction->turns.items[i];
        sound = turn->is_turn && !turn->retired && turn->index == i && entity_equal(turn->owner, entity) &&
                joins_arm(map, junction, turn->from_arm, &turn->previous, true) &&
                joins_arm(map, junction, turn->to_arm, &turn->next, false);
    }
    array_each(mark, &junction->marks)
        sound = sound && junction_arm_of(junction, mark->lane, true) >= 0;
    return sound;
}

static bool is_owned(const Map *map, const Track *track) {
    const Road *road = track->is_turn ? NULL : map_road(map, track->owner);
    const Junction *junction = track->is_turn ? map_junction(map, track->owner) : NULL;
    return road ? times_linked(&road->lanes, track) == 1
                : junction && track->index < junction->turns.count && junction->turns.items[track->index] == track;
}

/* A retired turn still leads from its lane and to its lane, but only the first of those knows it. */
static bool retired_turn_is_sound(const Map *map, const Track *turn) {
    if (turn->previous.count != 1 || turn->next.count != 1 || !entity_equal(turn->owner, map->nowhere))
        return false;
    const Track *entry = turn_entry(turn);
    return !entry->is_turn && !turn_exit(turn)->is_turn && turn->former_next.count == 0 &&
           times_linked(&entry->next, turn) + times_linked(&entry->former_next, turn) == 1;
}

static bool links_are_sound(const Map *map, const Track *track) {
    if (track->is_turn && track->retired)
        return retired_turn_is_sound(map, track);
    bool sound = is_owned(map, track);
    array_each(next, &track->next)
        sound = sound && (*next)->is_turn != track->is_turn && (*next)->retired == track->retired &&
                times_linked(&(*next)->previous, track) == 1;
    array_each(next, &track->former_next)
        sound = sound && (*next)->is_turn && (*next)->retired && times_linked(&(*next)->previous, track) == 1;
    array_each(previous, &track->previous)
        sound = sound && (*previous)->is_turn != track->is_turn && !(*previous)->retired &&
                times_linked(&(*previous)->next, track) == 1;
    return sound;
}

static bool track_is_sound(const Map *map, const Track *track) {
    bool sound = track->path.segments.count > 0 && track->next.count + track->former_next.count <= MOST_TURNS &&
                 track->previous.count <= MOST_TURNS && track->clearances.count <= map->bodies.count &&
                 links_are_sound(map, track);
    array_each(clearance, &track->clearances)
        sound = sound && (!*clearance || (*clearance)->roaming <= map->bodies.count);
    for (int side = LEFT; side <= RIGHT; side++) {
        const Track *beside = track->beside[side];
        sound = sound && (!beside || (!track->is_turn && lanes_run_together(track, beside) &&
                                      beside->path.segments.count == track->path.segments.count &&
                                      beside->position == track->position + (side == LEFT ? -1 : 1)));
    }
    return sound;
}

/* By address, which no file can foresee. */
static uint64_t zone_digest(const Track *track, BodyId body, const Track *other, BodyId other_body) {
    uint64_t digest = hash_integer(hash_integer(0, (uintptr_t)track), (uint64_t)body);
    return hash_integer(hash_integer(digest, (uintptr_t)other), (uint64_t)other_body);
}

/* Comes to 0 over all tracks when each zone has its twin on the other track. */
static uint64_t zone_imbalance(const Map *map, const Track *track) {
    uint64_t sum = 0;
    for (BodyId body = 0; body < track->clearances.count; body++) {
        if (!track->clearances.items[body])
            continue;
        array_each(kept, &track->clearances.items[body]->zones) {
            Zone zone = map_zone(map, *kept);
            sum += zone_digest(track, body, zone.other, zone.other_body) -
                   zone_digest(zone.other, zone.other_body, track, body);
        }
    }
    return sum;
}

static bool ids_are_sound(const Map *map) {
    bool *is_listed = NEW_MANY(bool, map->tracks.count); /* as free, or as retired */
    bool sound = map->recent_waits.count == map->tracks.count;
    for (int id = 0; id < map->tracks.count; id++)
        sound = sound && (!map->tracks.items[id] || map->tracks.items[id]->id == id);
    array_each(id, &map->free_track_ids) {
        sound = sound && !is_listed[*id] && !map->tracks.items[*id];
        is_listed[*id] = true;
    }
    for (int i = 0; i < map->retired.count && sound; i++) {
        sound = !is_listed[map->retired.items[i]->id];
        is_listed[map->retired.items[i]->id] = true;
    }
    for (int id = 0; id < map->tracks.count; id++)
        sound = sound && (!map->tracks.items[id] || map->tracks.items[id]->retired == is_listed[id]);
    free(is_listed);
    return sound;
}

bool soundness_of_tracks(const Map *map, Error *error) {
    if (!ids_are_sound(map))
        return error_set(error, "its tracks are wrongly numbered");
    array_each(entity, &map->nodes->members.entities) {
        const Junction *junction = map_junction(map, map_node(map, *entity)->junction);
        if (junction && times_listed(&junction->nodes, *entity) != 1)
            return error_set(error, "a node is not part of its junction");
    }
    array_each(road, &map->roads->members.entities)
        if (!lanes_are_sound(map, *road))
            return error_set(error, "a road's lanes do not fit it");
    array_each(road, &map->former_roads->members.entities)
        if (!former_road_is_sound(map, *road))
            return error_set(error, "a former road's lanes do not fit it");
    array_each(junction, &map->junctions->members.entities)
        if (!junction_is_sound(map, *junction))
            return error_set(error, "a junction does not fit its roads");
    uint64_t imbalance = 0;
    array_each(track, &map->tracks) {
        if (*track && !track_is_sound(map, *track))
            return error_set(error, "a track does not fit those about it");
        imbalance += *track ? zone_imbalance(map, *track) : 0;
    }
    return imbalance == 0 || error_set(error, "a zone is known to only one of its tracks");
}

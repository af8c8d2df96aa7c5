/* Which nodes make one junction. Each starts as its own, and two merge when the road between them is too short. */
#include "map/arm.h"
#include "map/atlas.h"
#include "map/derive.h"

#define WIDEST_CLUSTER 45.0  /* m between nodes that merge for want of room */
#define WIDEST_GATHERED 70.0 /* m between nodes that a rule gathers */
#define SHORTEST_LOOP 35.0   /* m; a shorter road from a junction back to itself lies within it */
#define ALWAYS_ABSORBED 2.0  /* m */

enum { MOST_CLUSTER_NODES = 16, MEASURING_WORK = 40 };

static void tag_roads(Map *map, const Node *node) {
    array_each(road, &node->roads)
        map_tag(map, *road, map->stale_trims);
}

void map_disturb(Map *map, Entity node) {
    map->revision++;
    map->fresh_for = map->in_use && map->tracks.count > MOST_TRACKS_AT_ONCE ? FRESH_STEPS : 0;
    map_tag(map, node, map->stale_junction);
    Entity entity = map_node(map, node)->junction;
    if (!map_junction(map, entity))
        return;
    junction_clear_turns(map, entity);
    array_each(member, &map_junction(map, entity)->nodes) {
        map_tag(map, *member, map->stale_junction);
        if (member != map_junction(map, entity)->nodes.items)
            map_node(map, *member)->junction = (Entity){0};
        array_each(road, &map_node(map, *member)->roads)
            map_road(map, *road)->absorbed = false;
    }
    ecs_remove(map->ecs, entity, map->junctions);
}

static bool carries_traffic(const Map *map, const Node *node) {
    array_each(road, &node->roads)
        if (map_road(map, *road)->profile->users)
            return true;
    return false;
}

long derive_junction(void *context, Entity entity) {
    Map *map = context;
    Node *node = map_node(map, entity);
    tag_roads(map, node);
    if (!carries_traffic(map, node)) {
        ecs_destroy(map->ecs, node->junction);
        return 1;
    }
    Junction junction = {0};
    array_push(&junction.nodes, entity);
    junction_measure(map, &junction);
    /* It keeps its entity through an edit, and so its rule keeps its state. */
    if (!ecs_alive(map->ecs, node->junction))
        node->junction = ecs_spawn(map->ecs);
    ecs_add(map->ecs, node->junction, map->junctions, &junction);
    map_tag(map, node->junction, map->stale_turns);
    return (long)MEASURING_WORK * junction.arms.count;
}

static double joint_span(const Map *map, const Junction *first, const Junction *second) {
    double span = 0;
    array_each(one, &first->nodes)
        array_each(other, &second->nodes)
            span = greater(span, vec2_distance(map_node(map, *one)->position, map_node(map, *other)->position));
    return span;
}

static bool should_absorb(const Map *map, Entity entity) {
    const Road *road = map_road(map, entity);
    const Junction *first = map_junction(map, road_junction(map, road, START));
    const Junction *second = map_junction(map, road_junction(map, road, END));
    double length = road->centre.length;
    double needed = road_arm(map, entity, START)->needed + road_arm(map, entity, END)->needed + SHORTEST_LANE;
    if (first == second)
        return length < greater(SHORTEST_LOOP, needed);
    if (first->nodes.count + second->nodes.count > MOST_CLUSTER_NODES)
        return false;
    double span = joint_span(map, first, second);
    bool gathered = length < lesser(first->control.gathers, second->control.gathers);
    return length < ALWAYS_ABSORBED || (length < needed && span < WIDEST_CLUSTER) ||
           (gathered && span < WIDEST_GATHERED);
}

static void merge_junctions(Map *map, Entity kept, Entity lost) {
    junction_clear_turns(map, lost);
    array_each(node, &map_junction(map, lost)->nodes) {
        map_node(map, *node)->junction = kept;
        array_push(&map_junction(map, kept)->nodes, *node);
    }
    ecs_destroy(map->ecs, lost);
}

long derive_trims(void *context, Entity entity) {
    Map *map = context;
    Road *road = map_road(map, entity);
    map_tag(map, entity, map->stale_lanes);
    if (!road->profile->users || road->absorbed || !should_absorb(map, entity))
        return 1;
    road->absorbed = true;
    Entity kept = road_junction(map, road, START);
    Entity other = road_junction(map, road, END);
    junction_clear_turns(map, kept);
    if (!entity_equal(kept, other))
        merge_junctions(map, kept, other);
    Junction *junction = map_junction(map, kept);
    junction_measure(map, junction);
    array_each(node, &junction->nodes)
        tag_roads(map, map_node(map, *node));
    return (long)MEASURING_WORK * junction->arms.count;
}

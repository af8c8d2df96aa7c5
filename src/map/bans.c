#include "map/bans.h"

#include "map/arm.h"

enum { LONGEST_CROSSING = 12 };

/* A search along the roads inside a junction. */
typedef struct {
    const Map *map;
    const Junction *junction;
    Entity roads[LONGEST_CROSSING];
    Entity nodes[LONGEST_CROSSING];
    Users *allowed;
    bool ignores_bans;
} Crossing;

static bool ban_matches(const Map *map, const Ban *ban, const Entity *roads, int count, bool skip_absorbed) {
    int matched = 0;
    for (int i = ban->roads.count - 1; i >= 0; i--) {
        const Road *road = map_road(map, ban->roads.items[i]);
        if (!road)
            return false;
        if (skip_absorbed && road->absorbed && i > 0)
            continue;
        if (matched == count || !entity_equal(roads[count - 1 - matched], ban->roads.items[i]))
            return false;
        matched++;
    }
    return !skip_absorbed || matched > 2;
}

Users bans_forbid(const Map *map, const Entity *roads, int count, bool skip_absorbed) {
    Users forbidden = 0;
    array_each(index, &map_road(map, roads[count - 1])->bans)
        if (ban_matches(map, &map->bans.items[*index], roads, count, skip_absorbed))
            forbidden |= map->bans.items[*index].users;
    return forbidden;
}

bool bans_end_route_on(const Map *map, Entity road) {
    array_each(index, &map_road(map, road)->bans)
        if (map->bans.items[*index].roads.count > 2)
            return true;
    return false;
}

static Users users_running(const Road *road, bool forward) {
    Users users = 0;
    array_each(lane, &road->profile->lanes)
        if (lane_runs(lane, forward))
            users |= lane->users;
    return users;
}

static void note_exit(Crossing *crossing, Entity road, int end, Users users) {
    for (int i = 0; i < crossing->junction->arms.count; i++) {
        const Arm *arm = &crossing->junction->arms.items[i];
        if (entity_equal(arm->road, road) && arm->end == end)
            crossing->allowed[i] |= users;
    }
}

static bool has_passed(const Crossing *crossing, int depth, Entity node) {
    for (int i = 0; i < depth; i++)
        if (entity_equal(crossing->nodes[i], node))
            return true;
    return false;
}

static void cross_from(Crossing *crossing, int depth, Entity node, Users users) {
    if (!users || depth == LONGEST_CROSSING || has_passed(crossing, depth, node))
        return;
    crossing->nodes[depth] = node;
    array_each(entity, &map_node(crossing->map, node)->roads) {
        const Road *road = map_road(crossing->map, *entity);
        for (int end = START; end <= END; end++) {
            if (!entity_equal(road->nodes[end], node))
                continue;
            crossing->roads[depth] = *entity;
            Users onward = users & users_running(road, end == START);
            if (!crossing->ignores_bans)
                onward &= ~bans_forbid(crossing->map, crossing->roads, depth + 1, false);
            if (road->absorbed)
                cross_from(crossing, depth + 1, road->nodes[1 - end], onward);
            else
                note_exit(crossing, *entity, end, onward);
        }
    }
}

static void find_exits(Crossing crossing, int from_arm) {
    const Arm *arm = &crossing.junction->arms.items[from_arm];
    const Road *road = map_road(crossing.map, arm->road);
    memset(crossing.allowed, 0, (size_t)crossing.junction->arms.count * sizeof *crossing.allowed);
    crossing.roads[0] = arm->road;
    cross_from(&crossing, 1, road->nodes[arm->end], users_running(road, arm_runs_forward(arm, true)));
}

void bans_find_exits(const Map *map, const Junction *junction, int from_arm, Users *allowed) {
    find_exits((Crossing){.map = map, .junction = junction, .allowed = allowed}, from_arm);
    allowed[from_arm] = 0;
}

Users bans_between(const Map *map, const Junction *junction, int from_arm, int to_arm) {
    Users *allowed = NEW_MANY(Users, junction->arms.count);
    find_exits((Crossing){.map = map, .junction = junction, .allowed = allowed, .ignores_bans = true}, from_arm);
    Users banned = allowed[to_arm];
    find_exits((Crossing){.map = map, .junction = junction, .allowed = allowed}, from_arm);
    banned &= ~allowed[to_arm];
    free(allowed);
    return banned;
}

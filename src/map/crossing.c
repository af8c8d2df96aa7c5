#include "map/crossing.h"

#include "map/arm.h"

#define SHORTEST_GUIDE 14.0 /* m; a shorter road says little about where a turn should run */
#define GREATEST_STRAY 3.5  /* m */

/* Roads inside the junction, each as an arm of the node that it is entered from. */
typedef struct {
    Arm steps[MOST_CROSSING_ROADS];
    int count;
    double length;
} Way;

typedef struct {
    const Map *map;
    Entity goal;
    Users users;
    Way current, shortest;
} Search;

static bool has_left(const Search *search, Entity node) {
    for (int i = 0; i < search->current.count; i++) {
        const Arm *step = &search->current.steps[i];
        if (entity_equal(map_road(search->map, step->road)->nodes[step->end], node))
            return true;
    }
    return false;
}

/* Of the lanes that leave by the arm, the one nearest to `point`; -1 if there is none. */
static int nearest_lane(const Search *search, const Arm *arm, Vec2 point) {
    const Road *road = map_road(search->map, arm->road);
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < road->profile->lanes.count; i++) {
        const Lane *lane = &road->profile->lanes.items[i];
        if (!lane_runs(lane, arm->end == START) || !(lane->users & search->users))
            continue;
        double distance =
            vec2_distance(arm_lane_pose(search->map, arm, i, road->centre.length / 2, false).position, point);
        nearest = distance < least ? i : nearest;
        least = lesser(least, distance);
    }
    return nearest;
}

static void search_from(Search *search, Entity node) {
    Way *way = &search->current;
    if (way->length >= search->shortest.length || has_left(search, node))
        return;
    if (entity_equal(node, search->goal))
        search->shortest = *way;
    array_each(entity, &map_node(search->map, node)->roads) {
        const Road *road = map_road(search->map, *entity);
        Arm step = {.road = *entity, .end = entity_equal(road->nodes[START], node) ? START : END};
        if (!road->absorbed || way->count == MOST_CROSSING_ROADS || nearest_lane(search, &step, (Vec2){0, 0}) < 0)
            continue;
        way->steps[way->count++] = step;
        way->length += road->centre.length;
        search_from(search, road->nodes[1 - step.end]);
        way->length -= road->centre.length;
        way->count--;
    }
}

static Entity arm_node(const Map *map, const Arm *arm) {
    return map_road(map, arm->road)->nodes[arm->end];
}

int crossing_waypoints(const Map *map, const Junction *junction, const Link *link, Pose via[MOST_CROSSING_ROADS]) {
    if (junction->nodes.count == 1)
        return 0;
    const Arm *from = &junction->arms.items[link->from_arm];
    Search search = {.map = map,
                     .goal = arm_node(map, &junction->arms.items[link->to_arm]),
                     .users = link->users,
                     .shortest = {.length = INFINITY}};
    search_from(&search, arm_node(map, from));
    /* It keeps as far to one side of the centre line as it entered, so lanes that are abreast stay so. */
    double offset = arm_lane(map, from, link->from_lane)->offset * (from->end == END ? 1 : -1);
    int count = 0;
    for (const Arm *step = search.shortest.steps; step < search.shortest.steps + search.shortest.count; step++) {
        double middle = map_road(map, step->road)->centre.length / 2;
        if (middle < SHORTEST_GUIDE / 2)
            continue;
        int lane = nearest_lane(&search, step, arm_pose(map, step, middle, offset).position);
        via[count++] = arm_lane_pose(map, step, lane, middle, false);
    }
    return count;
}

bool crossing_strays(const Path *path, const Pose *via, int count) {
    for (int i = 0; i < count; i++) {
        Vec2 nearest = path_pose(path, path_nearest(path, via[i].position, 0, path->length), 0).position;
        if (vec2_distance(nearest, via[i].position) > GREATEST_STRAY)
            return true;
    }
    return false;
}

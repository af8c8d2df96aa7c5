#include "map/lookup.h"

#include "base/polygon.h"

#define WIDEST_ROAD 60.0     /* m from a centre line to an edge */
#define LINE_TOLERANCE 0.1   /* m */
#define OVERLAP_STEP 2.0     /* m */
#define NEARLY_PARALLEL 0.94 /* the cosine of 20 degrees */

enum { REFINEMENTS = 4 };

static Entity entity_of(const Component *component, const void *value) {
    return component->members.entities.items[((const char *)value - component->values) / component->def.size];
}

Entity map_node_near(const Map *map, Vec2 point, double range) {
    Entity nearest = {0};
    ecs_each(Node, node, map->nodes) {
        if (fabs(node->position.x - point.x) > range || vec2_distance(node->position, point) > range)
            continue;
        range = vec2_distance(node->position, point);
        nearest = entity_of(map->nodes, node);
    }
    return nearest;
}

RoadPoint map_road_near(const Map *map, Vec2 point, double range) {
    RoadPoint nearest = {.distance = INFINITY};
    double least = INFINITY;
    Box near = box_around(point, range + WIDEST_ROAD);
    ecs_each(Road, road, map->roads) {
        if (!box_overlaps(road->bounds, near))
            continue;
        double edge = greater(road->profile->left_edge, road->profile->right_edge);
        if (!box_overlaps(road->bounds, box_around(point, greater(least, 0) + edge)))
            continue;
        double along = path_nearest(&road->centre, point, 0, road->centre.length);
        double distance = vec2_distance(path_pose(&road->centre, along, 0).position, point);
        double outside = distance - edge;
        double cost = outside > 0 ? outside : distance - WIDEST_ROAD * (1 + DEEPEST_LEVEL + road->level);
        if (outside > range || cost >= least)
            continue;
        least = cost;
        nearest = (RoadPoint){entity_of(map->roads, road), along / road->centre.length, distance};
    }
    return nearest;
}

static bool find_meeting(const Vec2 *one, const Vec2 *other, Vec2 *point) {
    Vec2 first = vec2_subtract(one[1], one[0]);
    Vec2 second = vec2_subtract(other[1], other[0]);
    Vec2 apart = vec2_subtract(other[0], one[0]);
    double share = vec2_cross(apart, second) / vec2_cross(first, second);
    double other_share = vec2_cross(apart, first) / vec2_cross(first, second);
    *point = vec2_advance(one[0], first, share);
    return share >= 0 && share < 1 && other_share >= 0 && other_share <= 1;
}

static void add_crossing(const Path *plan, const Path *centre, Entity road, Vec2 point, RoadCrossings *crossings) {
    double along = 0;
    double distance = 0;
    for (int i = 0; i < REFINEMENTS; i++) {
        along = path_nearest(plan, point, 0, plan->length);
        distance = path_nearest(centre, path_pose(plan, along, 0).position, 0, centre->length);
        point = path_pose(centre, distance, 0).position;
    }
    double alignment = fabs(vec2_dot(path_pose(plan, along, 0).direction, path_pose(centre, distance, 0).direction));
    int index = crossings->count;
    while (index > 0 && crossings->items[index - 1].along > along)
        index--;
    array_insert(crossings, index,
                 (RoadCrossing){{road, distance / centre->length, 0}, along, acos(lesser(alignment, 1))});
}

void map_find_crossings(const Map *map, const Path *plan, RoadCrossings *crossings) {
    Box bounds = path_bounds(plan, 0, plan->length);
    Vec2Array own = {0};
    Vec2Array other = {0};
    path_flatten(plan, 0, plan->length, 0, LINE_TOLERANCE, &own);
    ecs_each(Road, road, map->roads) {
        if (!box_overlaps(road->bounds, bounds))
            continue;
        array_clear(&other);
        path_flatten(&road->centre, 0, road->centre.length, 0, LINE_TOLERANCE, &other);
        Vec2 point;
        for (int i = 0; i < own.count - 1; i++)
            for (int j = 0; j < other.count - 1; j++)
                if (find_meeting(&own.items[i], &other.items[j], &point))
                    add_crossing(plan, &road->centre, entity_of(map->roads, road), point, crossings);
    }
    array_free(&own);
    array_free(&other);
}

static double length_on(const Road *road, const Path *plan, double reach) {
    Box near = box_grow(road->bounds, reach);
    int steps = (int)(plan->length / OVERLAP_STEP);
    double length = 0;
    for (int i = 0; i <= steps; i++) {
        Pose pose = path_pose(plan, i * OVERLAP_STEP, 0);
        if (!box_contains(near, pose.position))
            continue;
        double along = path_nearest(&road->centre, pose.position, 0, road->centre.length);
        Pose there = path_pose(&road->centre, along, 0);
        Vec2 apart = vec2_subtract(pose.position, there.position);
        if (vec2_length(apart) < reach && fabs(vec2_dot(apart, there.direction)) < LINE_TOLERANCE &&
            fabs(vec2_dot(pose.direction, there.direction)) > NEARLY_PARALLEL)
            length += OVERLAP_STEP;
    }
    return length;
}

RoadPoint map_find_overlap(const Map *map, const Path *plan, double half_width, int level) {
    RoadPoint longest = {.distance = 0};
    Box bounds = box_grow(path_bounds(plan, 0, plan->length), half_width + WIDEST_ROAD);
    ecs_each(Road, road, map->roads) {
        if (!box_overlaps(road->bounds, bounds) || road->level != level || !road->profile->users)
            continue;
        double length = length_on(road, plan, half_width + road->profile->half_width);
        if (length > longest.distance)
            longest = (RoadPoint){entity_of(map->roads, road), .distance = length};
    }
    return longest;
}

bool area_contains(const Area *area, Vec2 point) {
    bool inside = false;
    array_each(ring, &area->rings)
        inside ^= ring_contains(ring->items, ring->count, point);
    return inside;
}

double map_find_ground(const Map *map, const Path *plan, int material) {
    Box bounds = path_bounds(plan, 0, plan->length);
    int steps = (int)(plan->length / OVERLAP_STEP) + 1;
    int first = steps;
    ecs_each(Area, area, map->areas) {
        if (area->surface.material != material || !box_overlaps(area->bounds, bounds))
            continue;
        for (int i = 0; i < first; i++) {
            Vec2 point = path_pose(plan, i * OVERLAP_STEP, 0).position;
            if (box_contains(area->bounds, point) && area_contains(area, point))
                first = i;
        }
    }
    return first < steps ? first * OVERLAP_STEP : -1;
}

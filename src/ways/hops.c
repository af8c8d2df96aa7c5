/* Dijkstra's search over a joint, a direction and the number of halts made. */
#include "ways/hops.h"

#include "base/heap.h"

#define SHARPEST_SWITCH 0.8 /* rad between two railways that join */
#define SHARPEST_FORK 2.1   /* rad between two canals */
#define MEETING_ROOM 1.0    /* m of water beside each of two boats that meet */
#define JOINT_REACH 1.6     /* m from a road's end to a centre line that it joins */
#define SHORTEST_HOP 0.5    /* m */
#define HALT_REACH 12.0     /* m from a halt within which any track will do */
#define OFF_THE_MARK 3.0    /* m of way that each of those metres is worth */
#define AGAINST_OTHERS 1.5  /* times as long that a road seems where it would meet others head on */

double hop_offset(const Map *map, const Road *road, bool forward, const Rig *rig) {
    double side = map->left_hand ? 1 : -1;
    double outermost = NAN;
    array_each(lane, &road->profile->lanes) {
        if (lane->surface.material != rig->runs_on || (rig->floats && lane->width < rig->unit.width))
            continue;
        bool has_two_files = rig->floats && lane->width / 2 >= rig->unit.width + MEETING_ROOM;
        double offset = (forward ? lane->offset : -lane->offset) + (has_two_files ? side * lane->width / 4 : 0);
        if (isnan(outermost) || side * offset > side * outermost)
            outermost = offset;
    }
    return outermost;
}

static RoadPoint point_on(const Map *map, Entity entity, Vec2 point) {
    const Path *centre = &map_road(map, entity)->centre;
    double along = path_nearest(centre, point, 0, centre->length);
    return (RoadPoint){entity, along / centre->length, vec2_distance(point, path_pose(centre, along, 0).position)};
}

RoadPoint hops_nearest_road(const Map *map, const Rig *rig, Vec2 point, double range) {
    RoadPoint best = {.distance = INFINITY};
    array_each(entity, &map->roads->members.entities) {
        const Road *road = map_road(map, *entity);
        double reach = range + road->profile->half_width;
        if (!box_contains(box_grow(road->bounds, reach), point) || isnan(hop_offset(map, road, true, rig)))
            continue;
        RoadPoint nearest = point_on(map, *entity, point);
        best = nearest.distance <= reach && nearest.distance < best.distance ? nearest : best;
    }
    return best;
}

/* Where one road can be left for another, as distances along their centre lines. */
typedef struct {
    Entity from, to;
    double from_distance, to_distance;
} Joint;

/* It has just come on to a road, or else has made its last halt. */
typedef struct {
    Hop hop;        /* but for its `to`, and with the halts made before it */
    int joint;      /* that it came by; negative at the start and at the end */
    int before;     /* a label; negative at the start */
    double left_at; /* on the road of that */
    double cost;
} Label;

typedef struct {
    const Ways *ways;
    const Map *map;
    const Rig *rig;
    const Vec2 *points;
    int count, reached;
    EntityArray roads; /* that the rig can use */
    ARRAY(Joint) joints;
    ARRAY(Label) labels;
    Table done;
    Heap heap;
} Search;

/* Only at its ends does a road meet those of another level. */
static void find_joints_at(Search *search, Entity entity, int end) {
    const Road *road = map_road(search->map, entity);
    double own = end == START ? 0 : road->centre.length;
    Vec2 point = path_pose(&road->centre, own, 0).position;
    array_each(each, &search->roads) {
        const Road *other = map_road(search->map, *each);
        if (other == road || !box_contains(box_grow(other->bounds, JOINT_REACH), point))
            continue;
        RoadPoint nearest = point_on(search->map, *each, point);
        double along = nearest.share * other->centre.length;
        bool is_at_end = lesser(along, other->centre.length - along) < SHORTEST_HOP;
        if (nearest.distance > JOINT_REACH || (!is_at_end && other->level != road->level))
            continue;
        array_push(&search->joints, (Joint){entity, *each, own, along});
        if (!is_at_end)
            array_push(&search->joints, (Joint){*each, entity, along, own});
    }
}

static double along_hop(const Road *road, bool forward, double distance) {
    return forward ? distance : road->centre.length - distance;
}

static bool meets_others(const Search *search, Hop hop) {
    if (hop_offset(search->map, map_road(search->map, hop.road), hop.forward, search->rig) != 0)
        return false;
    array_each(passage, &search->ways->passages)
        array_each(stint, &passage->stints)
            if (entity_equal(stint->road, hop.road) && stint->forward != hop.forward)
                return true;
    return false;
}

/* Runs along a label's road up to `to`, or to its last halt, and makes each halt on the way that comes in order. */
static Label run_along(const Search *search, int index, double to) {
    Hop hop = search->labels.items[index].hop;
    const Road *road = map_road(search->map, hop.road);
    Label next = {.hop.halts = hop.halts, .joint = -1, .before = index, .left_at = to};
    double first = hop.from;
    double last = -1;
    double ends[] = {along_hop(road, hop.forward, hop.from), along_hop(road, hop.forward, to)};
    for (; next.hop.halts < search->count; next.hop.halts++) {
        Vec2 point = search->points[next.hop.halts];
        if (!box_contains(box_grow(road->bounds, HALT_REACH), point))
            break;
        double nearest = path_nearest(&road->centre, point, lesser(ends[0], ends[1]), greater(ends[0], ends[1]));
        double miss = vec2_distance(point, path_pose(&road->centre, nearest, 0).position);
        if (miss > HALT_REACH || along_hop(road, hop.forward, nearest) <= last)
            break;
        last = along_hop(road, hop.forward, nearest);
        first = next.hop.halts == 0 ? last : first;
        next.cost += OFF_THE_MARK * miss;
    }
    double length = (next.hop.halts == search->count ? last : to) - first;
    next.cost += search->labels.items[index].cost + (meets_others(search, hop) ? AGAINST_OTHERS * length : length);
    return next;
}

static void offer(Search *search, Label label) {
    heap_push(&search->heap, (HeapEntry){(float)label.cost, search->labels.count});
    array_push(&search->labels, label);
}

static void offer_joint(Search *search, int index, const Joint *joint) {
    Hop hop = search->labels.items[index].hop;
    const Road *road = map_road(search->map, hop.road);
    const Road *onward = map_road(search->map, joint->to);
    double to = along_hop(road, hop.forward, joint->from_distance);
    if (to < hop.from + SHORTEST_HOP)
        return;
    Label next = run_along(search, index, to);
    next.joint = (int)(joint - search->joints.items);
    for (int forward = 0; forward <= 1 && next.hop.halts > 0 && next.hop.halts < search->count; forward++) {
        next.hop = (Hop){joint->to, forward, along_hop(onward, forward, joint->to_distance), .halts = next.hop.halts};
        double turn = vec2_turn(hop_pose(road, hop.forward, to, 0).direction,
                                hop_pose(onward, forward, next.hop.from, 0).direction);
        if (fabs(turn) < (search->rig->floats ? SHARPEST_FORK : SHARPEST_SWITCH) &&
            next.hop.from + SHORTEST_HOP < onward->centre.length)
            offer(search, next);
    }
}

static void expand(Search *search, int index) {
    Hop hop = search->labels.items[index].hop;
    Label whole = run_along(search, index, map_road(search->map, hop.road)->centre.length);
    search->reached = whole.hop.halts > search->reached ? whole.hop.halts : search->reached;
    if (whole.hop.halts == search->count)
        offer(search, whole);
    for (int i = 0; i < search->joints.count && whole.hop.halts > 0; i++)
        if (entity_equal(search->joints.items[i].from, hop.road))
            offer_joint(search, index, &search->joints.items[i]);
}

static void trace_back(const Search *search, const Label *label, HopArray *hops) {
    for (; label->before >= 0; label = &search->labels.items[label->before]) {
        Hop hop = search->labels.items[label->before].hop;
        hop.to = label->left_at;
        hop.halts = label->hop.halts;
        array_insert(hops, 0, hop);
    }
}

static void run(Search *search, HopArray *hops) {
    while (search->heap.count > 0) {
        int index = heap_pop(&search->heap).item;
        const Label *label = &search->labels.items[index];
        if (label->hop.halts == search->count) {
            trace_back(search, label, hops);
            return;
        }
        uint64_t key =
            ((uint64_t)(label->joint + 1) * MOST_HALTS + (uint64_t)label->hop.halts) * 2 + label->hop.forward;
        if (label->joint >= 0 && table_get(&search->done, key) != TABLE_MISSING)
            continue;
        table_set(&search->done, key, 1);
        expand(search, index);
    }
}

int hops_find(const Ways *ways, const Rig *rig, const Vec2 *points, int count, HopArray *hops) {
    const Map *map = ways->traffic->map;
    Search search = {.ways = ways, .map = map, .rig = rig, .points = points, .count = count};
    array_each(entity, &map->roads->members.entities)
        if (!isnan(hop_offset(map, map_road(map, *entity), true, rig)))
            array_push(&search.roads, *entity);
    array_each(entity, &search.roads)
        for (int end = START; end <= END; end++) {
            find_joints_at(&search, *entity, end);
            offer(&search, (Label){{.road = *entity, .forward = end == START}, .joint = -1, .before = -1});
        }
    run(&search, hops);
    array_free(&search.roads);
    array_free(&search.joints);
    array_free(&search.labels);
    array_free(&search.heap);
    table_free(&search.done);
    return search.reached;
}

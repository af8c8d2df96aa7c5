/* Dijkstra's search over a road, a direction and the number of halts made. */
#include "ways/search.h"

#include "base/heap.h"

#define SHARPEST_SWITCH 0.8 /* rad between two railways at a node */
#define SHARPEST_FORK 2.1   /* rad between two canals */
#define MEETING_ROOM 1.0    /* m of water beside each of two boats that meet */
#define HALT_REACH 12.0     /* m from a halt within which any track will do */
#define OFF_THE_MARK 3.0    /* m of way that each of those metres is worth */
#define AGAINST_OTHERS 1.5  /* times as long that a road seems where it would meet others head on */

double search_offset(const Map *map, const Road *road, bool forward, const Rig *rig) {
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

RoadPoint search_nearest(const Map *map, const Rig *rig, Vec2 point, double range) {
    RoadPoint best = {.distance = INFINITY};
    array_each(entity, &map->roads->members.entities) {
        const Road *road = map_road(map, *entity);
        double reach = range + road->profile->half_width;
        if (!box_contains(box_grow(road->bounds, reach), point) || isnan(search_offset(map, road, true, rig)))
            continue;
        RoadPoint nearest = point_on(map, *entity, point);
        best = nearest.distance <= reach && nearest.distance < best.distance ? nearest : best;
    }
    return best;
}

typedef struct {
    Hop hop;
    int before; /* negative for the first */
    double cost;
} Label;

typedef struct {
    const Ways *ways;
    const Map *map;
    const Rig *rig;
    const Vec2 *points;
    int count;
    ARRAY(Label) labels;
    Table done;
    Heap heap;
} Search;

static bool meets_others(const Search *search, Hop hop) {
    if (search_offset(search->map, map_road(search->map, hop.road), hop.forward, search->rig) != 0)
        return false;
    array_each(passage, &search->ways->passages)
        array_each(stint, &passage->stints)
            if (entity_equal(stint->road, hop.road) && stint->forward != hop.forward)
                return true;
    return false;
}

/* Runs along the hop's road, and makes each halt on it that comes in order. */
static void offer(Search *search, Hop hop, int before) {
    const Road *road = map_road(search->map, hop.road);
    double cost = before < 0 ? 0 : search->labels.items[before].cost;
    double first = 0;
    double last = -1;
    for (; hop.halts < search->count; hop.halts++) {
        Vec2 point = search->points[hop.halts];
        if (!box_contains(box_grow(road->bounds, HALT_REACH), point))
            break;
        RoadPoint nearest = point_on(search->map, hop.road, point);
        double share = hop.forward ? nearest.share : 1 - nearest.share;
        if (nearest.distance > HALT_REACH || share <= last)
            break;
        first = hop.halts == 0 ? share : first;
        last = share;
        cost += OFF_THE_MARK * nearest.distance;
    }
    if (hop.halts == 0)
        return;
    double length = ((hop.halts == search->count ? last : 1) - first) * road->centre.length;
    cost += meets_others(search, hop) ? AGAINST_OTHERS * length : length;
    heap_push(&search->heap, (HeapEntry){(float)cost, search->labels.count});
    array_push(&search->labels, (Label){hop, before, cost});
}

static void offer_onward(Search *search, int index) {
    Hop hop = search->labels.items[index].hop;
    const Road *road = map_road(search->map, hop.road);
    Entity node = road->nodes[hop.forward ? END : START];
    Vec2 heading = hop_pose(road, hop.forward, road->centre.length, 0).direction;
    array_each(entity, &map_node(search->map, node)->roads) {
        const Road *next = map_road(search->map, *entity);
        for (int end = START; end <= END; end++) {
            double turn = fabs(vec2_turn(heading, hop_pose(next, end == START, 0, 0).direction));
            if (entity_equal(next->nodes[end], node) &&
                turn < (search->rig->floats ? SHARPEST_FORK : SHARPEST_SWITCH) &&
                !isnan(search_offset(search->map, next, end == START, search->rig)))
                offer(search, (Hop){*entity, end == START, hop.halts}, index);
        }
    }
}

static int run(Search *search, HopArray *hops) {
    int reached = 0;
    while (search->heap.count > 0) {
        int index = heap_pop(&search->heap).item;
        Hop hop = search->labels.items[index].hop;
        uint64_t key = ((uint64_t)hop.road.index * (MOST_HALTS + 1) + (uint64_t)hop.halts) * 2 + hop.forward;
        if (table_get(&search->done, key) != TABLE_MISSING)
            continue;
        table_set(&search->done, key, 1);
        reached = hop.halts > reached ? hop.halts : reached;
        if (reached < search->count) {
            offer_onward(search, index);
            continue;
        }
        for (; index >= 0; index = search->labels.items[index].before)
            array_insert(hops, 0, search->labels.items[index].hop);
        break;
    }
    return reached;
}

int search_way(const Ways *ways, const Rig *rig, const Vec2 *points, int count, HopArray *hops) {
    const Map *map = ways->traffic->map;
    Search search = {.ways = ways, .map = map, .rig = rig, .points = points, .count = count};
    array_each(entity, &map->roads->members.entities) {
        if (isnan(search_offset(map, map_road(map, *entity), true, rig)))
            continue;
        offer(&search, (Hop){*entity, true, 0}, -1);
        offer(&search, (Hop){*entity, false, 0}, -1);
    }
    int reached = run(&search, hops);
    array_free(&search.labels);
    array_free(&search.heap);
    table_free(&search.done);
    return reached;
}

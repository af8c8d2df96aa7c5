#include "walk/detours.h"

#include "traffic/parts.h"
#include "walk/perils.h"

#define SURVEY_RANGE 16.0   /* m from the walker within which it sees what stands */
#define CORNER_PLAY 0.1     /* m beyond its berth at which it rounds a corner */
#define SLACK 0.03          /* m */
#define SAMPLE_STEP 0.5     /* m */
#define SHORTEST_DETOUR 3.0 /* m along its way */
#define LONGEST_DETOUR 30.0 /* m likewise */

enum { MOST_SLABS = 14, MOST_POINTS = 4 * MOST_SLABS + 2, ORIGIN = 0, TARGET = 1 };

/* What stands nearest, and the points between which the walker might go. */
typedef struct {
    Vec2 centre;
    Slab slabs[MOST_SLABS];
    int slab_count;
    Vec2 points[MOST_POINTS];
    int point_count;
} Site;

/* Where a detour comes back to the way. */
typedef struct {
    Vec2 position;
    int leg; /* 0 for nowhere */
    bool is_exposed;
} Return;

static void add_slab(Site *site, Slab slab) {
    double clearance = slab_clearance(&slab, site->centre);
    int furthest = 0;
    for (int i = 0; i < site->slab_count; i++) {
        if (vec2_equal(site->slabs[i].centre, slab.centre))
            return;
        if (slab_clearance(&site->slabs[i], site->centre) > slab_clearance(&site->slabs[furthest], site->centre))
            furthest = i;
    }
    if (site->slab_count < MOST_SLABS && clearance < SURVEY_RANGE)
        site->slabs[site->slab_count++] = slab;
    else if (site->slab_count == MOST_SLABS && clearance < slab_clearance(&site->slabs[furthest], site->centre))
        site->slabs[furthest] = slab;
}

static void add_standing(Site *site, const Traffic *traffic, const Track *track, int level) {
    array_each(holder, &track_state(traffic, track)->holders) {
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        Part parts[MOST_BODIES];
        int count = vehicle->speed > STANDING_SPEED ? 0 : vehicle_parts(traffic->map, vehicle, parts);
        for (int i = 0; i < count && parts[i].level == level; i++)
            add_slab(site, body_slab(parts[i].body, parts[i].pose));
    }
}

static void survey(Site *site, Walking *walking, int level) {
    const Traffic *traffic = walking->traffic;
    Box box = box_around(site->centre, SURVEY_RANGE);
    grid_find(&traffic->map->track_grid, box, &walking->near);
    array_each(id, &walking->near)
        add_standing(site, traffic, traffic->map->tracks.items[*id], level);
    ecs_each(Obstruction, obstruction, traffic->obstructions)
        array_each(part, &obstruction->parts)
            if (part->level == level && isfinite(obstruction->still_since))
                add_slab(site, perils_ground(part));
}

static bool is_clear(const Site *site, Vec2 from, Vec2 to) {
    Slab line = slab_between(from, to, 0);
    for (int i = 0; i < site->slab_count; i++) {
        Slab slab = slab_grow(site->slabs[i], BERTH - SLACK);
        if (slabs_touch(&slab, &line))
            return false;
    }
    return true;
}

static bool is_roomy(const Site *site, Vec2 point) {
    for (int i = 0; i < site->slab_count; i++)
        if (slab_clearance(&site->slabs[i], point) < BERTH + SLACK)
            return false;
    return true;
}

/* The first point with room that lies far enough along its way, or else that way's end. */
static Return find_return(const Site *site, const Walker *walker) {
    const Waypoint *way = walker->way.items;
    Vec2 at = segment_nearest(way[walker->leg - 1].position, way[walker->leg].position, walker->position);
    Return back = {.leg = 0};
    double along = 0;
    for (int leg = walker->leg; leg < walker->way.count && along < LONGEST_DETOUR;) {
        double left = vec2_distance(at, way[leg].position);
        at = left > SAMPLE_STEP ? vec2_lerp(at, way[leg].position, SAMPLE_STEP / left) : way[leg].position;
        along += lesser(left, SAMPLE_STEP);
        back.is_exposed |= way[leg].is_exposed;
        bool is_end = left <= SAMPLE_STEP && leg == walker->way.count - 1;
        if ((along >= SHORTEST_DETOUR || is_end) && is_roomy(site, at))
            return (Return){at, leg, back.is_exposed};
        leg += left <= SAMPLE_STEP;
    }
    return back;
}

static void add_corners(Site *site, const Slab *slab) {
    Slab rounded = slab_grow(slab_grow(*slab, BERTH), CORNER_PLAY);
    for (int corner = 0; corner < 4; corner++) {
        Vec2 point = slab_corner(&rounded, corner);
        if (is_roomy(site, point))
            site->points[site->point_count++] = point;
    }
}

/* By Dijkstra's method, back from the target, so that `next` leads there. False if the origin is shut in. */
static bool find_way_round(const Site *site, int next[MOST_POINTS]) {
    double costs[MOST_POINTS];
    bool is_closed[MOST_POINTS] = {false};
    for (int i = 0; i < MOST_POINTS; i++)
        costs[i] = i == TARGET ? 0 : INFINITY;
    for (int best = TARGET; best != ORIGIN;) {
        is_closed[best] = true;
        int from = best;
        best = ORIGIN;
        for (int i = 0; i < site->point_count; i++) {
            double cost = costs[from] + vec2_distance(site->points[from], site->points[i]);
            if (!is_closed[i] && cost < costs[i] && is_clear(site, site->points[from], site->points[i])) {
                costs[i] = cost;
                next[i] = from;
            }
            best = !is_closed[i] && costs[i] < costs[best] ? i : best;
        }
    }
    return isfinite(costs[ORIGIN]);
}

void detour_plan(Walking *walking, Walker *walker) {
    Site site = {.centre = walker->position, .points = {walker->position}, .point_count = TARGET + 1};
    survey(&site, walking, walker->level);
    Return back = find_return(&site, walker);
    site.points[TARGET] = back.position;
    for (int i = 0; i < site.slab_count; i++)
        add_corners(&site, &site.slabs[i]);
    int next[MOST_POINTS] = {0};
    if (back.leg == 0 || !find_way_round(&site, next))
        return;
    WaypointArray *way = &walker->way;
    way->count -= back.leg;
    memmove(way->items, way->items + back.leg, (size_t)way->count * sizeof *way->items);
    int count = 0;
    for (int point = ORIGIN; count == 0 || point != ORIGIN; point = point == TARGET ? ORIGIN : next[point]) {
        if (point == TARGET && vec2_equal(back.position, way->items[count].position)) {
            way->items[count].is_exposed = back.is_exposed;
            break;
        }
        array_insert(way, count, (Waypoint){site.points[point], 0, walker->level, .is_exposed = back.is_exposed});
        count++;
    }
    walker->detours++;
    walker->leg = 1;
    walker->left = INFINITY;
}

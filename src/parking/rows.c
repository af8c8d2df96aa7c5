#include "parking/rows.h"

#include "map/places.h"

#include <assert.h>

#define END_GAP 1.6         /* m between two cars in line */
#define DOOR_GAP 0.8        /* m between two side by side */
#define EDGE_GAP 0.15       /* m from a car to the far edge of its row */
#define RIDER_GAP 0.28      /* m to the near edge, over which the handlebars of one who filters may reach */
#define BACKING_SHARE 0.6   /* of the gap behind, that a car in line uses to get out */
#define CORNER_ROOM 9.0     /* m from the ends of its lane */
#define PLACE_ROOM 1.5      /* m from the ends of the place that a car stands in while it manoeuvres */
#define STOP_ROOM 0.5       /* m */
#define SWEEP_MARGIN 0.1    /* m */
#define KERB_OVERHANG 0.5   /* m */
#define LANE_OVERHANG 0.45  /* m into the next lane that still lets its traffic by */
#define OTHER_ROW_ROOM 6.0  /* m along the road */
#define ANGLE (45 * DEGREE) /* of angled bays */
#define GOLDEN_SHARE 0.6180339887

enum { MOST_FAILED_SEARCHES = 2 };

/* A way out, in terms that carry over from one bay to the next. */
typedef struct {
    double lead;
    double overturn; /* rad that it turns beyond lying along the lane */
    double run;      /* m along the lane from there to its joint */
    double overhang; /* m beyond the far edge of its lane that it may sweep */
} Recipe;

/* Offsets are metres from the lane's middle towards the row. */
typedef struct {
    Site *site;
    const Road *road;
    const BayRow *wanted;
    Track *lane;
    Bay model;
    double angle; /* of a car in it, to the left of its lane */
    double pitch;
    double offset;    /* of a car's middle */
    double near, far; /* offsets between which a manoeuvre stays */
    Recipe recipe;    /* the last that worked, if its run is above 0 */
    int failures;
    Manoeuvre manoeuvre;
} Row;

/* The lane next to the row, unless there are several that run its way, for a driver may come in any of those. */
static int serving_lane(const Road *road, const Traveller *design, double offset) {
    int best = -1;
    double least = INFINITY;
    for (int i = 0; i < road->lanes.count; i++) {
        double distance = fabs(road->profile->lanes.items[road->lanes.items[i]->lane].offset - offset);
        if (track_admits(road->lanes.items[i], design) && distance < least) {
            least = distance;
            best = i;
        }
    }
    if (best < 0)
        return best;
    int count = 0;
    array_each(lane, &road->lanes)
        count += lanes_run_together(*lane, road->lanes.items[best]) && track_admits(*lane, design);
    return count == 1 ? best : -1;
}

/* How far from the centre line, towards `side`, the lanes that are driven on begin. */
static double far_edge(const Profile *profile, int side) {
    double edge = INFINITY;
    array_each(lane, &profile->lanes)
        if (lane->users)
            edge = lesser(edge, side * lane->offset - lane->width / 2);
    return edge;
}

static bool row_begin(Row *row, const RoadBays *own) {
    const Profile *profile = row->road->profile;
    const BayRow *wanted = row->wanted;
    const Traveller *design = &row->site->parking->design;
    assert(profile->lanes.items);
    const Lane *strip = wanted->lane >= 0 ? &profile->lanes.items[wanted->lane] : NULL;
    int side = !strip ? wanted->side : strip->offset > 0 ? 1 : -1;
    double edge = strip ? side * strip->offset - strip->width / 2 : side > 0 ? profile->left_edge : profile->right_edge;
    int index = serving_lane(row->road, design, side * edge);
    if (index < 0 || !(own->served >> index & 1U) || (strip && strip->users))
        return false;
    row->lane = row->road->lanes.items[index];
    int own_side = row->lane->forward ? side : -side;
    row->model = (Bay){.style = wanted->style, .lane = index, .side = own_side, .is_off_road = !strip};
    double length = design->body.front + design->body.back;
    double width = design->body.width;
    double slant = wanted->style == BAY_PARALLEL ? 0 : wanted->style == BAY_ANGLED ? ANGLE : M_PI_2;
    double depth = length * sin(slant) + width * cos(slant);
    double middle = own_side * row->lane->aside;
    row->angle = own_side * (wanted->style == BAY_SQUARE ? -slant : slant);
    row->pitch = slant == 0 ? length + END_GAP : (width + DOOR_GAP) / sin(slant);
    row->offset = edge - middle + greater(strip ? strip->width - depth - EDGE_GAP : 0, RIDER_GAP) + depth / 2;
    row->near = row->offset + depth / 2 + KERB_OVERHANG;
    row->far = far_edge(profile, side) - middle;
    row->model.outline.half_length = slant == 0 ? row->pitch / 2 : length / 2 + EDGE_GAP;
    row->model.outline.half_width = slant == 0 ? width / 2 : (width + DOOR_GAP) / 2;
    return !strip || strip->width >= depth;
}

/* The car whose middle is level with that distance on the lane. */
static Pose axle_at(const Row *row, double distance) {
    Body body = row->site->parking->design.body;
    Pose middle = path_pose(&row->lane->path, distance, row->model.side * row->offset);
    middle.direction = vec2_rotate(middle.direction, vec2_from_angle(row->angle));
    return pose_advance(middle, (body.back - body.front) / 2, 0);
}

/* On the inside of a bend, cars need more of their lane's length. */
static double spacing_at(const Row *row, double distance) {
    double bend[2];
    path_bends(&row->lane->path, distance - 2 * row->pitch, distance + 2 * row->pitch, bend);
    return row->pitch / greater(1 - bend[row->model.side > 0 ? LEFT : RIGHT] * row->near, 0.5);
}

/* Widens `along` to hold the slab. */
static bool stays_within(const Row *row, const Slab *slab, double distance, double far, Band *along) {
    const Path *path = &row->lane->path;
    for (int corner = 0; corner < 4; corner++) {
        Vec2 point = slab_corner(slab, corner);
        double level = path_nearest(path, point, greater(distance - 2 * SITE_REACH, 0),
                                    lesser(distance + 2 * SITE_REACH, path->length));
        Pose pose = path_pose(path, level, 0);
        double offset = row->model.side * vec2_cross(pose.direction, vec2_subtract(point, pose.position));
        if (offset < far - SWEEP_MARGIN || offset > row->near)
            return false;
        *along = band_hull(*along, (Band){level, level});
    }
    return true;
}

/* Fills in the bay's way and stop, and leaves its sweep in the parking's slabs. */
static bool try_recipe(Row *row, Recipe recipe, double distance, Bay *bay) {
    Parking *parking = row->site->parking;
    Body body = parking->design.body;
    const Path *path = &row->lane->path;
    double gear = bay_is_left_in_reverse(bay) ? -1 : 1;
    bay->way =
        (WayOut){recipe.lead, -row->angle + (bay->style == BAY_SQUARE ? 1 : -1) * bay->side * recipe.overturn, 0};
    manoeuvre_clear(&row->manoeuvre);
    Pose swung = manoeuvre_add_swing(&row->manoeuvre, bay, bay->axle, parking_radius(parking));
    bay->way.joint = path_nearest(path, swung.position, greater(distance - SITE_REACH, 0),
                                  lesser(distance + SITE_REACH, path->length)) +
                     gear * recipe.run;
    if (!manoeuvre_add_joining(&row->manoeuvre, bay, swung, row->lane, parking_radius(parking)))
        return false;
    manoeuvre_sweep(&row->manoeuvre, body, SWEEP_MARGIN, &parking->slabs);
    Slab before = body_slab(body, axle_at(row, distance - spacing_at(row, distance)));
    Slab after = body_slab(body, axle_at(row, distance + spacing_at(row, distance)));
    array_each(slab, &parking->slabs)
        if (slabs_touch(slab, &before) || slabs_touch(slab, &after))
            return false;
    double far = greater(row->far, -row->lane->width / 2 - recipe.overhang);
    Band along = {INFINITY, -INFINITY};
    array_each(slab, &parking->slabs)
        if (!stays_within(row, slab, distance, far, &along))
            return false;
    bay->stop = lesser(along.low + body.back, bay->way.joint) - STOP_ROOM;
    return true;
}

static bool try_runs(Row *row, double overhang, double distance, Bay *bay) {
    static const double runs[] = {2, 3, 4, 5, 6.5, 8};
    static const double overturns[] = {-20, -8, 8, 16, 24, 30, 36, 42, 50};
    static const double leads[] = {0.6, 1.2, 1.7, 2.2, 2.7, 3.2, 3.8, 4.5, 5.5, 6.5};
    int lead_count = bay->style == BAY_PARALLEL ? 1 : COUNT_OF(leads);
    for (int run = 0; run < COUNT_OF(runs); run++)
        for (int turn = 0; turn < COUNT_OF(overturns); turn++)
            for (int lead = 0; lead < lead_count; lead++) {
                double straight = bay->style == BAY_PARALLEL ? -BACKING_SHARE * END_GAP
                                  : bay->style == BAY_ANGLED ? -leads[lead]
                                                             : leads[lead];
                Recipe recipe = {straight, overturns[turn] * DEGREE, runs[run], overhang};
                if (try_recipe(row, recipe, distance, bay)) {
                    row->recipe = recipe;
                    return true;
                }
            }
    return false;
}

/* A way that keeps to its own lane is best. */
static bool find_way(Row *row, double distance, Bay *bay) {
    if (row->recipe.run > 0 && try_recipe(row, row->recipe, distance, bay))
        return true;
    if (row->failures == MOST_FAILED_SEARCHES)
        return false;
    bool found = try_runs(row, LANE_OVERHANG, distance, bay) || try_runs(row, SITE_REACH, distance, bay);
    row->failures += !found;
    return found;
}

static bool can_stand_for(const Row *row, const Bay *bay) {
    Map *map = row->site->parking->traffic->map;
    const Traveller *design = &row->site->parking->design;
    const Place *place = places_from(places_on(map, row->lane, design, map_body(map, design->body)), bay->stop);
    return place && place->from < bay->stop - PLACE_ROOM && place->to > bay->way.joint + PLACE_ROOM;
}

static bool meets_earlier_row(const Row *row, const RoadBays *own, int earlier, const Bay *bay) {
    for (const Bay *other = own->bays.items; other < own->bays.items + earlier; other++) {
        bool is_same_side = other->lane == bay->lane && other->side == bay->side;
        bool is_alike = other->style == bay->style && other->is_off_road && bay->is_off_road;
        double room = is_alike ? row->pitch / 2 : row->pitch + OTHER_ROW_ROOM;
        if (is_same_side && vec2_distance(other->outline.centre, bay->outline.centre) < room)
            return true;
    }
    return false;
}

static bool sweeps_building(const Row *row, const Bay *bay) {
    const SlabArray *slabs = &row->site->parking->slabs;
    Slab all = slabs_enclose(slabs, bay->axle.direction);
    if (site_has_building(row->site, &all))
        array_each(slab, slabs)
            if (site_has_building(row->site, slab))
                return true;
    return false;
}

static bool fit_bay(Row *row, double distance, Bay *bay) {
    Slab car = body_slab(row->site->parking->design.body, bay->axle);
    if (bay->is_off_road && !site_is_vacant(row->site, row->road, &bay->outline, row->wanted->surface))
        return false;
    if (!bay->is_off_road &&
        site_is_crossed(row->site, row->road, &car, path_pose(&row->lane->path, distance, 0).direction))
        return false;
    return site_lets_traffic_by(row->site, &car, row->road->level) && find_way(row, distance, bay) &&
           can_stand_for(row, bay) && !(bay->is_off_road && sweeps_building(row, bay));
}

void row_lay(Site *site, const Road *road, const BayRow *wanted, RoadBays *own) {
    Row row = {.site = site, .road = road, .wanted = wanted};
    if (wanted->lane >= road->profile->lanes.count || !row_begin(&row, own))
        return;
    int earlier = own->bays.count;
    double distance = CORNER_ROOM + row.pitch / 2;
    double last = row.lane->path.length - distance;
    for (int count = 0; distance <= last && own->bays.count < MOST_BAYS_ON_ROAD; count++) {
        Bay bay = row.model;
        bay.axle = axle_at(&row, distance);
        bay.outline.centre = body_slab(site->parking->design.body, bay.axle).centre;
        bay.outline.direction = bay.axle.direction;
        bool is_kept = fmod(count * GOLDEN_SHARE, 1) < wanted->share;
        if (is_kept && !meets_earlier_row(&row, own, earlier, &bay) && fit_bay(&row, distance, &bay))
            array_push(&own->bays, bay);
        distance += spacing_at(&row, distance);
    }
    manoeuvre_free(&row.manoeuvre);
}

/* The footways of paths. A path need share no node with what it meets, as imported ones do not: it is joined to
 * whatever it crosses on its level, and at each end to what lies near. */
#include "walk/footways.h"

#define EDGE_MARGIN 0.2  /* m from a path's edge to the middle of anybody on it */
#define LEAST_PLAY 0.25  /* m */
#define FLATNESS 0.12    /* m */
#define PATH_REACH 2.0   /* m from a path's end within which it joins another path, on any level */
#define STREET_REACH 8.0 /* m likewise, for a pavement */
#define SNAP 0.3         /* m from a corner within which no other is made */

/* A corner that is to be put into a strip. */
typedef struct {
    int strip, corner;
    double distance;
} Cut;

typedef struct {
    int corner, line, level;
} PathEnd;

typedef struct {
    Footways *footways;
    ARRAY(Cut) cuts;
    ARRAY(PathEnd) ends;
    StripArray joints;
} Joinery;

/* Where people walk on a road that nobody drives on: all over it, unless some of it is water or the like. It has no
 * footing when they do not. */
static Lane walked_lane(const Profile *profile) {
    Lane best = {.footing = FOOTING_NONE};
    bool is_barred = false;
    array_each(lane, &profile->lanes) {
        is_barred |= lane->footing == FOOTING_NONE;
        best = lane->footing > best.footing ? *lane : best;
    }
    if (!is_barred)
        return (Lane){.width = 2 * profile->half_width, .footing = best.footing};
    return best.footing >= FOOTING_ROUGH ? best : (Lane){.footing = FOOTING_NONE};
}

/* A bridge that is drawn to a street's node comes down on the pavement, and not in the middle of the street. */
static double landing(const Map *map, const Road *path, int end) {
    double trim = 0;
    array_each(entity, &map_node(map, path->nodes[end])->roads) {
        const Road *road = map_road(map, *entity);
        if (road->profile->users && road->level != path->level)
            trim = greater(trim, greater(road->profile->left_edge, road->profile->right_edge));
    }
    return lesser(trim, path->centre.length / 3);
}

static void lay_path(Joinery *joinery, const Map *map, const Road *road, const Lane *lane) {
    Footways *footways = joinery->footways;
    Vec2Array points = {0};
    path_flatten(&road->centre, landing(map, road, START), road->centre.length - landing(map, road, END), lane->offset,
                 FLATNESS, &points);
    Strip model = {.level = road->level,
                   .line = joinery->ends.count,
                   .play = greater(lane->width / 2 - EDGE_MARGIN, LEAST_PLAY),
                   .is_rough = lane->footing != FOOTING_PAVED};
    int corner = footways_add_corner(footways, points.items[0]);
    array_push(&joinery->ends, (PathEnd){corner, model.line, road->level});
    for (int i = 1; i < points.count; i++) {
        int next = footways_add_corner(footways, points.items[i]);
        footways_add_strip(footways, corner, next, model);
        corner = next;
    }
    array_push(&joinery->ends, (PathEnd){corner, model.line, road->level});
    array_free(&points);
}

/* The corner at a point of a strip. */
static int cut_at(Joinery *joinery, int index, Vec2 point) {
    Footways *footways = joinery->footways;
    const Strip *strip = &footways->strips.items[index];
    for (int end = START; end <= END; end++)
        if (vec2_distance(strip_end(footways, strip, end), point) < SNAP)
            return strip->ends[end];
    Cut cut = {index, footways_add_corner(footways, point), vec2_distance(strip_end(footways, strip, START), point)};
    array_push(&joinery->cuts, cut);
    return cut.corner;
}

static void add_joint(Joinery *joinery, int from, int to, int level) {
    array_push(&joinery->joints, (Strip){.ends = {from, to}, .level = level, .line = -1, .play = LEAST_PLAY});
}

static void join_crossed(Joinery *joinery, int index) {
    Footways *footways = joinery->footways;
    const Strip *strip = &footways->strips.items[index];
    Vec2 start = strip_end(footways, strip, START);
    Vec2 along = vec2_subtract(strip_end(footways, strip, END), start);
    grid_find(&footways->grid, box_between(start, vec2_add(start, along)), &footways->found);
    array_each(found, &footways->found) {
        const Strip *other = &footways->strips.items[*found];
        if (*found >= index || other->line == strip->line || other->level != strip->level || other->is_crossing)
            continue;
        Vec2 apart = vec2_subtract(strip_end(footways, other, START), start);
        Vec2 across = vec2_subtract(strip_end(footways, other, END), strip_end(footways, other, START));
        double share = vec2_cross(apart, across) / vec2_cross(along, across);
        double other_share = vec2_cross(apart, along) / vec2_cross(along, across);
        if (!(share >= 0 && share <= 1 && other_share >= 0 && other_share <= 1))
            continue;
        Vec2 point = vec2_advance(start, along, share);
        int own = cut_at(joinery, index, point);
        add_joint(joinery, own, cut_at(joinery, *found, point), strip->level);
    }
}

/* It joins every path that it all but touches, and the nearest pavement: on its own level, unless it would else lead
 * nowhere. */
static void join_end(Joinery *joinery, PathEnd end) {
    Footways *footways = joinery->footways;
    Vec2 point = footways->corners.items[end.corner].position;
    Foothold streets[2] = {{.strip = -1, .distance = STREET_REACH}, {.strip = -1, .distance = STREET_REACH}};
    bool leads_on = false;
    grid_find(&footways->grid, box_around(point, STREET_REACH), &footways->found);
    array_each(found, &footways->found) {
        const Strip *other = &footways->strips.items[*found];
        if (other->is_crossing || other->ends[START] == end.corner || other->ends[END] == end.corner)
            continue;
        Foothold hold = strip_foothold(footways, *found, point);
        Foothold *street = &streets[other->level != end.level];
        if (other->line < 0 && hold.distance < street->distance)
            *street = hold;
        if (other->line < 0 || hold.distance > (other->line == end.line ? SNAP : PATH_REACH))
            continue;
        add_joint(joinery, end.corner, cut_at(joinery, *found, hold.position), end.level);
        leads_on = true;
    }
    Foothold street = streets[0].strip >= 0 || leads_on ? streets[0] : streets[1];
    if (street.strip >= 0)
        add_joint(joinery, end.corner, cut_at(joinery, street.strip, street.position),
                  footways->strips.items[street.strip].level);
}

static int compare_cuts(const void *first, const void *second) {
    const Cut *one = first;
    const Cut *other = second;
    if (one->strip != other->strip)
        return one->strip - other->strip;
    if (one->distance != other->distance)
        return one->distance < other->distance ? 1 : -1;
    return one->corner - other->corner;
}

/* Each strip is shortened from its far end, and what is cut off becomes a strip of its own. */
static void make_cuts(Joinery *joinery) {
    Footways *footways = joinery->footways;
    array_sort(&joinery->cuts, compare_cuts);
    array_each(cut, &joinery->cuts) {
        Strip *strip = &footways->strips.items[cut->strip];
        Strip rest = *strip;
        strip->ends[END] = cut->corner;
        strip->length = cut->distance;
        footways_add_strip(footways, cut->corner, rest.ends[END], rest);
    }
}

void footways_lay_paths(Footways *footways, const Map *map) {
    Joinery joinery = {.footways = footways};
    int first = footways->strips.count;
    ecs_each(Road, road, map->roads) {
        Lane lane = walked_lane(road->profile);
        if (!road->profile->users && lane.footing != FOOTING_NONE)
            lay_path(&joinery, map, road, &lane);
    }
    if (joinery.ends.count > 0)
        footways_file(footways);
    for (int i = first; i < footways->strips.count; i++)
        join_crossed(&joinery, i);
    array_each(end, &joinery.ends)
        join_end(&joinery, *end);
    make_cuts(&joinery);
    array_each(joint, &joinery.joints)
        footways_add_strip(footways, joint->ends[START], joint->ends[END], *joint);
    array_free(&joinery.cuts);
    array_free(&joinery.ends);
    array_free(&joinery.joints);
}

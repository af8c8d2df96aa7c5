/* A road's centre line and its lanes. */
#include "map/arm.h"
#include "map/derive.h"
#include "map/path_fit.h"
#include "map/retirement.h"

#define GREATEST_CUT 1.5   /* m by which a bend's arc may miss the corner that it rounds */
#define RADIUS_MARGIN 1.02 /* so that rounding never leaves a lane just too tight */
#define LANES_TOUCH 0.3    /* m */

double profile_least_radius(const Profile *profile) {
    double radius = profile->users ? profile->half_width : 0;
    array_each(lane, &profile->lanes)
        if (lane_is_driven(lane))
            radius = greater(radius, body_design_radius(lane->design) + fabs(lane->offset) +
                                         (lane->width - lane_track_width(lane)) / 2);
    return RADIUS_MARGIN * radius;
}

Path road_fit_centre(const Road *road) {
    if (road->exact.length > 0)
        return path_parallel(&road->exact, 0, road->exact.length, 0);
    Path centre =
        path_fit(&road->points, (Rounding){greater(profile_least_radius(road->profile), road->radius), GREATEST_CUT});
    if (centre.length == 0) {
        /* A loop too small to drive round shrinks to nothing, and its junction absorbs what is left. */
        path_append(&centre, (Pose){road->points.items[0], {1, 0}}, SHORTEST_LANE, 0);
    }
    return centre;
}

long derive_shape(void *context, Entity entity) {
    Map *map = context;
    Road *road = map_road(map, entity);
    path_free(&road->centre);
    road->centre = road_fit_centre(road);
    array_fit(&road->centre.segments);
    road->bounds = path_bounds(&road->centre, 0, road->centre.length);
    map_tag(map, entity, map->stale_trims);
    return road->points.count;
}

void road_clear_lanes(Map *map, Entity entity) {
    Road *road = map_road(map, entity);
    if (road->lanes.count == 0)
        return;
    for (int end = START; end <= END; end++)
        if (map_junction(map, road_junction(map, road, end)))
            junction_clear_turns(map, road_junction(map, road, end));
    array_each(lane, &road->lanes)
        map_withdraw_track(map, *lane);
    array_clear(&road->lanes);
}

/* Each end gets what it needs, and what is left is shared by what each wants beyond that. */
static void share_trims(const Map *map, Entity entity, Road *road) {
    const Arm *arms[2] = {road_arm(map, entity, START), road_arm(map, entity, END)};
    double room = greater(road->centre.length - SHORTEST_LANE, road->centre.length / 2);
    double needed = arms[START]->needed + arms[END]->needed;
    double wanted = arms[START]->wanted + arms[END]->wanted;
    for (int end = START; end <= END; end++) {
        if (wanted <= room)
            road->trims[end] = arms[end]->wanted;
        else if (needed >= room)
            road->trims[end] = arms[end]->needed * room / needed;
        else
            road->trims[end] =
                arms[end]->needed + (arms[end]->wanted - arms[end]->needed) * (room - needed) / (wanted - needed);
    }
}

static Track *make_lane(Map *map, Entity entity, int index, bool forward) {
    const Road *road = map_road(map, entity);
    const Lane *lane = &road->profile->lanes.items[index];
    double aside = lane_track_offset(lane, forward, map->left_hand);
    Path path = path_parallel(&road->centre, road->trims[START], road->centre.length - road->trims[END],
                              forward ? aside : -aside);
    if (!forward)
        path_reverse(&path);
    return map_renew_track(map, NULL, NULL,
                           &(Track){.owner = entity,
                                    .path = path,
                                    .users = lane->users,
                                    .design = map_body(map, lane->design),
                                    .width = lane_track_width(lane),
                                    .aside = aside,
                                    .speed_limit = road->speed_limit,
                                    .longest_front = INFINITY,
                                    .levels = {road->level, road->level},
                                    .lane = index,
                                    .forward = forward});
}

static bool lanes_touch(const Track *a, const Track *b) {
    return fabs(a->aside - b->aside) < (a->width + b->width) / 2 + LANES_TOUCH;
}

static void make_lanes_one_way(Map *map, Entity entity, bool forward) {
    Road *road = map_road(map, entity);
    const Profile *profile = road->profile;
    Track *left = NULL;
    for (int i = 0; i < profile->lanes.count; i++) {
        int index = forward ? i : profile->lanes.count - 1 - i;
        if (!lane_runs(&profile->lanes.items[index], forward))
            continue;
        Track *track = make_lane(map, entity, index, forward);
        track->position = left ? left->position + 1 : 0;
        if (left && lanes_touch(left, track)) {
            left->beside[RIGHT] = track;
            track->beside[LEFT] = left;
        }
        array_push(&road->lanes, track);
        left = track;
    }
}

long derive_lanes(void *context, Entity entity) {
    Map *map = context;
    road_clear_lanes(map, entity);
    map_tag(map, entity, map->stale_picture);
    Road *road = map_road(map, entity);
    road->trims[START] = 0;
    road->trims[END] = 0;
    if (!road->profile->users || road->absorbed)
        return 1;
    share_trims(map, entity, road);
    make_lanes_one_way(map, entity, true);
    make_lanes_one_way(map, entity, false);
    map_tag(map, entity, map->stale_zones);
    map_tag(map, road_junction(map, road, START), map->stale_turns);
    map_tag(map, road_junction(map, road, END), map->stale_turns);
    return 1 + (long)road->lanes.count * road->centre.segments.count;
}

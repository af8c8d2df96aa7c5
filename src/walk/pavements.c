/* The footways of streets: one along each side, round the kerbs of each junction, and across. */
#include "walk/footways.h"

#include "map/arm.h"
#include "map/kerb.h"

#define KERB_MARGIN 0.4       /* m from a pavement's edge to the middle of anybody on it */
#define VERGE_OFFSET 0.75     /* m beyond a road with no pavement at which people walk */
#define VERGE_PLAY 0.25       /* m */
#define CROSSING_PLAY 1.1     /* m */
#define INTO_JUNCTION 0.7     /* m past its mouth at which an arm is crossed, clear of those who wait at the line */
#define CROSSING_SPACING 90.0 /* m at most between the places where a street can be crossed */
#define WIDEST_JAYWALK 14.0   /* m of carriageway; anything wider is crossed only at its ends */
#define NARROWEST_BAY 1.7     /* m; likewise with an idle lane this wide, on which a row of cars may stand */
#define FLATNESS 0.12         /* m by which a strip may stray from the curve that it follows */
#define CORNER_STEP 2.0       /* m */

/* Where people walk on one side of a road. */
typedef struct {
    double offset; /* to the left of its centre line */
    double play;
    bool is_rough;
} Side;

/* The corners at which a road's sides end, by end and then by side. */
typedef struct {
    int corners[2][2];
    bool is_walked;
} Ends;

static bool is_walked(const Road *road) {
    bool is_barred = false;
    bool has_footing = false;
    array_each(lane, &road->profile->lanes) {
        is_barred |= lane->footing == FOOTING_NONE;
        has_footing |= lane->footing >= FOOTING_ROUGH;
    }
    return road->profile->users && !road->absorbed && (has_footing || !is_barred);
}

static Side side_of(const Profile *profile, int side) {
    double sign = side == LEFT ? 1 : -1;
    const Lane *best = NULL;
    array_each(lane, &profile->lanes)
        if (lane->footing >= FOOTING_ROUGH && sign * lane->offset > 0 && (!best || lane->footing > best->footing))
            best = lane;
    if (!best)
        return (Side){sign * (profile->half_width + VERGE_OFFSET), VERGE_PLAY, true};
    return (Side){best->offset, greater(best->width / 2 - KERB_MARGIN, VERGE_PLAY), best->footing == FOOTING_ROUGH};
}

static Strip side_strip(Side side, int level) {
    return (Strip){.level = level, .line = -1, .play = side.play, .is_rough = side.is_rough};
}

static void add_crossing(Footways *footways, const int corners[2], int level) {
    footways_add_strip(footways, corners[LEFT], corners[RIGHT],
                       (Strip){.level = level, .line = -1, .play = CROSSING_PLAY, .is_crossing = true});
}

/* Carries one side on from a corner, and returns the corner at which it ends. */
static int extend_side(Footways *footways, const Road *road, Side side, Place stretch, int corner) {
    Vec2Array points = {0};
    path_flatten(&road->centre, stretch.from, stretch.to, side.offset, FLATNESS, &points);
    for (int i = 1; i < points.count; i++) {
        int next = footways_add_corner(footways, points.items[i]);
        footways_add_strip(footways, corner, next, side_strip(side, road->level));
        corner = next;
    }
    array_free(&points);
    return corner;
}

static bool is_crossed_midway(const Profile *profile) {
    array_each(lane, &profile->lanes)
        if (!lane->raised && !lane_is_driven(lane) && lane->footing == FOOTING_BESIDE && lane->width > NARROWEST_BAY)
            return false;
    return 2 * profile->half_width <= WIDEST_JAYWALK;
}

static Ends lay_road(Footways *footways, const Road *road) {
    double from = greater(road->trims[START] - INTO_JUNCTION, 0);
    double to = road->centre.length - greater(road->trims[END] - INTO_JUNCTION, 0);
    int blocks = is_crossed_midway(road->profile) ? 1 + (int)((to - from) / CROSSING_SPACING) : 1;
    Side sides[] = {side_of(road->profile, LEFT), side_of(road->profile, RIGHT)};
    Ends ends = {.is_walked = true};
    int *corners = ends.corners[END];
    for (int side = LEFT; side <= RIGHT; side++) {
        corners[side] = footways_add_corner(footways, path_pose(&road->centre, from, sides[side].offset).position);
        ends.corners[START][side] = corners[side];
    }
    add_crossing(footways, corners, road->level);
    for (int block = 0; block < blocks; block++) {
        Place stretch = {from + (to - from) * block / blocks, from + (to - from) * (block + 1) / blocks};
        for (int side = LEFT; side <= RIGHT; side++)
            corners[side] = extend_side(footways, road, sides[side], stretch, corners[side]);
        add_crossing(footways, corners, road->level);
    }
    return ends;
}

/* The widest whole disc of a rule's own layout, or NULL. */
static const Disc *ring_of(const Junction *junction) {
    const Disc *ring = NULL;
    array_each(disc, &junction->discs)
        if (disc->inner_radius <= 0 && (!ring || disc->radius > ring->radius))
            ring = disc;
    return junction->own_layout ? ring : NULL;
}

/* One side of an arm, where it meets its junction. */
typedef struct {
    int corner;
    double from_kerb;
    Strip strip;
} Mouth;

/* `side` is as seen looking out along the arm. */
static Mouth mouth_of(const Map *map, const Ends *ends, const Arm *arm, int side) {
    const Road *road = map_road(map, arm->road);
    int own_side = (side == LEFT) == (arm->end == START) ? LEFT : RIGHT;
    Side walked = side_of(road->profile, own_side);
    return (Mouth){ends[arm->road.index].corners[arm->end][own_side], fabs(walked.offset) - road->profile->half_width,
                   side_strip(walked, road->level)};
}

static void lay_corner(Footways *footways, const Path *kerb, Mouth first, Mouth last) {
    int corner = first.corner;
    int steps = (int)(kerb->length / CORNER_STEP);
    Vec2 goal = footways->corners.items[last.corner].position;
    for (int step = 1; step < steps; step++) {
        double share = (double)step / steps;
        Pose pose = path_pose(kerb, share * kerb->length, (share - 1) * first.from_kerb - share * last.from_kerb);
        /* Inside a tight corner the pavement's middle would double back. */
        Vec2 stride = vec2_subtract(pose.position, footways->corners.items[corner].position);
        if (vec2_dot(stride, pose.direction) < CORNER_STEP / 2 || vec2_distance(pose.position, goal) < CORNER_STEP / 2)
            continue;
        int next = footways_add_corner(footways, pose.position);
        footways_add_strip(footways, corner, next, 2 * step <= steps ? first.strip : last.strip);
        corner = next;
    }
    footways_add_strip(footways, corner, last.corner, last.strip);
}

/* An arm that is not walked, such as a railway or a motorway, is passed over to the next that is. */
static void lay_junction(Footways *footways, const Map *map, const Ends *ends, const Junction *junction) {
    const Arm *arms = junction->arms.items;
    int count = junction->arms.count;
    for (int i = 0; i < count; i++) {
        if (!ends[arms[i].road.index].is_walked)
            continue;
        int next = (i + 1) % count;
        while (!ends[arms[next].road.index].is_walked)
            next = (next + 1) % count;
        if (next == i)
            continue;
        Path kerb = kerb_between(map, &arms[i], &arms[next], ring_of(junction));
        lay_corner(footways, &kerb, mouth_of(map, ends, &arms[i], LEFT), mouth_of(map, ends, &arms[next], RIGHT));
        path_free(&kerb);
    }
}

void footways_lay_streets(Footways *footways, const Map *map) {
    size_t count = 1;
    array_each(entity, &map->roads->members.entities)
        count = entity->index >= count ? entity->index + 1U : count;
    Ends *ends = NEW_MANY(Ends, count);
    array_each(entity, &map->roads->members.entities)
        if (is_walked(map_road(map, *entity)))
            ends[entity->index] = lay_road(footways, map_road(map, *entity));
    ecs_each(Junction, junction, map->junctions)
        lay_junction(footways, map, ends, junction);
    free(ends);
}

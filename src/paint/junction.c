/* A junction is one surface, whose outline runs across each arm's mouth and along a kerb to the next. Any turn or
 * absorbed road that strays from that outline brings its own carriageway with it. */
#include "map/kerb.h"
#include "paint/markings.h"
#include "paint/roadside.h"

#include "base/polygon.h"
#include "draw/shapes.h"
#include "map/arm.h"
#include "map/junction.h"

#include <limits.h>

#define LONGEST_JOINT 4.0    /* m */
#define STRAY_STEP 0.4       /* m between the places at which a path is checked against the outline */
#define KERB_CLEARANCE 0.2   /* m between a turning body and the kerb */
#define PORTAL_THICKNESS 0.9 /* m */

typedef struct {
    const Painter *painter;
    const Map *map;
    const Junction *junction;
    const Profile *profile; /* of its most important arm */
    const Disc *ring;
    int level;
    double tolerance;
    Vec2Array outline;
} Site;

static const Road *arm_road(const Map *map, const Arm *arm) {
    return map_road(map, arm->road);
}

/* The lowest level of its arms that is above ground, and negative when all are below. A mere joint between a road and
 * its bridge goes with the bridge, or the shadow of the next bridge would fall across it. */
static int junction_level(const Map *map, const Junction *junction) {
    int lowest = INT_MAX;
    int highest = -1;
    double length = 0;
    array_each(arm, &junction->arms) {
        const Road *road = arm_road(map, arm);
        lowest = road->level >= 0 && road->level < lowest ? road->level : lowest;
        highest = road->level > highest ? road->level : highest;
        length += road->trims[arm->end];
    }
    return highest < 0 || length < LONGEST_JOINT ? highest : lowest;
}

static const Profile *main_profile(const Map *map, const Junction *junction) {
    const Road *best = arm_road(map, &junction->arms.items[0]);
    array_each(arm, &junction->arms)
        if (arm_road(map, arm)->rank > best->rank)
            best = arm_road(map, arm);
    return best->profile;
}

static Mesh *site_mesh(const Site *site) {
    return carriageway_mesh(site->painter, site->profile, site->level);
}

static Ink site_ink(const Site *site) {
    return carriageway_ink(site->painter, site->profile, site->level);
}

/* `side` is as seen looking out along the arm. */
static Roadside arm_roadside(const Map *map, const Arm *arm, int side) {
    return (Roadside){arm_road(map, arm)->profile, (side == LEFT) == (arm->end == START) ? LEFT : RIGHT};
}

/* The widest disc of carriageway in a rule's own layout, or NULL. */
static const Disc *ring_of(const Junction *junction, const Profile *profile) {
    const Disc *ring = NULL;
    array_each(disc, &junction->discs)
        if (surfaces_match(disc->surface, profile->surface) && (!ring || disc->radius > ring->radius))
            ring = disc;
    return junction->own_layout && ring && ring->inner_radius <= 0 ? ring : NULL;
}

static void add_kerb(Site *site, const Arm *arm, const Arm *next) {
    const Map *map = site->map;
    Path path = kerb_between(map, arm, next, site->ring);
    if (path.length == 0) {
        array_push(&site->outline, arm_mouth(map, arm, arm_road(map, arm)->profile->half_width).position);
        return;
    }
    path_flatten(&path, 0, path.length, 0, site->tolerance, &site->outline);
    Spine spine = spine_drifting(&path, site->tolerance);
    Roadside start = arm_roadside(map, arm, LEFT);
    Roadside end = arm_roadside(map, next, RIGHT);
    paint_roadside(site->painter, &(RoadsideRun){&spine, edge_at(0), -1, {start, end}, site->level});
    fill_ribbon(site_mesh(site), &spine, edge_at(site->level < 0 ? 0 : 2 * site->tolerance), edge_at(0),
                site_ink(site));
    array_free(&spine);
    path_free(&path);
}

static void paint_between_arms(Site *site) {
    const Arm *arms = site->junction->arms.items;
    int count = site->junction->arms.count;
    for (int i = 0; i < count; i++)
        add_kerb(site, &arms[i], &arms[(i + 1) % count]);
    fill_polygon(site_mesh(site), site->outline.items, site->outline.count, site_ink(site));
}

/* The part of an arm's road that belongs to the junction, as if the road ran on to its node. */
static void paint_stub(const Site *site, const Arm *arm) {
    const Road *road = arm_road(site->map, arm);
    double from = arm->end == START ? 0 : road->centre.length - road->trims[END];
    Spine spine = spine_along(&road->centre, from, from + road->trims[arm->end], site->tolerance);
    Edge left = edge_at(road->profile->half_width);
    paint_carriageway(site->painter, &spine, left, edge_mirrored(left), road->profile, site->level);
    array_free(&spine);
}

static bool strays(const Site *site, const Path *path, double reach) {
    int steps = 1 + (int)(path->length / STRAY_STEP);
    for (int step = 0; step < steps; step++) {
        Pose pose = path_pose(path, path->length * (step + 0.5) / steps, 0);
        if (!ring_contains(site->outline.items, site->outline.count, pose_beside(pose, reach).position) ||
            !ring_contains(site->outline.items, site->outline.count, pose_beside(pose, -reach).position))
            return true;
    }
    return false;
}

/* The strip is wider in the middle, by as much as the design vehicle's nose swings out of its lane. */
static void paint_under_turn(const Site *site, const Track *turn) {
    Body body = site->map->bodies.items[turn->design];
    if (!strays(site, &turn->path, body.width / 2 + KERB_CLEARANCE))
        return;
    double nose = isfinite(turn->radius) ? hypot(turn->radius + body.width / 2, body.front) - turn->radius : 0;
    Edge left = {turn_entry(turn)->width / 2, turn_exit(turn)->width / 2, 0};
    left.bulge = greater(nose + 2 * KERB_CLEARANCE - turn->width / 2, 0);
    Spine spine = spine_drifting(&turn->path, site->tolerance);
    fill_ribbon(site_mesh(site), &spine, left, edge_mirrored(left), site_ink(site));
    const Arm *from = &site->junction->arms.items[turn->from_arm];
    const Arm *to = &site->junction->arms.items[turn->to_arm];
    Roadside lefts[] = {arm_roadside(site->map, from, RIGHT), arm_roadside(site->map, to, LEFT)};
    Roadside rights[] = {arm_roadside(site->map, from, LEFT), arm_roadside(site->map, to, RIGHT)};
    paint_roadside(site->painter, &(RoadsideRun){&spine, left, 1, {lefts[START], lefts[END]}, site->level});
    paint_roadside(site->painter,
                   &(RoadsideRun){&spine, edge_mirrored(left), -1, {rights[START], rights[END]}, site->level});
    array_free(&spine);
}

/* Paving over what a loop encloses makes it a bulb. */
static void fill_loop(const Site *site, const Track *turn) {
    Vec2Array ring = {0};
    path_flatten(&turn->path, 0, turn->path.length, 0, site->tolerance, &ring);
    fill_polygon(site_mesh(site), ring.items, ring.count, site_ink(site));
    array_free(&ring);
}

static void paint_absorbed_roads(const Site *site, Entity node) {
    array_each(entity, &map_node(site->map, node)->roads) {
        const Road *road = map_road(site->map, *entity);
        if (!road->absorbed || !entity_equal(road->nodes[START], node) || !strays(site, &road->centre, 0))
            continue;
        Spine spine = spine_along(&road->centre, 0, road->centre.length, site->tolerance);
        Edge left = edge_at(road->profile->half_width);
        paint_carriageway(site->painter, &spine, left, edge_mirrored(left), road->profile, site->level);
        array_free(&spine);
    }
}

static void paint_surface(Site *site) {
    const Junction *junction = site->junction;
    bool own_shape = junction_has_own_shape(junction);
    if (own_shape ? site->ring != NULL : junction->arms.count > 1)
        paint_between_arms(site);
    else if (own_shape || junction->turns.count == 0)
        array_each(arm, &junction->arms)
            paint_stub(site, arm);
    if (site->level < 0)
        return;
    array_each(turn, &junction->turns) {
        paint_under_turn(site, *turn);
        if (turn_is_loop(*turn) && !own_shape)
            fill_loop(site, *turn);
    }
    if (!own_shape)
        array_each(node, &junction->nodes)
            paint_absorbed_roads(site, *node);
}

static void paint_disc(const Site *site, const Disc *disc) {
    Mesh *mesh = surface_mesh(site->painter, site->level, disc->surface);
    Ink ink = surface_ink(disc->surface);
    if (disc->inner_radius <= 0)
        fill_circle(mesh, disc->centre, disc->radius, ink);
    else
        stroke_circle(mesh, disc->centre, (disc->radius + disc->inner_radius) / 2,
                      (Stroke){.ink = ink, .width = disc->radius - disc->inner_radius});
}

/* The wall above a road where it goes below ground. */
static void paint_portal(const Site *site, const Arm *arm) {
    const Profile *profile = arm_road(site->map, arm)->profile;
    double reach = greater(profile->left_edge, profile->right_edge) + PARAPET_WIDTH;
    Stroke wall = {.ink = surface_ink(site->painter->palette->parapet), .width = PORTAL_THICKNESS};
    stroke_line(painter_mesh(site->painter, site->level + 1, LAYER_PARAPET), arm_mouth(site->map, arm, reach).position,
                arm_mouth(site->map, arm, -reach).position, wall);
}

static void paint_details(const Site *site) {
    array_each(arm, &site->junction->arms)
        if (arm_road(site->map, arm)->level < 0)
            paint_portal(site, arm);
    paint_road_through(site->painter, site->junction, site->level);
    if (!painter_shows_markings(site->painter))
        return;
    paint_entry_marks(site->painter, site->junction);
    paint_turn_arrows(site->painter, site->junction);
}

void paint_junction(const Painter *painter, const Junction *junction) {
    if (junction->arms.count == 0)
        return;
    Site site = {.painter = painter,
                 .map = painter->map,
                 .junction = junction,
                 .profile = main_profile(painter->map, junction),
                 .level = junction_level(painter->map, junction),
                 .tolerance = painter->layers->tolerance};
    site.ring = ring_of(junction, site.profile);
    if (site.level >= 0)
        array_each(disc, &junction->discs)
            paint_disc(&site, disc);
    if (painter_is_far(painter))
        return;
    paint_surface(&site);
    if (site.level >= 0)
        paint_details(&site);
    array_free(&site.outline);
}

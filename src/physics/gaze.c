#include "physics/gaze.h"

#include "physics/nearby.h"

#include <assert.h>

#define SIGHT_STRIDE 0.5   /* m */
#define CROSSING_SPEED 1.0 /* m/s */
#define SIDE_ROOM 0.15     /* m */
#define JOINING 14.0       /* m in which a vehicle beside its guide is expected to reach it */

enum { SIGHT_SLABS = 160, SWING_SLABS = 5 };

typedef struct {
    const Physics *physics;
    const Rigid *rigid;
    Slab way[SIGHT_SLABS];
    Slab swing[SWING_SLABS]; /* its leading half over the first of that, as its wheels now point */
    int clear;               /* how many of each nothing touches */
    double speed, alignment;
    bool heedless;
} Lookout;

static void look_at(Lookout *lookout, const Slab *slab, Vec2 velocity, Vec2 heading) {
    for (int i = 0; i < lookout->clear; i++)
        if (slabs_touch(slab, &lookout->way[i]) || (i < SWING_SLABS && slabs_touch(slab, &lookout->swing[i]))) {
            if (lookout->heedless && fabs(vec2_cross(velocity, lookout->way[i].direction)) > CROSSING_SPEED)
                return;
            lookout->clear = i;
            lookout->speed = vec2_dot(velocity, lookout->way[i].direction);
            lookout->alignment = vec2_dot(heading, lookout->way[i].direction);
        }
}

static void visit_for_gap(void *context, const Rigid *other) {
    Lookout *lookout = context;
    if (other->id == lookout->rigid->id || other->level != lookout->rigid->level ||
        physics_is_flat(lookout->physics, other->entity))
        return;
    for (int i = 0; i < other->pieces.count; i++) {
        Slab slab = piece_slab(&other->pieces.items[i]);
        look_at(lookout, &slab, other->pieces.items[i].motion.velocity,
                physics_prop(lookout->physics, other->entity) ? (Vec2){0} : slab.direction);
    }
}

static void look_at_walls(Lookout *lookout, Physics *physics, Box bounds) {
    WallArray walls = {0};
    ground_add_walls(&physics->ground, physics->traffic->map, bounds, &walls);
    array_each(wall, &walls) {
        Slab slab = slab_between(wall->ends[0], wall->ends[1], 0);
        look_at(lookout, &slab, (Vec2){0}, (Vec2){0});
    }
    array_free(&walls);
}

/* The way starts at the bumper, and bends towards the guide if there is one. */
static Box lay_way(Lookout *lookout, const Guide *guide, Gaze gaze) {
    bool backwards = gaze.behind;
    const Piece *piece = &lookout->rigid->pieces.items[backwards ? lookout->rigid->pieces.count - 1 : 0];
    Pose bumper = backwards ? pose_advance(pose_reversed(piece_axle(piece)), piece->body.back, 0)
                            : pose_advance(piece_axle(piece), piece->body.front, 0);
    Box bounds = box_empty();
    for (int i = 0; i < SIGHT_SLABS; i++) {
        double distance = (i + 0.5) * SIGHT_STRIDE;
        Pose pose = pose_advance(bumper, distance, 0);
        if (!backwards && !guide_is_empty(guide)) {
            Pose guided = pose_beside(guide_pose(guide, piece->body.front + distance), gaze.offset);
            double share = lesser(distance / JOINING, 1);
            pose = (Pose){vec2_lerp(pose.position, guided.position, share),
                          vec2_unit(vec2_lerp(pose.direction, guided.direction, share))};
        }
        lookout->way[i] = (Slab){pose.position, pose.direction, SIGHT_STRIDE / 2, piece->body.width / 2 + SIDE_ROOM};
        bounds = box_union(bounds, slab_bounds(&lookout->way[i]));
    }
    return bounds;
}

static void lay_swing(Lookout *lookout, double steer, bool backwards) {
    const Piece *piece = &lookout->rigid->pieces.items[0];
    for (int i = 0; i < SWING_SLABS; i++) {
        double distance = (backwards ? -1 : 1) * (i + 1) * SIGHT_STRIDE;
        Pose axle = pose_advance(piece_axle(piece), distance, tan(steer) / piece->wheelbase);
        Body half = {backwards ? 0 : piece->body.front, backwards ? piece->body.back : 0, piece->body.width, 0};
        lookout->swing[i] = body_slab(half, axle);
    }
}

Ahead gaze_ahead(Physics *physics, Entity vehicle, Gaze gaze) {
    Lookout lookout = {
        .physics = physics, .rigid = physics_rigid(physics, vehicle), .clear = SIGHT_SLABS, .heedless = gaze.heedless};
    const FreeVehicle *own = physics_vehicle(physics, vehicle);
    assert(own && lookout.rigid);
    lay_swing(&lookout, own->chassis.steer, gaze.behind);
    Box bounds = box_union(lay_way(&lookout, &own->guide, gaze), slab_bounds(&lookout.swing[0]));
    bounds = box_union(bounds, slab_bounds(&lookout.swing[SWING_SLABS - 1]));
    nearby_visit(physics, bounds, 0, visit_for_gap, &lookout);
    if (lookout.rigid->level == 0)
        look_at_walls(&lookout, physics, bounds);
    return (Ahead){lookout.clear < SIGHT_SLABS ? lookout.clear * SIGHT_STRIDE : OPEN_ROAD, lookout.speed,
                   lookout.alignment};
}

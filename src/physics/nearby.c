#include "physics/nearby.h"

#include "physics/free_vehicles.h"

#include <assert.h>

#define GRID_CELL 32.0     /* m */
#define STRIKING_ROOM 0.5  /* m round a moving body, besides twice what it covers in a step */
#define TOUCH_SKIN 0.02    /* m by which traffic must cut into a body at rest to wake it */
#define WIDEST_SWERVE 8.0  /* m from its track */
#define SIGHT_STRIDE 0.5   /* m */
#define CROSSING_SPEED 1.0 /* m/s */
#define SIDE_ROOM 0.15     /* m */
#define JOINING 14.0       /* m in which a vehicle beside its guide is expected to reach it */

static Box room_of(const Rigid *rigid) {
    double margin = rigid->resting ? 0 : STRIKING_ROOM + 2 * rigid_greatest_speed(rigid) * STEP_SECONDS;
    return box_grow(rigid_bounds(rigid), margin);
}

static void file_rigids(Physics *physics) {
    grid_free(&physics->grid);
    physics->grid = (Grid){.cell_size = GRID_CELL};
    physics->extent = box_empty();
    physics->filed = true;
    for (int slot = 0; slot < ecs_count(physics->rigids); slot++) {
        const Rigid *rigid = ecs_at(physics->rigids, slot);
        if (physics_is_flat(physics, rigid->entity))
            continue;
        grid_insert(&physics->grid, slot, room_of(rigid));
        physics->extent = box_union(physics->extent, room_of(rigid));
    }
}

static void cast_rigid(Physics *physics, const Rigid *rigid) {
    array_each(actor, &physics->bout.actors)
        if (actor->rigid.id == rigid->id)
            return;
    Actor actor = {.role = ACTOR_VEHICLE, .rigid = rigid_copy(rigid), .active = !rigid->resting};
    const Prop *prop = physics_prop(physics, rigid->entity);
    if (prop) {
        const PropKind *kind = &physics->prop_kinds.items[prop->kind];
        actor.role = ACTOR_PROP;
        actor.chassis.grip = kind->friction;
        actor.toppling = kind->toppling;
        actor.flattens = kind->flattens;
        actor.fallen = prop->fallen;
    } else {
        actor.chassis = physics_vehicle(physics, rigid->entity)->chassis;
    }
    array_push(&physics->bout.actors, actor);
}

/* Whether any of its body could be in the box, now or within so many seconds. */
static bool may_reach(const Vehicle *vehicle, Box box, double seconds, Box *around) {
    Body body = vehicle->traveller.body;
    double reach = greater(body.front, body.back) + body.width + vehicle->speed * seconds;
    if (!box_overlaps(box, box_grow(vehicle_track(vehicle)->bounds, reach + WIDEST_SWERVE)))
        return false;
    *around = box_around(vehicle_placement(vehicle).pose.position, reach);
    return box_overlaps(box, *around);
}

static bool runs_into(const Rigid *mover, double seconds, double margin, const Rigid *other) {
    for (int i = 0; i < mover->pieces.count && mover->level == other->level; i++) {
        Slab slab = piece_slab(&mover->pieces.items[i]);
        double travel = piece_speed(&mover->pieces.items[i]) * seconds;
        slab.centre = vec2_advance(slab.centre, slab.direction, travel / 2);
        slab.half_length += fabs(travel) / 2 + margin;
        slab.half_width += margin;
        if (rigid_touches(other, &slab))
            return true;
    }
    return false;
}

static void cast_traffic(Physics *physics, const Vehicle *vehicle) {
    Box around;
    if (!may_reach(vehicle, physics->extent, STEP_SECONDS, &around))
        return;
    grid_find(&physics->grid, around, &physics->found);
    if (physics->found.count == 0)
        return;
    Piece pieces[MOST_BODIES];
    Rigid own = free_vehicle_rigid(physics, vehicle, pieces);
    bool needed = false;
    array_each(slot, &physics->found) {
        const Rigid *rigid = ecs_at(physics->rigids, *slot);
        if (rigid->resting ? runs_into(&own, STEP_SECONDS, -TOUCH_SKIN, rigid)
                           : box_overlaps(room_of(&own), room_of(rigid))) {
            cast_rigid(physics, rigid);
            needed = true;
        }
    }
    if (needed)
        array_push(&physics->bout.actors, (Actor){.role = ACTOR_TRAFFIC,
                                                  .rigid = rigid_copy(&own),
                                                  .chassis = free_vehicle_chassis(physics, vehicle)});
}

void nearby_cast(Physics *physics) {
    bout_clear(&physics->bout);
    if (!physics->filed)
        file_rigids(physics);
    ecs_each(Rigid, rigid, physics->rigids) {
        if (rigid->resting)
            continue;
        cast_rigid(physics, rigid);
        grid_find(&physics->grid, room_of(rigid), &physics->found);
        array_each(slot, &physics->found)
            cast_rigid(physics, ecs_at(physics->rigids, *slot));
        ground_add_walls(&physics->ground, physics->traffic->map, room_of(rigid), &physics->bout.walls);
    }
    if (!box_is_empty(physics->extent))
        ecs_each(Vehicle, vehicle, physics->traffic->vehicles)
            cast_traffic(physics, vehicle);
}

typedef void BodyVisitor(void *context, const Rigid *rigid);

/* Every body that may be in the box within so many seconds, on tracks or not. */
static void visit_bodies(const Physics *physics, Box box, double seconds, BodyVisitor *visit, void *context) {
    ecs_each(Rigid, rigid, physics->rigids)
        if (box_overlaps(box, box_grow(rigid_bounds(rigid), rigid_greatest_speed(rigid) * seconds)))
            visit(context, rigid);
    ecs_each(Vehicle, vehicle, physics->traffic->vehicles) {
        Box around;
        if (vehicle->legs.count > 0 && may_reach(vehicle, box, seconds, &around)) {
            Piece pieces[MOST_BODIES];
            Rigid rigid = free_vehicle_rigid(physics, vehicle, pieces);
            visit(context, &rigid);
        }
    }
}

typedef struct {
    const Physics *physics;
    const Rigid *rigid;
    Wariness wariness;
    bool clear;
} Clearing;

static void visit_for_room(void *context, const Rigid *other) {
    Clearing *clearing = context;
    Wariness wariness = clearing->wariness;
    if (other->id != clearing->rigid->id && (wariness.minds_props || !physics_prop(clearing->physics, other->entity)) &&
        runs_into(other, wariness.seconds, wariness.margin, clearing->rigid))
        clearing->clear = false;
}

bool nearby_is_clear(const Physics *physics, const Rigid *rigid, Wariness wariness) {
    Clearing clearing = {physics, rigid, wariness, true};
    visit_bodies(physics, box_grow(rigid_bounds(rigid), wariness.margin), wariness.seconds, visit_for_room, &clearing);
    return clearing.clear;
}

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

Ahead nearby_ahead(Physics *physics, Entity vehicle, Gaze gaze) {
    Lookout lookout = {
        .physics = physics, .rigid = physics_rigid(physics, vehicle), .clear = SIGHT_SLABS, .heedless = gaze.heedless};
    const FreeVehicle *own = physics_vehicle(physics, vehicle);
    assert(own && lookout.rigid);
    lay_swing(&lookout, own->chassis.steer, gaze.behind);
    Box bounds = box_union(lay_way(&lookout, &own->guide, gaze), slab_bounds(&lookout.swing[0]));
    bounds = box_union(bounds, slab_bounds(&lookout.swing[SWING_SLABS - 1]));
    visit_bodies(physics, bounds, 0, visit_for_gap, &lookout);
    if (lookout.rigid->level == 0)
        look_at_walls(&lookout, physics, bounds);
    return (Ahead){lookout.clear < SIGHT_SLABS ? lookout.clear * SIGHT_STRIDE : OPEN_ROAD, lookout.speed,
                   lookout.alignment};
}

typedef struct {
    const Physics *physics;
    bool props;
    Vec2 point;
    double distance;
    Entity entity;
} Picking;

static void visit_for_pick(void *context, const Rigid *rigid) {
    Picking *picking = context;
    if (ecs_has(picking->physics->props, rigid->entity) != picking->props)
        return;
    for (int i = 0; i < rigid->pieces.count; i++) {
        Slab slab = piece_slab(&rigid->pieces.items[i]);
        double distance = slab_distance(&slab, picking->point);
        if (distance <= picking->distance) {
            picking->distance = distance;
            picking->entity = rigid->entity;
        }
    }
}

Entity nearby_pick(const Physics *physics, Vec2 point, double reach, bool props) {
    Picking picking = {physics, props, point, reach, {0}};
    visit_bodies(physics, box_around(point, reach), 0, visit_for_pick, &picking);
    return picking.entity;
}

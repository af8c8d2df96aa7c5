#include "paint/birds.h"

#include "physics/rigid.h"

#define BEATS_PER_SECOND 2.6 /* of a bird one metre across; slower than life, so that the eye can follow */
#define WIDEST_BEAT 0.8      /* rad from level */
#define GLIDING_DIHEDRAL 0.15
#define STEEPEST_BANK 1.0 /* rad */

static const Colour OCTREE_COLOURS[] = {
    {0x00, 0x72, 0xb2, 0xb0}, {0x00, 0x72, 0xb2, 0x80}, {0x00, 0x72, 0xb2, 0x58}, {0x00, 0x72, 0xb2, 0x38}};
static const Colour FOLLOWER_COLOUR = {0xe6, 0x9f, 0x00, 0x70};
static const Colour LEADER_COLOUR = {0xd5, 0x3e, 0x00, 0xff};

/* Its axes are each a wingspan long. */
typedef struct {
    Vec3 place, forward, left, up;
} Attitude;

Vec3 bird_place(const Bird *bird, double share) {
    return vec3_advance(bird->position, bird->velocity, (share - 1) * STEP_SECONDS);
}

static Attitude attitude_of(const Bird *bird, Vec3 place, double wingspan) {
    Vec2 heading = bird_heading(bird);
    double climb = clamp(bird->velocity.z / greater(vec2_length(vec3_flat(bird->velocity)), 1), -1, 1);
    Vec3 forward = vec3_unit(vec3_above(heading, climb));
    Vec3 level_left = vec3_above(vec2_left(heading), 0);
    double bank = clamp(bird->turning / GRAVITY, -tan(STEEPEST_BANK), tan(STEEPEST_BANK));
    Vec3 left = vec3_unit(vec3_advance(level_left, vec3_cross(forward, level_left), -bank));
    return (Attitude){place, vec3_scale(forward, wingspan), vec3_scale(left, wingspan),
                      vec3_scale(vec3_cross(forward, left), wingspan)};
}

static Vec3 body_point(const Attitude *attitude, double ahead, double aside, double above) {
    Vec3 point = vec3_advance(attitude->place, attitude->forward, ahead);
    return vec3_advance(vec3_advance(point, attitude->left, aside), attitude->up, above);
}

/* It glides in spells, unless it is climbing, landing or afraid. */
static double wing_angle(const Flock *flock, int index, double time) {
    const Bird *bird = &flock->birds.items[index];
    double phase = (double)(hash_scramble((uint64_t)index) % 1000) / 100;
    double will = 0.6 + sin(1.3 * time + 3 * phase) + 0.4 * bird->velocity.z + bird->alarm;
    double effort = bird->activity == BIRD_LANDING ? 1 : clamp(will, 0, 1);
    double beat = sin(2 * M_PI * BEATS_PER_SECOND / sqrt(flock->species.wingspan) * time + phase);
    return GLIDING_DIHEDRAL + WIDEST_BEAT * effort * beat;
}

static void paint_wing(Solid *solid, const Attitude *attitude, Vec2 reach, Colour colour) {
    Vec3 shoulder = body_point(attitude, 0.13, 0, 0);
    Vec3 wrist = body_point(attitude, 0.12, 0.22 * reach.x, 0.26 * reach.y);
    Vec3 hip = body_point(attitude, -0.11, 0, 0);
    solid_triangle(solid, shoulder, wrist, hip, colour);
    solid_triangle(solid, wrist, body_point(attitude, -0.12, 0.5 * reach.x, 0.45 * reach.y), hip, colour);
}

/* Two crossed kites, so that it shows from every side, and a tail. */
static void paint_body(Solid *solid, const Attitude *attitude, double girth, Colour colour) {
    Vec3 beak = body_point(attitude, 0.3, 0, 0);
    Vec3 rump = body_point(attitude, -0.24, 0, 0);
    Vec3 left = body_point(attitude, 0.08, girth, 0);
    Vec3 right = body_point(attitude, 0.08, -girth, 0);
    solid_triangle(solid, beak, left, right, colour);
    solid_triangle(solid, left, rump, right, colour);
    solid_triangle(solid, beak, rump, body_point(attitude, 0.08, 0, -2 * girth), colour);
    solid_triangle(solid, body_point(attitude, -0.12, 0, 0), body_point(attitude, -0.34, 0.08, 0),
                   body_point(attitude, -0.34, -0.08, 0), colour);
}

void paint_bird(Solid *solid, const Flock *flock, int index, Vec3 place, double time, double wingspan) {
    const Bird *bird = &flock->birds.items[index];
    double sitting_size = greater(flock->species.wingspan, 0.7 * wingspan);
    Attitude attitude = attitude_of(bird, place, bird->activity == BIRD_PERCHED ? sitting_size : wingspan);
    if (bird->activity == BIRD_PERCHED) {
        attitude.place.z += 0.2 * wingspan;
        paint_body(solid, &attitude, 0.13, flock->species.colour);
        return;
    }
    Vec2 reach = vec2_from_angle(wing_angle(flock, index, time));
    paint_body(solid, &attitude, 0.06, flock->species.colour);
    paint_wing(solid, &attitude, reach, flock->species.colour);
    paint_wing(solid, &attitude, (Vec2){-reach.x, reach.y}, flock->species.colour);
}

static void paint_octree(Solid *lines, const Flock *flock, Octree *octree) {
    flock_index(flock, octree);
    array_each(cube, &octree->cubes)
        solid_box_edges(lines, box3_around(cube->centre, cube->half_side),
                        OCTREE_COLOURS[(int)lesser(cube->depth / 2.0, COUNT_OF(OCTREE_COLOURS) - 1)]);
}

/* Each line darkens towards the leader, and the root is in a box. */
static void paint_leaders(Solid *lines, const Flock *flock, double share) {
    const Bird *birds = flock->birds.items;
    solid_box_edges(lines, box3_around(bird_place(birds, share), flock->species.spacing / 2), LEADER_COLOUR);
    for (int i = 1; i < flock->birds.count; i++) {
        solid_vertex(lines, bird_place(&birds[i], share), FOLLOWER_COLOUR);
        solid_vertex(lines, bird_place(&birds[birds[i].leader], share), LEADER_COLOUR);
    }
}

void paint_flock_guides(Solid *lines, const Flock *flock, FlockGuides guides, double share, Octree *octree) {
    if (guides.octree && flock->birds.count > 1)
        paint_octree(lines, flock, octree);
    if (guides.leaders && flock->birds.count > 1 && flock->species.flocking == FLOCKING_BY_LEADERS)
        paint_leaders(lines, flock, share);
}

#include "flock/flock.h"

#include "base/threads.h"

#define PERCHES_PER_SQUARE_METRE 0.5 /* of a crown, seen from above */
#define APPROACH_HEIGHT 6.0          /* m over its perches that a flock makes for */
#define FLATNESS 0.4                 /* of a new flock: its height over its width */

enum { FIRST_FOLLOWERS = 3, SHARES_PER_THREAD = 8 };

Species species_usual(void) {
    return (Species){.separation = 1,
                     .cohesion = 1,
                     .alignment = 1,
                     .purpose = 1,
                     .fear = 1,
                     .whim = 1,
                     .speed = 10,
                     .top_speed = 17,
                     .agility = 25,
                     .spacing = 1.5,
                     .sight = 5,
                     .lowest = 6,
                     .highest = 60,
                     .shyness = 8,
                     .menace = 12,
                     .octree_depth = 12,
                     .wingspan = 0.4,
                     .colour = {0x2b, 0x2d, 0x38, UINT8_MAX}};
}

static Vec3 point_in_ball(Random *random) {
    Vec3 point;
    do {
        point.x = random_between(random, -1, 1);
        point.y = random_between(random, -1, 1);
        point.z = random_between(random, -1, 1);
    } while (vec3_length(point) > 1);
    return point;
}

void flock_populate(Flock *flock, int count, Vec3 centre) {
    double radius = flock->species.spacing * cbrt(count / FLATNESS * 3 / (4 * M_PI));
    Vec3 course = vec3_above(vec2_from_angle(random_between(&flock->random, -M_PI, M_PI)), 0);
    array_clear(&flock->birds);
    for (int i = 0; i < count; i++) {
        Vec3 offset = vec3_scale(point_in_ball(&flock->random), i > 0 ? radius : 0);
        Vec3 way = vec3_unit(vec3_advance(course, point_in_ball(&flock->random), 0.5));
        Bird bird = {.position = {centre.x + offset.x, centre.y + offset.y, fabs(centre.z + FLATNESS * offset.z)},
                     .velocity = vec3_scale(way, flock->species.speed),
                     .leader = i > 0 ? (i - 1) / FIRST_FOLLOWERS : NO_LEADER};
        array_push(&flock->birds, bird);
    }
    flock_send(flock, ERRAND_ROAM, centre);
}

void flock_free(Flock *flock) {
    free(flock->name);
    free(flock->kind);
    free(flock->prey);
    array_free(&flock->birds);
    octree_free(&flock->octree);
    array_free(&flock->senses);
    array_free(&flock->next);
    array_free(&flock->groups);
}

FlockSummary flock_summarise(const Flock *flock) {
    FlockSummary summary = {0};
    double share = 1 / greater(flock->birds.count, 1);
    Vec3 ways = {0};
    array_each(bird, &flock->birds) {
        summary.centre = vec3_advance(summary.centre, bird->position, share);
        summary.velocity = vec3_advance(summary.velocity, bird->velocity, share);
        summary.perched += bird->activity == BIRD_PERCHED;
        summary.alarmed += bird->alarm > 0;
        ways = vec3_advance(ways, vec3_unit(bird->velocity), bird->activity != BIRD_PERCHED);
    }
    array_each(bird, &flock->birds)
        summary.spread += share * vec3_distance_squared(bird->position, summary.centre);
    summary.spread = sqrt(summary.spread);
    summary.polarisation = vec3_length(ways) / greater(flock->birds.count - summary.perched, 1);
    return summary;
}

void flock_send(Flock *flock, Errand errand, Vec3 goal) {
    flock->errand = errand;
    flock->goal = goal;
    array_each(bird, &flock->birds)
        bird->activity = BIRD_FLYING;
}

/* Each bird has been given a perch, which a roof may yet lift. */
static void settle(Flock *flock, const Habitat *habitat) {
    IntArray found = {0};
    Vec3 middle = {0};
    array_each(bird, &flock->birds) {
        bird->perch.z = clamp(habitat_roof(habitat, vec3_flat(bird->perch), &found), bird->perch.z, HIGHEST_FLIGHT);
        middle = vec3_advance(middle, bird->perch, 1.0 / flock->birds.count);
    }
    flock_send(flock, ERRAND_SETTLE, vec3_above(vec3_flat(middle), middle.z + APPROACH_HEIGHT));
    array_free(&found);
}

/* It fills the nearest trees first. If they are too few, it crowds them. */
bool flock_roost(Flock *flock, const Habitat *habitat, Vec2 point, double reach) {
    IntArray trees = {0};
    habitat_trees_near(habitat, point, reach, &trees);
    bool has_trees = trees.count > 0;
    for (int seated = 0, turn = 0; has_trees && seated < flock->birds.count; turn++) {
        const Tree *tree = habitat->hazards.items[trees.items[turn % trees.count]].tree;
        int room = (int)ceil(PERCHES_PER_SQUARE_METRE * M_PI * square(tree->radius));
        for (; room > 0 && seated < flock->birds.count; room--)
            flock->birds.items[seated++].perch = tree_perch(tree, &flock->random);
    }
    if (has_trees)
        settle(flock, habitat);
    array_free(&trees);
    return has_trees;
}

void flock_land(Flock *flock, const Habitat *habitat, Vec2 point, double radius) {
    array_each(bird, &flock->birds)
        bird->perch = vec3_above(vec2_advance(point, vec3_flat(point_in_ball(&flock->random)), radius), 0);
    settle(flock, habitat);
}

void flock_index(const Flock *flock, Octree *octree) {
    array_resize(&octree->points, flock->birds.count);
    for (int i = 0; i < flock->birds.count; i++)
        octree->points.items[i] = (OctreePoint){flock->birds.items[i].position, i};
    octree_build(octree, flock->species.octree_depth);
}

int flock_shares(const Flock *flock) {
    return flock->birds.count >= BIRDS_WORTH_THREADS && threads_in_use() > 1 ? SHARES_PER_THREAD * threads_in_use() : 1;
}

/* A step of one large flock, through its octree and by brute force. Both run the same code on one thread, from the same
 * state: an octree that may not split has one cell, so each bird looks at every other. */
#include "app/bench.h"

#include "base/threads.h"

enum { BIRDS = 20000, WARM_UP_STEPS = 200, ROUNDS = 7 };

static double time_step(Sky *sky, const BirdArray *start, int octree_depth) {
    Flock *flock = sky->flocks.items;
    flock->species.octree_depth = octree_depth;
    memcpy(flock->birds.items, start->items, (size_t)start->count * sizeof(Bird));
    double began = bench_clock();
    sky_step(sky);
    return bench_clock() - began;
}

bool bench_birds(Bench *bench, Error *error) {
    (void)error;
    World *world = world_create((uint64_t)bench->options->seed);
    Flock *flock = sky_add_flock(world->sky, "bench");
    flock->kind = memory_copy_text("starling");
    flock->species = species_usual();
    flock_populate(flock, BIRDS, (Vec3){0, 0, 35});
    for (int step = 0; step < WARM_UP_STEPS; step++)
        sky_step(world->sky);
    BirdArray start = {0};
    array_each(bird, &flock->birds)
        array_push(&start, *bird);
    int threads = threads_in_use();
    threads_use(1);
    double octree = INFINITY;
    double brute_force = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        brute_force = lesser(brute_force, time_step(world->sky, &start, 0));
        octree = lesser(octree, time_step(world->sky, &start, species_usual().octree_depth));
    }
    threads_use(threads);
    bench_print(bench, "birds_octree_ms", "A step of 20,000 birds", 1000 * octree, "ms");
    bench_print(bench, "birds_brute_force_ms", "The same by brute force", 1000 * brute_force, "ms");
    bench_print(bench, "birds_speed_up", "The octree is faster by", brute_force / octree, "times");
    array_free(&start);
    world_free(world);
    return true;
}

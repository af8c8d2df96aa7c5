#include "unit.h"

#include "base/random.h"
#include "flock/octree.h"

enum { POINTS = 700 };

static Vec3 scattered(Random *random, Vec3 centre, double reach) {
    centre.x += random_between(random, -reach, reach);
    centre.y += random_between(random, -reach, reach);
    centre.z += random_between(random, -reach, reach);
    return centre;
}

static Octree tree_of(const Vec3 *points, int count, int depth_limit) {
    Octree tree = {0};
    for (int i = 0; i < count; i++)
        array_push(&tree.points, (OctreePoint){points[i], i});
    octree_build(&tree, depth_limit);
    return tree;
}

/* Returns how many it found. */
static int assert_search_is_right(const Octree *tree, const Vec3 *points, Vec3 centre, double reach) {
    OctreePointArray found = {0};
    int times_found[POINTS] = {0};
    octree_near(tree, centre, reach, &found);
    array_each(point, &found)
        times_found[point->item]++;
    for (int i = 0; i < POINTS; i++) {
        double squared =
            square(points[i].x - centre.x) + square(points[i].y - centre.y) + square(points[i].z - centre.z);
        assert_int_equal(times_found[i], squared < reach * reach);
    }
    int count = found.count;
    array_free(&found);
    return count;
}

static void assert_equals_brute_force(const Vec3 *points, double reach) {
    static const int DEPTH_LIMITS[] = {0, 3, 12, OCTREE_DEEPEST};
    Random random = random_stream(1, "searches");
    for (int limit = 0; limit < COUNT_OF(DEPTH_LIMITS); limit++) {
        Octree tree = tree_of(points, POINTS, DEPTH_LIMITS[limit]);
        int found = 0;
        for (int i = 0; i < POINTS; i++) {
            found += assert_search_is_right(&tree, points, points[i], reach);
            assert_search_is_right(&tree, points, scattered(&random, points[i], reach),
                                   random_between(&random, 0, 3 * reach));
        }
        assert_true(found > 2 * POINTS);
        octree_free(&tree);
    }
}

static void make_random(Vec3 *points) {
    Random random = random_stream(1, "random");
    for (int i = 0; i < POINTS; i++)
        points[i] = scattered(&random, (Vec3){900000, -40, 30}, 25);
}

/* Each cluster is a tenth the size of the last. */
static void make_clustered(Vec3 *points) {
    Random random = random_stream(1, "clustered");
    for (int i = 0; i < POINTS; i++)
        points[i] = scattered(&random, (Vec3){300.0 * (i % 7), 11.0 * (i % 7), 40}, 20 * pow(0.1, i % 7));
}

/* Heaps of ten or so on a lattice, so that many also lie on the walls of cells. */
static void make_coincident(Vec3 *points) {
    for (int i = 0; i < POINTS; i++)
        points[i] = (Vec3){i % 5, i / 5 % 5, i / 25 % 3};
}

TEST(neighbours_among_random_birds_are_those_of_brute_force) {
    Vec3 points[POINTS];
    make_random(points);
    assert_equals_brute_force(points, 6);
}

TEST(neighbours_among_clustered_birds_are_those_of_brute_force) {
    Vec3 points[POINTS];
    make_clustered(points);
    assert_equals_brute_force(points, 1.5);
    assert_equals_brute_force(points, 0.001);
}

TEST(neighbours_among_coincident_birds_are_those_of_brute_force) {
    Vec3 points[POINTS];
    make_coincident(points);
    assert_equals_brute_force(points, 1);
    assert_equals_brute_force(points, 1.5);
    for (int i = 0; i < POINTS; i++)
        points[i] = (Vec3){3, 4, 5};
    assert_equals_brute_force(points, 1);
}

static void assert_shape(const Vec3 *points, int depth_limit) {
    Octree tree = tree_of(points, POINTS, depth_limit);
    int in_leaves = 0;
    for (int index = 0; index < tree.cells.count; index++) {
        const OctreeCell *cell = &tree.cells.items[index];
        OctreeCube cube = tree.cubes.items[index];
        assert_int_equal(cell->children > 0, cell->count > 4 && cube.depth < depth_limit);
        for (int i = cell->first; i < cell->first + cell->count; i++)
            assert_true(box3_overlaps(box3_around(cube.centre, cube.half_side),
                                      box3_around(tree.points.items[i].position, 1e-9)));
        in_leaves += cell->children > 0 ? 0 : cell->count;
    }
    assert_int_equal(in_leaves, POINTS);
    octree_free(&tree);
}

TEST(a_cell_splits_above_four_birds_until_the_depth_limit) {
    void (*const makers[])(Vec3 *) = {make_random, make_clustered, make_coincident};
    for (int i = 0; i < COUNT_OF(makers); i++) {
        Vec3 points[POINTS];
        makers[i](points);
        assert_shape(points, 2);
        assert_shape(points, 12);
    }
}

TEST(an_empty_tree_finds_nothing) {
    Octree tree = tree_of(NULL, 0, 12);
    OctreePointArray found = {0};
    octree_near(&tree, (Vec3){0}, 100, &found);
    assert_int_equal(found.count, 0);
    octree_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_among_random_birds_are_those_of_brute_force),
        cmocka_unit_test(neighbours_among_clustered_birds_are_those_of_brute_force),
        cmocka_unit_test(neighbours_among_coincident_birds_are_those_of_brute_force),
        cmocka_unit_test(a_cell_splits_above_four_birds_until_the_depth_limit),
        cmocka_unit_test(an_empty_tree_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

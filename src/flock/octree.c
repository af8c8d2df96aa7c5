#include "flock/octree.h"

enum { OCTANTS = 8, LONGEST_BACKLOG = OCTANTS * (OCTREE_DEEPEST + 1), SHORT_RUN = 12 };

static int octant_of(Vec3 centre, Vec3 point) {
    return (point.x >= centre.x) + 2 * (point.y >= centre.y) + 4 * (point.z >= centre.z);
}

static OctreeCube cube_within(OctreeCube cube, int octant) {
    double quarter = cube.half_side / 2;
    Vec3 corner = {2 * (octant & 1) - 1, (octant & 2) - 1, (octant >> 1 & 2) - 1};
    return (OctreeCube){vec3_advance(cube.centre, corner, quarter), quarter, cube.depth + 1};
}

static Box3 bounds_of(const OctreePoint *points, int count) {
    Box3 bounds = box3_empty();
    for (int i = 0; i < count; i++)
        bounds = box3_include(bounds, points[i].position);
    return bounds;
}

/* Sorts the cell's points by octant, and adds a child for each octant that has any. */
static void split(Octree *tree, int index) {
    OctreeCell cell = tree->cells.items[index];
    OctreeCube cube = tree->cubes.items[index];
    OctreePoint *points = tree->points.items + cell.first;
    int counts[OCTANTS] = {0};
    for (int i = 0; i < cell.count; i++) {
        tree->spare.items[i] = points[i];
        counts[octant_of(cube.centre, points[i].position)]++;
    }
    int places[OCTANTS];
    int child = tree->cells.count;
    array_reserve(&tree->cells, child + OCTANTS);
    array_reserve(&tree->cubes, child + OCTANTS);
    for (int octant = 0, place = 0; octant < OCTANTS; place += counts[octant++]) {
        places[octant] = place;
        tree->cells.items[child] = (OctreeCell){.first = cell.first + place, .count = counts[octant]};
        tree->cubes.items[child] = cube_within(cube, octant);
        child += counts[octant] > 0;
    }
    for (int i = 0; i < cell.count; i++)
        points[places[octant_of(cube.centre, tree->spare.items[i].position)]++] = tree->spare.items[i];
    tree->cells.items[index].first_child = tree->cells.count;
    tree->cells.items[index].children = child - tree->cells.count;
    tree->cells.count = tree->cubes.count = child;
}

/* Children come after their parents. */
static void measure_cells(Octree *tree) {
    for (int index = tree->cells.count - 1; index >= 0; index--) {
        OctreeCell *cell = &tree->cells.items[index];
        cell->bounds = bounds_of(tree->points.items + cell->first, cell->children > 0 ? 0 : cell->count);
        for (int child = 0; child < cell->children; child++)
            cell->bounds = box3_union(cell->bounds, tree->cells.items[cell->first_child + child].bounds);
    }
}

void octree_build(Octree *tree, int depth_limit) {
    array_clear(&tree->cells);
    array_clear(&tree->cubes);
    if (tree->points.count == 0)
        return;
    array_reserve(&tree->spare, tree->points.count);
    Box3 bounds = bounds_of(tree->points.items, tree->points.count);
    Vec3 half = vec3_scale(vec3_subtract(bounds.high, bounds.low), 0.5);
    array_push(&tree->cells, (OctreeCell){.count = tree->points.count});
    array_push(&tree->cubes, (OctreeCube){vec3_add(bounds.low, half), greater(greater(half.x, half.y), half.z), 0});
    int deepest = depth_limit < OCTREE_DEEPEST ? depth_limit : OCTREE_DEEPEST;
    for (int index = 0; index < tree->cells.count; index++)
        if (tree->cells.items[index].count > OCTREE_LEAF_POINTS && tree->cubes.items[index].depth < deepest)
            split(tree, index);
    measure_cells(tree);
}

void octree_free(Octree *tree) {
    array_free(&tree->points);
    array_free(&tree->cells);
    array_free(&tree->cubes);
    array_free(&tree->spare);
}

/* Each point is copied, and then kept or not, which is quicker than a branch that cannot be foretold. */
static void sift(const OctreePoint *points, int count, Box3 box, OctreePointArray *found) {
    array_reserve(found, found->count + count);
    OctreePoint *end = found->items + found->count;
    for (int i = 0; i < count; i++) {
        *end = points[i];
        end += box3_overlaps(box, (Box3){points[i].position, points[i].position});
    }
    found->count = (int)(end - found->items);
}

void octree_within(const Octree *tree, Box3 box, OctreePointArray *found) {
    const OctreeCell *cells = tree->cells.items;
    int backlog[LONGEST_BACKLOG];
    backlog[0] = 0;
    array_clear(found);
    for (int waiting = tree->cells.count > 0 && box3_overlaps(box, cells->bounds); waiting > 0;) {
        const OctreeCell *cell = &cells[backlog[--waiting]];
        if (cell->children == 0 || cell->count <= SHORT_RUN) {
            sift(tree->points.items + cell->first, cell->count, box, found);
            continue;
        }
        for (int child = cell->first_child; child < cell->first_child + cell->children; child++) {
            backlog[waiting] = child;
            waiting += box3_overlaps(box, cells[child].bounds);
        }
    }
}

void octree_near(const Octree *tree, Vec3 point, double reach, OctreePointArray *found) {
    octree_within(tree, box3_around(point, reach), found);
    int kept = 0;
    array_each(other, found)
        if (vec3_distance_squared(other->position, point) < reach * reach)
            found->items[kept++] = *other;
    found->count = kept;
}

void octree_groups(const Octree *tree, int most, IntArray *found) {
    int backlog[LONGEST_BACKLOG];
    backlog[0] = 0;
    array_clear(found);
    for (int waiting = tree->cells.count > 0; waiting > 0;) {
        int index = backlog[--waiting];
        const OctreeCell *cell = &tree->cells.items[index];
        if (cell->children == 0 || cell->count <= most)
            array_push(found, index);
        else
            for (int child = cell->children - 1; child >= 0; child--)
                backlog[waiting++] = cell->first_child + child;
    }
}

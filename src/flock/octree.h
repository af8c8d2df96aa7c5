/* An octree of points, built afresh for each set. A cell that holds more than four splits into eight, down to a depth
 * limit, which is what stops points that coincide. */
#pragma once

#include "base/vec3.h"

enum { OCTREE_LEAF_POINTS = 4, OCTREE_DEEPEST = 20 };

typedef struct {
    Vec3 position;
    int item;
} OctreePoint;

typedef ARRAY(OctreePoint) OctreePointArray;

/* Only cells that hold a point exist. */
typedef struct {
    Box3 bounds;               /* tight round its points */
    int first, count;          /* among the tree's points */
    int first_child, children; /* among the cells; no children in a leaf */
} OctreeCell;

/* The space that a cell stands for. */
typedef struct {
    Vec3 centre;
    double half_side;
    int depth;
} OctreeCube;

/* Zeroed, it is empty and ready. */
typedef struct {
    OctreePointArray points; /* fill these, and build: that puts each cell's together */
    ARRAY(OctreeCell) cells; /* the root is first */
    ARRAY(OctreeCube) cubes; /* by cell */
    OctreePointArray spare;
} Octree;

/* The points must be finite. With a limit of 0 there is one cell, and every search looks at every point. */
void octree_build(Octree *tree, int depth_limit);
void octree_free(Octree *tree);

/* Each replaces what `found` held. */
void octree_within(const Octree *tree, Box3 box, OctreePointArray *found);
/* Those closer than `reach`. */
void octree_near(const Octree *tree, Vec3 point, double reach, OctreePointArray *found);
/* The largest cells that hold at most `most` points, or are leaves. Each point is in one of them. */
void octree_groups(const Octree *tree, int most, IntArray *found);

/* What birds fly round and sit on: trees, and the map's buildings. */
#pragma once

#include "base/colour.h"
#include "base/random.h"
#include "base/vec3.h"
#include "map/map.h"

#define TALLEST_TREE 100.0 /* m */
#define WIDEST_CROWN 30.0  /* m of radius */

enum { MOST_TREES = 100000 };

typedef enum { TREE_BROADLEAF, TREE_CONIFER } TreeForm;

typedef struct {
    Vec2 position;
    double height, radius; /* to its top, and of its crown */
    TreeForm form;
    Colour colour;
    Entity area; /* that draws it on the map, and without which it is felled; may be none */
} Tree;

/* A tree or a building. */
typedef struct {
    const Tree *tree;
    const Vec2Array *outline;
    double height;
} Hazard;

/* Zeroed, it has no trees. */
typedef struct {
    ARRAY(Tree) trees;
    /* Worked out from those and the map by habitat_survey. */
    ARRAY(Hazard) hazards;
    Grid grid; /* of the hazards */
    double tallest;
    EntityArray areas; /* the map's, at the time */
    int surveyed_trees;
    int surveys; /* grows with each change */
} Habitat;

void habitat_free(Habitat *habitat);
/* Before any of the rest, whenever the map or the trees may have changed. It is quick if they have not. */
void habitat_survey(Habitat *habitat, const Map *map);

/* In these, `found` is scratch, so that several threads can ask at once. */
/* The height of the roof over a point; 0 for none. */
double habitat_roof(const Habitat *habitat, Vec2 point, IntArray *found);
/* Which way to swerve from what lies ahead. Its length is about 1 when that is urgent. */
Vec3 habitat_swerve(const Habitat *habitat, Vec3 position, Vec3 velocity, IntArray *found);
/* Gives the hazards that are trees within reach, the nearest first. */
void habitat_trees_near(const Habitat *habitat, Vec2 point, double reach, IntArray *found);

/* Of the top of its crown, at a share of the way from the trunk to the edge. */
double tree_surface_height(const Tree *tree, double share);
Vec3 tree_perch(const Tree *tree, Random *random);

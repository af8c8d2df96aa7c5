/* Birds and trees in a save. */
#include "sim/schemas.h"

#define A_WEIGHT AT_MOST(100)
#define A_SPEED BETWEEN(0.1, FASTEST_BIRD)
#define A_HEIGHT AT_MOST(HIGHEST_FLIGHT)
#define A_REACH AT_MOST(1000)

static const SchemaField VEC3_FIELDS[] = {FIELD(Vec3, x, WITHIN(FAR)), FIELD(Vec3, y, WITHIN(FAR)),
                                          FIELD(Vec3, z, WITHIN(FAR))};
DEFINE_SCHEMA(VEC3, Vec3);

static const char *const TREE_FORM_NAMES[] = {[TREE_BROADLEAF] = "broadleaf", [TREE_CONIFER] = "conifer"};
static const Schema TREE_FORM_CHOICE = CHOICE(TREE_FORM_NAMES);

static const SchemaField TREE_FIELDS[] = {
    FIELD_AS(Tree, position, &VEC2_SCHEMA),
    FIELD(Tree, height, BETWEEN(0.5, TALLEST_TREE)),
    FIELD(Tree, radius, BETWEEN(0.2, WIDEST_CROWN)),
    FIELD_AS(Tree, form, &TREE_FORM_CHOICE),
    FIELD_AS(Tree, colour, &COLOUR_SCHEMA, .traits = UNHASHED),
    FIELD_AS(Tree, area, &ENTITY_SCHEMA),
};
DEFINE_SCHEMA(TREE, Tree);

static const SchemaField HABITAT_FIELDS[] = {
    LIST(Habitat, trees, &TREE_SCHEMA), UNSAVED(Habitat, hazards), UNSAVED(Habitat, grid),
    UNSAVED(Habitat, tallest),          UNSAVED(Habitat, areas),   UNSAVED(Habitat, surveyed_trees),
    UNSAVED(Habitat, surveys),
};
DEFINE_SCHEMA(HABITAT, Habitat);

static const char *const FLOCKING_NAMES[] = {[FLOCKING_BY_LEADERS] = "leaders", [FLOCKING_CLASSIC] = "classic"};
static const Schema FLOCKING_CHOICE = CHOICE(FLOCKING_NAMES);

static const SchemaField SPECIES_FIELDS[] = {
    FIELD_AS(Species, flocking, &FLOCKING_CHOICE),
    FIELD(Species, separation, A_WEIGHT),
    FIELD(Species, cohesion, A_WEIGHT),
    FIELD(Species, alignment, A_WEIGHT),
    FIELD(Species, purpose, A_WEIGHT),
    FIELD(Species, fear, A_WEIGHT),
    FIELD(Species, whim, A_WEIGHT),
    FIELD(Species, speed, A_SPEED),
    FIELD(Species, top_speed, A_SPEED),
    FIELD(Species, agility, AT_MOST(1000)),
    FIELD(Species, spacing, BETWEEN(0.01, 100)),
    FIELD(Species, sight, BETWEEN(0.01, 100)),
    FIELD(Species, lowest, A_HEIGHT),
    FIELD(Species, highest, A_HEIGHT),
    FIELD(Species, shyness, A_REACH),
    FIELD(Species, menace, A_REACH),
    FIELD(Species, octree_depth, AT_MOST(OCTREE_DEEPEST)),
    FIELD(Species, wingspan, BETWEEN(0.01, 100), .traits = UNHASHED),
    FIELD_AS(Species, colour, &COLOUR_SCHEMA, .traits = UNHASHED),
};
DEFINE_SCHEMA(SPECIES, Species);

static const char *const ACTIVITY_NAMES[] = {
    [BIRD_FLYING] = "flying", [BIRD_LANDING] = "landing", [BIRD_PERCHED] = "perched"};
static const Schema ACTIVITY_CHOICE = CHOICE(ACTIVITY_NAMES);

static bool check_bird(Checker *checker, const void *value) {
    return checker_expect(checker, vec3_length(((const Bird *)value)->velocity) < 2 * FASTEST_BIRD, "it is too fast");
}

static const SchemaField BIRD_FIELDS[] = {
    FIELD_AS(Bird, position, &VEC3_SCHEMA),     FIELD_AS(Bird, velocity, &VEC3_SCHEMA),
    FIELD_AS(Bird, perch, &VEC3_SCHEMA),        FIELD(Bird, turning, WITHIN(FAR)),
    FIELD(Bird, alarm, AT_MOST(1000)),          FIELD(Bird, leader, BETWEEN(NO_LEADER, MOST_BIRDS)),
    FIELD_AS(Bird, activity, &ACTIVITY_CHOICE),
};
DEFINE_SCHEMA(BIRD, Bird, .check = check_bird);

static const char *const ERRAND_NAMES[] = {[ERRAND_ROAM] = "roam", [ERRAND_FLY] = "fly", [ERRAND_SETTLE] = "settle"};
static const Schema ERRAND_CHOICE = CHOICE(ERRAND_NAMES);

static bool check_flock(Checker *checker, const void *value) {
    const Flock *flock = value;
    for (int i = 0; i < flock->birds.count; i++)
        if (flock->birds.items[i].leader >= i || (i > 0 && flock->birds.items[i].leader == NO_LEADER))
            return checker_expect(checker, false, "its leaders make no tree");
    return checker_expect(checker, flock->name && flock->kind && flock->birds.count > 0,
                          "it has no name, kind or birds");
}

static const SchemaField FLOCK_FIELDS[] = {
    FIELD(Flock, name),
    FIELD(Flock, kind),
    FIELD(Flock, prey),
    FIELD_AS(Flock, species, &SPECIES_SCHEMA),
    LIST(Flock, birds, &BIRD_SCHEMA),
    FIELD_AS(Flock, errand, &ERRAND_CHOICE),
    FIELD_AS(Flock, goal, &VEC3_SCHEMA),
    FIELD_AS(Flock, random, &RANDOM_SCHEMA),
    UNSAVED(Flock, octree),
    UNSAVED(Flock, senses),
    UNSAVED(Flock, next),
    UNSAVED(Flock, groups),
};
DEFINE_SCHEMA(FLOCK, Flock, .check = check_flock);

static const SchemaField SCARE_FIELDS[] = {
    FIELD_AS(Scare, position, &VEC3_SCHEMA),
    FIELD(Scare, reach, A_REACH),
    FIELD(Scare, seconds, AT_MOST(LONGEST_TIME)),
};
DEFINE_SCHEMA(SCARE, Scare);

static bool check_sky(Checker *checker, const void *value) {
    const Sky *sky = value;
    return checker_expect(checker,
                          sky->flocks.count <= MOST_FLOCKS && sky_count_birds(sky) <= MOST_BIRDS &&
                              sky->scares.count <= MOST_SCARES && sky->habitat.trees.count <= MOST_TREES,
                          "it holds too much");
}

static const SchemaField SKY_FIELDS[] = {
    FIELD_AS(Sky, habitat, &HABITAT_SCHEMA),
    LIST(Sky, flocks, &FLOCK_SCHEMA),
    LIST(Sky, scares, &SCARE_SCHEMA),
    FIELD_AS(Sky, random, &RANDOM_SCHEMA),
    UNSAVED(Sky, physics),
    UNSAVED(Sky, vehicles),
    UNSAVED(Sky, found),
    UNSAVED(Sky, listed),
};
DEFINE_SCHEMA(SKY, Sky, .check = check_sky);

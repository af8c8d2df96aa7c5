#include "flock/habitat.h"

#include "base/polygon.h"

#define HAZARD_CELL 24.0        /* m */
#define LARGEST_BUILDING 2000.0 /* m across; anything larger would swamp the grid */
#define FORESIGHT 1.2           /* s */
#define CLEARANCE 2.0           /* m that birds like to keep */
#define CLIMB_AT_TREE 0.45      /* beside 1 sideways, for a tree is easier to go round */
#define TURN_AT_WALL 0.6        /* beside 1 upwards, for a building is easier to go over */
#define PERCHED_SHARE 0.85      /* of a crown's radius */

enum { PROBES = 4 };

void habitat_free(Habitat *habitat) {
    array_free(&habitat->trees);
    array_free(&habitat->hazards);
    array_free(&habitat->areas);
    grid_free(&habitat->grid);
}

/* Areas come and go with no change of the map's revision. */
static bool is_surveyed(const Habitat *habitat, const Map *map) {
    const EntityArray *areas = &map->areas->members.entities;
    return habitat->surveys > 0 && habitat->surveyed_trees == habitat->trees.count &&
           habitat->areas.count == areas->count &&
           (areas->count == 0 ||
            memcmp(habitat->areas.items, areas->items, (size_t)areas->count * sizeof(Entity)) == 0);
}

static void add_hazard(Habitat *habitat, Hazard hazard, Box bounds) {
    grid_insert(&habitat->grid, habitat->hazards.count, bounds);
    array_push(&habitat->hazards, hazard);
    habitat->tallest = greater(habitat->tallest, hazard.height);
}

void habitat_survey(Habitat *habitat, const Map *map) {
    if (is_surveyed(habitat, map))
        return;
    grid_free(&habitat->grid);
    habitat->grid = (Grid){.cell_size = HAZARD_CELL};
    habitat->tallest = 0;
    habitat->surveyed_trees = habitat->trees.count;
    habitat->surveys++;
    array_clear(&habitat->hazards);
    array_clear(&habitat->areas);
    array_each(tree, &habitat->trees)
        if (entity_is_none(tree->area) || ecs_has(map->areas, tree->area))
            add_hazard(habitat, (Hazard){tree, .height = tree->height}, box_around(tree->position, tree->radius));
    array_each(entity, &map->areas->members.entities) {
        const Area *area = ecs_get(map->areas, *entity);
        array_push(&habitat->areas, *entity);
        if (area->height > 0 && vec2_distance(area->bounds.low, area->bounds.high) < LARGEST_BUILDING)
            add_hazard(habitat, (Hazard){.outline = area->rings.items, .height = area->height}, area->bounds);
    }
}

static bool covers(const Hazard *hazard, Vec2 point) {
    return hazard->outline && ring_contains(hazard->outline->items, hazard->outline->count, point);
}

double habitat_roof(const Habitat *habitat, Vec2 point, IntArray *found) {
    double roof = 0;
    grid_find(&habitat->grid, (Box){point, point}, found);
    array_each(index, found)
        if (habitat->hazards.items[*index].height > roof && covers(&habitat->hazards.items[*index], point))
            roof = habitat->hazards.items[*index].height;
    return roof;
}

/* The sooner, the more. */
static double urgency(double share_of_foresight) {
    return 1 - 0.6 * share_of_foresight;
}

static Vec3 swerve_from_tree(const Tree *tree, Vec3 position, Vec3 ahead) {
    double share = segment_nearest_share(vec3_flat(position), vec3_flat(ahead), tree->position);
    Vec3 closest = vec3_advance(position, vec3_subtract(ahead, position), share);
    Vec2 outwards = vec2_subtract(vec3_flat(closest), tree->position);
    double beside = vec2_length(outwards) - tree->radius;
    double above = closest.z - tree_surface_height(tree, lesser(vec2_length(outwards) / tree->radius, 1));
    double intrusion = clamp(1 - greater(beside, above) / CLEARANCE, 0, 1);
    return vec3_scale(vec3_above(vec2_unit(outwards), CLIMB_AT_TREE), intrusion * urgency(share));
}

static Vec2 nearest_on_ring(const Vec2Array *ring, Vec2 point) {
    Vec2 nearest = ring->items[0];
    for (int i = 0; i < ring->count; i++) {
        Vec2 start = ring->items[i];
        Vec2 end = ring->items[(i + 1) % ring->count];
        Vec2 foot = vec2_lerp(start, end, segment_nearest_share(start, end, point));
        nearest = vec2_distance(foot, point) < vec2_distance(nearest, point) ? foot : nearest;
    }
    return nearest;
}

static Vec3 swerve_from_building(const Hazard *building, Vec3 position, Vec3 ahead) {
    for (int probe = 0; probe <= PROBES; probe++) {
        double share = (double)probe / PROBES;
        Vec3 point = vec3_advance(position, vec3_subtract(ahead, position), share);
        double intrusion = clamp(1 - (point.z - building->height) / CLEARANCE, 0, 1);
        if (intrusion == 0 || !covers(building, vec3_flat(point)))
            continue;
        Vec2 here = vec3_flat(position);
        Vec2 outwards = vec2_unit(vec2_subtract(here, nearest_on_ring(building->outline, here)));
        double turn = probe > 0 && point.z < building->height ? TURN_AT_WALL : 0;
        return vec3_scale(vec3_above(vec2_scale(outwards, turn), 1), intrusion * urgency(share));
    }
    return (Vec3){0};
}

Vec3 habitat_swerve(const Habitat *habitat, Vec3 position, Vec3 velocity, IntArray *found) {
    Vec3 ahead = vec3_advance(position, velocity, FORESIGHT);
    Vec3 swerve = {0};
    double lowest = lesser(position.z, ahead.z) - CLEARANCE;
    if (lowest > habitat->tallest || habitat->hazards.count == 0)
        return swerve;
    grid_find(&habitat->grid, box_grow(box_between(vec3_flat(position), vec3_flat(ahead)), CLEARANCE), found);
    array_each(index, found) {
        const Hazard *hazard = &habitat->hazards.items[*index];
        if (hazard->height > lowest)
            swerve = vec3_add(swerve, hazard->tree ? swerve_from_tree(hazard->tree, position, ahead)
                                                   : swerve_from_building(hazard, position, ahead));
    }
    return swerve;
}

typedef struct {
    const Habitat *habitat;
    Vec2 point;
} Search;

static double distance_to_tree(const Search *search, int hazard) {
    const Tree *tree = search->habitat->hazards.items[hazard].tree;
    return tree ? vec2_distance(tree->position, search->point) : INFINITY;
}

static int compare_nearest_first(const void *first, const void *second, void *search) {
    double difference = distance_to_tree(search, *(const int *)first) - distance_to_tree(search, *(const int *)second);
    return difference != 0 ? (difference > 0) - (difference < 0) : *(const int *)first - *(const int *)second;
}

void habitat_trees_near(const Habitat *habitat, Vec2 point, double reach, IntArray *found) {
    Search search = {habitat, point};
    array_clear(found);
    for (int hazard = 0; hazard < habitat->hazards.count && habitat->hazards.items[hazard].tree; hazard++)
        if (distance_to_tree(&search, hazard) <= reach)
            array_push(found, hazard);
    if (found->count > 1)
        qsort_r(found->items, (size_t)found->count, sizeof(int), compare_nearest_first, &search);
}

double tree_surface_height(const Tree *tree, double share) {
    const double lowest_boughs = 0.2;
    if (tree->form == TREE_CONIFER)
        return tree->height * (1 - (1 - lowest_boughs) * share);
    return tree->height - lesser(tree->radius, tree->height / 2) * (1 - sqrt(1 - square(share)));
}

Vec3 tree_perch(const Tree *tree, Random *random) {
    double share = PERCHED_SHARE * sqrt(random_share(random));
    Vec2 bearing = vec2_from_angle(random_between(random, -M_PI, M_PI));
    return vec3_above(vec2_advance(tree->position, bearing, share * tree->radius), tree_surface_height(tree, share));
}

#include "paint/scenery.h"

#include "base/polygon.h"
#include "draw/fill.h"

enum { LIMB_SIDES = 5, CLUMP_SIDES = 6, TIER_SIDES = 9, SHADOW_SIDES = 10, MOST_BRANCHED_TREES = 3000 };

static const Colour BARK = {0x7a, 0x62, 0x4e, UINT8_MAX};
static const Colour WALLS = {0xec, 0xe4, 0xd4, UINT8_MAX};
static const Colour ROOFS = {0xc4, 0x9c, 0x88, UINT8_MAX};
static const Colour SHADE = {0x1c, 0x34, 0x28, 0x40};

typedef struct {
    Solid *solid;
    const Tree *tree;
    Random random;
} Growth;

static Vec3 round_about(Vec3 centre, double angle, double radius) {
    return vec3_add(centre, vec3_above(vec2_scale(vec2_from_angle(angle), radius), 0));
}

/* Between two rings of corners that run anticlockwise from above. */
static void add_band(Solid *solid, const Vec3 *lower, const Vec3 *upper, int sides, Colour colour) {
    for (int side = 0; side < sides; side++) {
        int next = (side + 1) % sides;
        solid_face(solid, lower[side], lower[next], upper[side], colour);
        solid_face(solid, lower[next], upper[next], upper[side], colour);
    }
}

static void add_cap(Solid *solid, const Vec3 *ring, int sides, Vec3 apex, bool is_top, Colour colour) {
    for (int side = 0; side < sides; side++)
        solid_face(solid, ring[(side + !is_top) % sides], ring[(side + is_top) % sides], apex, colour);
}

static void add_limb(Solid *solid, Vec3 foot, Vec3 tip, double radius) {
    Vec3 lower[LIMB_SIDES];
    Vec3 upper[LIMB_SIDES];
    for (int side = 0; side < LIMB_SIDES; side++) {
        lower[side] = round_about(foot, 2 * M_PI * side / LIMB_SIDES, radius);
        upper[side] = round_about(tip, 2 * M_PI * side / LIMB_SIDES, 0.6 * radius);
    }
    add_band(solid, lower, upper, LIMB_SIDES, BARK);
}

static void make_ragged_ring(Growth *growth, Vec3 centre, double radius, double turn, int sides, Vec3 *ring) {
    for (int side = 0; side < sides; side++) {
        ring[side] =
            round_about(centre, turn + 2 * M_PI * side / sides, radius * random_between(&growth->random, 0.85, 1.1));
        ring[side].z += radius * random_between(&growth->random, -0.12, 0.12);
    }
}

static Colour leaf_shade(Growth *growth) {
    return colour_lit(growth->tree->colour, random_between(&growth->random, 0.9, 1.08));
}

/* A rough ball of leaves. */
static void add_clump(Growth *growth, Vec3 centre, double radius) {
    const Vec3 up = {0, 0, radius};
    Vec3 lower[CLUMP_SIDES];
    Vec3 upper[CLUMP_SIDES];
    Colour colour = leaf_shade(growth);
    double turn = random_between(&growth->random, 0, M_PI);
    make_ragged_ring(growth, vec3_advance(centre, up, -0.35), radius, turn, CLUMP_SIDES, lower);
    make_ragged_ring(growth, vec3_advance(centre, up, 0.45), 0.85 * radius, turn + M_PI / CLUMP_SIDES, CLUMP_SIDES,
                     upper);
    add_cap(growth->solid, lower, CLUMP_SIDES, vec3_advance(centre, up, -0.8), false, colour);
    add_band(growth->solid, lower, upper, CLUMP_SIDES, colour);
    add_cap(growth->solid, upper, CLUMP_SIDES, vec3_advance(centre, up, 0.9), true, colour);
}

/* Boughs leave the trunk in a spiral, and each ends in a clump just within the crown that birds know. */
static void grow_broadleaf(Growth *growth, int boughs) {
    const double golden_angle = 2.4;
    const Tree *tree = growth->tree;
    double depth = lesser(tree->radius, tree->height / 2);
    double top_radius = (boughs > 0 ? 0.68 : 1) * depth;
    Vec3 foot = vec3_above(tree->position, 0);
    Vec3 top = vec3_above(tree->position, tree->height - 0.9 * top_radius);
    double girth = 0.03 * tree->height;
    add_limb(growth->solid, foot, top, girth);
    add_clump(growth, top, top_radius);
    double angle = random_between(&growth->random, -M_PI, M_PI);
    for (int bough = 0; bough < boughs; bough++) {
        double radius = depth * random_between(&growth->random, 0.45, 0.6);
        double height = tree->height - depth * (1 + 0.7 * bough / boughs);
        Vec3 tip =
            round_about(vec3_above(tree->position, height), angle + golden_angle * bough, tree->radius - 0.85 * radius);
        add_limb(growth->solid, vec3_above(tree->position, greater(height - 1.1 * depth, 0.2 * height)), tip,
                 0.45 * girth);
        add_clump(growth, tip, radius);
    }
}

static void grow_conifer(Growth *growth, int tiers) {
    const Tree *tree = growth->tree;
    add_limb(growth->solid, vec3_above(tree->position, 0), vec3_above(tree->position, tree->height / 2),
             0.02 * tree->height);
    for (int tier = 0; tier < tiers; tier++) {
        double share = (double)(tier + 1) / tiers;
        Vec3 skirt[TIER_SIDES];
        Vec3 centre = vec3_above(tree->position, tree_surface_height(tree, share));
        Vec3 apex = vec3_above(tree->position, tree_surface_height(tree, greater(share - 1.9 / tiers, 0)));
        Colour colour = leaf_shade(growth);
        make_ragged_ring(growth, centre, tree->radius * (0.15 + 0.85 * share), tier, TIER_SIDES, skirt);
        add_cap(growth->solid, skirt, TIER_SIDES, apex, true, colour);
        add_cap(growth->solid, skirt, TIER_SIDES, centre, false, colour);
    }
}

/* It fades towards its edge. */
static void add_tree_shadow(Solid *shadows, const Tree *tree) {
    Vec3 centre = solid_shadow_of(vec3_above(tree->position, 0.45 * tree->height));
    Colour edge = {SHADE.red, SHADE.green, SHADE.blue, 0};
    for (int side = 0; side < SHADOW_SIDES; side++) {
        solid_vertex(shadows, centre, (Colour){SHADE.red, SHADE.green, SHADE.blue, 2 * SHADE.alpha});
        solid_vertex(shadows, round_about(centre, 2 * M_PI * side / SHADOW_SIDES, 1.9 * tree->radius), edge);
        solid_vertex(shadows, round_about(centre, 2 * M_PI * (side + 1) / SHADOW_SIDES, 1.9 * tree->radius), edge);
    }
}

static void add_tree(Solid *solid, const Tree *tree, bool is_branched) {
    Growth growth = {solid, tree, {hash_number(hash_number(0, tree->position.x), tree->position.y)}};
    int parts = 4 + random_below(&growth.random, 3);
    if (tree->form == TREE_CONIFER)
        grow_conifer(&growth, is_branched ? parts : 1);
    else
        grow_broadleaf(&growth, is_branched ? parts : 0);
}

static void add_building(Solid *solid, Solid *shadows, const Vec2Array *outline, double height) {
    bool is_anticlockwise = ring_area(outline->items, outline->count) > 0;
    for (int i = 0; i < outline->count; i++) {
        Vec2 from = outline->items[(i + !is_anticlockwise) % outline->count];
        Vec2 to = outline->items[(i + is_anticlockwise) % outline->count];
        const Vec3 corners[] = {vec3_above(from, 0), vec3_above(to, 0), vec3_above(to, height),
                                vec3_above(from, height)};
        solid_face(solid, corners[0], corners[1], corners[2], WALLS);
        solid_face(solid, corners[0], corners[2], corners[3], WALLS);
        solid_triangle(shadows, corners[0], corners[1], solid_shadow_of(corners[2]), SHADE);
        solid_triangle(shadows, corners[0], solid_shadow_of(corners[2]), solid_shadow_of(corners[3]), SHADE);
    }
    Mesh roof = {.origin = solid->origin};
    fill_polygon(&roof, outline->items, outline->count, (Ink){ROOFS, MATERIAL_FLAT});
    for (int i = 0; i < roof.indices.count; i += 3) {
        Vec2 corners[3];
        for (int corner = 0; corner < COUNT_OF(corners); corner++)
            corners[corner] = mesh_point(&roof, (int)roof.indices.items[i + corner]);
        int second = ring_area(corners, COUNT_OF(corners)) > 0 ? 1 : 2;
        solid_face(solid, vec3_above(corners[0], height), vec3_above(corners[second], height),
                   vec3_above(corners[3 - second], height), ROOFS);
    }
    mesh_free(&roof);
}

void paint_scenery(Solid *solid, Solid *shadows, const Habitat *habitat) {
    array_each(hazard, &habitat->hazards) {
        if (hazard->tree) {
            add_tree(solid, hazard->tree, habitat->trees.count <= MOST_BRANCHED_TREES);
            add_tree_shadow(shadows, hazard->tree);
        } else {
            add_building(solid, shadows, hazard->outline, hazard->height);
        }
    }
}

#include "render/figures.h"

#include "base/hash.h"
#include "paint/signs.h"
#include "render/models.h"

#define LEAST_VEHICLE_WIDTH 2.6  /* logical pixels; from further away vehicles are enlarged */
#define MOST_ENLARGED_LENGTH 9.0 /* logical pixels */
#define SHRINKING_ZOOM 0.6       /* logical pixels to a metre; beyond, they grow less, to show the streets */
#define LEAST_SHRINKING 0.6
#define LEAST_DETAILED_ZOOM 1.9 /* real pixels to a metre; from further away vehicles are plain boxes */
#define LEAST_SIGN_ZOOM 1.8     /* logical pixels to a metre */
#define TRUE_SIGN_ZOOM 7.0      /* likewise; from further away signs are enlarged */
#define MOST_SIGN_SCALE 2.2
#define LEAST_WALKER_WIDTH 4.5 /* logical pixels; from further away walkers are enlarged */
#define MOST_WALKER_SCALE 3.5
#define WALKER_SWING 0.2  /* rad */
#define WALKER_PACE 0.7   /* m */
#define VIEW_MARGIN 120.0 /* m from a thing's origin or a junction's centre to the furthest that it shows */

typedef ARRAY(ModelInstance) InstanceArray;

/* The instances of one look. */
typedef struct {
    Model *detailed, *plain;
    InstanceArray tiers[TIER_COUNT];
} Batch;

typedef ARRAY(Batch) BatchArray;

struct Figures {
    Renderer *renderer;
    const World *world;
    const Looks *looks;
    const Footprints *footprints;
    NightPaint *night; /* while gathering */
    BatchArray bodies, signs;
    IntArray first_of_kind, first_of_prop, first_of_walker; /* among the bodies */
};

static Model *plain_model(Renderer *renderer, Body body) {
    ModelShape shape = look_plain_shape(body);
    Model *model = model_create(renderer, &shape);
    model_shape_free(&shape);
    return model;
}

static void add_batches(Figures *figures, const Wardrobe *wardrobe, IntArray *firsts) {
    array_each(looks, wardrobe) {
        array_push(firsts, figures->bodies.count);
        array_each(look, looks)
            array_push(&figures->bodies, (Batch){.detailed = model_create(figures->renderer, &look->shape),
                                                 .plain = plain_model(figures->renderer, look->body)});
    }
}

Figures *figures_create(Renderer *renderer, const World *world, const Looks *looks, const Footprints *footprints) {
    Figures *figures = NEW(Figures);
    *figures = (Figures){renderer, world, looks, .footprints = footprints};
    add_batches(figures, &looks->props, &figures->first_of_prop);
    add_batches(figures, &looks->walkers, &figures->first_of_walker);
    add_batches(figures, &looks->kinds, &figures->first_of_kind);
    array_each(sign, &looks->signs)
        array_push(&figures->signs, (Batch){.detailed = model_create(renderer, &sign->shape)});
    return figures;
}

static void free_batches(BatchArray *batches) {
    array_each(batch, batches) {
        model_destroy(batch->detailed);
        model_destroy(batch->plain);
        for (int tier = 0; tier < TIER_COUNT; tier++)
            array_free(&batch->tiers[tier]);
    }
    array_free(batches);
}

void figures_destroy(Figures *figures) {
    free_batches(&figures->bodies);
    free_batches(&figures->signs);
    array_free(&figures->first_of_kind);
    array_free(&figures->first_of_prop);
    array_free(&figures->first_of_walker);
    free(figures);
}

static double vehicle_scale(const Camera *camera, Body body) {
    double pixels = lesser(LEAST_VEHICLE_WIDTH / body.width, MOST_ENLARGED_LENGTH / (body.front + body.back));
    double remoteness = clamp(sqrt(camera->pixels_per_metre / SHRINKING_ZOOM), LEAST_SHRINKING, 1);
    return greater(pixels * remoteness / camera->pixels_per_metre, 1);
}

/* An enlarged vehicle grows from its first axle, so that its trailers stay hitched. */
static void gather_sprites(Figures *figures, const Camera *camera, const Sprite *sprites, int count) {
    const Wardrobe *wardrobe = sprites->is_prop ? &figures->looks->props : &figures->looks->kinds;
    if (sprites->kind >= wardrobe->count)
        return;
    const LookArray *looks = &wardrobe->items[sprites->kind];
    int first = (sprites->is_prop ? &figures->first_of_prop : &figures->first_of_kind)->items[sprites->kind];
    double scale =
        vehicle_scale(camera, sprites->is_prop ? looks->items[0].body
                                               : figures->world->traffic->kinds.items[sprites->kind].traveller.body);
    if (!sprites->is_prop && count <= looks->count)
        night_add_vehicle(figures->night, sprites, count, looks->items[0].body, looks->items[count - 1].body);
    for (const Sprite *sprite = sprites; sprite < sprites + count && sprite->variant < looks->count; sprite++) {
        const Look *look = &looks->items[sprite->variant];
        ModelInstance instance = {
            .position = vec2_lerp(sprites->placement.pose.position, sprite->placement.pose.position, scale),
            .heading = vec2_angle(sprite->placement.pose.direction),
            .curvature = sprite->placement.curvature,
            .bend = sprite->bend,
            .scale = scale,
            .fade = 1 - sprite->opacity,
            .paint = look->paints.items[hash_scramble(sprite->luck) % (uint64_t)look->paints.count],
            .lamps = sprite->lamps,
        };
        int tier = (int)clamp(GROUND_TIER + sprite->placement.level, TUNNEL_TIER, TIER_COUNT - 1);
        array_push(&figures->bodies.items[first + sprite->variant].tiers[tier], instance);
    }
}

static void gather_entity(Figures *figures, const Camera *camera, Box view, Entity entity, double share) {
    Sprite sprites[MOST_BODIES];
    int count = sprites_of(figures->world, figures->footprints, entity, share, sprites);
    if (count > 0 && box_contains(view, sprites->placement.pose.position))
        gather_sprites(figures, camera, sprites, count);
}

/* Its shoulders swing with each pace. */
static void gather_walker(Figures *figures, const Walker *walker, double scale, double share) {
    const Look *look = figures->looks->walkers.items[walker->kind].items;
    double walked = walker->distance - (1 - share) * STEP_SECONDS * walker_speed(walker);
    double swing = WALKER_SWING * lesser(walker_speed(walker), 1) * sin(M_PI * walked / WALKER_PACE);
    ModelInstance instance = {.position = vec2_lerp(walker->last_position, walker->position, share),
                              .heading = vec2_angle(walker->direction) + swing,
                              .scale = scale,
                              .paint = look->paints.items[hash_scramble(walker->id) % (uint64_t)look->paints.count]};
    int tier = (int)clamp(GROUND_TIER + walker->level, TUNNEL_TIER, TIER_COUNT - 1);
    array_push(&figures->bodies.items[figures->first_of_walker.items[walker->kind]].tiers[tier], instance);
}

static void gather_walkers(Figures *figures, const Camera *camera, Box view, double share) {
    double scale = clamp(LEAST_WALKER_WIDTH / (WALKER_BODY.width * camera->pixels_per_metre), 1, MOST_WALKER_SCALE);
    array_each(walker, &figures->world->walking->walkers)
        if (walker->is_out && walker->kind < figures->looks->walkers.count && box_contains(view, walker->position))
            gather_walker(figures, walker, scale, share);
}

static void gather_bodies(Figures *figures, const Camera *camera, double share) {
    const World *world = figures->world;
    Box view = box_grow(camera_visible(camera), VIEW_MARGIN);
    double convoys_share = shown_share(world, world->ways, PHASE_TIDY, share);
    gather_walkers(figures, camera, view, shown_share(world, world->walking, PHASE_MOVE, share));
    share = shown_share(world, world->traffic, PHASE_MOVE, share);
    array_each(footprint, &figures->footprints->departed) {
        Sprite sprites[MOST_BODIES];
        int count = sprites_of_departed(world, footprint, share, sprites);
        gather_sprites(figures, camera, sprites, count);
    }
    array_each(entity, &world->traffic->vehicles->members.entities)
        gather_entity(figures, camera, view, *entity, share);
    array_each(convoy, &world->ways->convoys) {
        Sprite sprites[MOST_BODIES];
        int count = sprites_of_convoy(world, convoy, convoys_share, sprites);
        if (count > 0)
            gather_sprites(figures, camera, sprites, count);
    }
    ecs_each(Rigid, rigid, world->physics->rigids)
        if (box_overlaps(view, rigid_bounds(rigid)))
            gather_entity(figures, camera, view, rigid->entity, share);
}

static void gather_junction_signs(Figures *figures, const Junction *junction, double scale) {
    array_each(mark, &junction->marks) {
        Pose pose;
        if (mark->sign > figures->signs.count || !sign_pose(figures->world->map, junction, mark, scale, &pose))
            continue;
        ModelInstance instance = {.position = pose.position,
                                  .heading = vec2_angle(pose.direction),
                                  .scale = scale,
                                  .lamps = sign_lamps(junction, mark)};
        array_push(&figures->signs.items[mark->sign - 1].tiers[GROUND_TIER + mark->lane->levels[END]], instance);
    }
}

static void gather_signs(Figures *figures, const Camera *camera) {
    if (camera->pixels_per_metre < LEAST_SIGN_ZOOM)
        return;
    Box view = box_grow(camera_visible(camera), VIEW_MARGIN);
    double scale = clamp(TRUE_SIGN_ZOOM / camera->pixels_per_metre, 1, MOST_SIGN_SCALE);
    ecs_each(Junction, junction, figures->world->map->junctions)
        if (box_contains(view, junction->centre))
            gather_junction_signs(figures, junction, scale);
}

void figures_gather(Figures *figures, const Camera *camera, double share, NightPaint *night) {
    figures->night = night;
    gather_bodies(figures, camera, share);
    gather_signs(figures, camera);
}

static bool tier_is_used(const BatchArray *batches, int tier) {
    array_each(batch, batches)
        if (batch->tiers[tier].count > 0)
            return true;
    return false;
}

bool figures_are_in(const Figures *figures, int tier) {
    return tier_is_used(&figures->bodies, tier) || tier_is_used(&figures->signs, tier);
}

static void draw_tier(const BatchArray *batches, int tier, bool detailed) {
    array_each(batch, batches) {
        model_draw(detailed ? batch->detailed : batch->plain, batch->tiers[tier].items, batch->tiers[tier].count);
        array_clear(&batch->tiers[tier]);
    }
}

void figures_draw_bodies(Figures *figures, int tier, const Camera *camera) {
    draw_tier(&figures->bodies, tier, camera->pixels_per_metre * camera->density >= LEAST_DETAILED_ZOOM);
}

void figures_draw_signs(Figures *figures, int tier) {
    if (tier_is_used(&figures->signs, tier))
        draw_tier(&figures->signs, tier, true);
}

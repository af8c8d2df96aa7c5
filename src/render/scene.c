#include "render/scene.h"

#include "base/hash.h"
#include "paint/signs.h"
#include "paint/sprites.h"
#include "render/cover_picture.h"
#include "render/map_picture.h"
#include "render/models.h"
#include "render/sky_picture.h"

#include <limits.h>

#define LEAST_VEHICLE_WIDTH 2.6  /* logical pixels; from further away vehicles are enlarged */
#define MOST_ENLARGED_LENGTH 9.0 /* logical pixels */
#define SHRINKING_ZOOM                                                                                                 \
    0.6 /* logical pixels to a metre; from further away they are enlarged less, to show the streets */
#define LEAST_SHRINKING 0.6
#define LEAST_DETAILED_ZOOM 1.9 /* real pixels to a metre; from further away vehicles are plain boxes */
#define LEAST_SIGN_ZOOM 1.8     /* logical pixels to a metre */
#define TRUE_SIGN_ZOOM 7.0      /* likewise; from further away signs are enlarged */
#define MOST_SIGN_SCALE 2.2
#define STEADY_ZOOM 0.005 /* the share by which it changes in a frame */
#define MOST_ZOOM_LAG 4.0
#define LEAST_WALKER_WIDTH 4.5 /* logical pixels; from further away walkers are enlarged */
#define MOST_WALKER_SCALE 3.5
#define WALKER_SWING 0.2 /* rad */
#define WALKER_PACE 0.7  /* m */
#define COVER_BUDGET_SHARE 0.5
#define VIEW_MARGIN 120.0 /* m from a thing's origin or a junction's centre to the furthest that it shows */

/* Vehicles are drawn in tiers: first all that are below ground, then level by level. */
enum { TUNNEL_TIER, GROUND_TIER, TIER_COUNT = GROUND_TIER + DEEPEST_LEVEL + 1 };

typedef ARRAY(ModelInstance) InstanceArray;

/* The instances of one look. */
typedef struct {
    Model *detailed, *plain;
    InstanceArray tiers[TIER_COUNT];
} Batch;

typedef ARRAY(Batch) BatchArray;

struct Scene {
    Renderer *renderer;
    World *world;
    Looks looks;
    MapPicture *picture;
    CoverPicture *cover;
    SkyPicture *sky;
    FluidPictures fluids;
    Footprints footprints;
    NightPaint night;
    BatchArray bodies, signs;
    IntArray first_of_kind, first_of_prop, first_of_walker; /* among the bodies */
    double last_zoom, painted_zoom;
};

Scene *scene_create(Renderer *renderer, World *world) {
    Scene *scene = NEW(Scene);
    scene->renderer = renderer;
    scene->world = world;
    scene->picture = map_picture_create(renderer, world->map, &scene->looks.palette);
    scene->sky = sky_picture_create(renderer, world->sky);
    scene->cover = cover_picture_create(renderer, world);
    return scene;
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

static void drop_looks(Scene *scene) {
    free_batches(&scene->bodies);
    free_batches(&scene->signs);
    looks_free(&scene->looks);
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    drop_looks(scene);
    fluid_pictures_free(&scene->fluids);
    map_picture_destroy(scene->picture);
    sky_picture_destroy(scene->sky);
    cover_picture_destroy(scene->cover);
    night_free(&scene->night);
    footprints_free(&scene->footprints);
    array_free(&scene->first_of_kind);
    array_free(&scene->first_of_prop);
    array_free(&scene->first_of_walker);
    free(scene);
}

static Model *plain_model(Renderer *renderer, Body body) {
    ModelShape shape = look_plain_shape(body);
    Model *model = model_create(renderer, &shape);
    model_shape_free(&shape);
    return model;
}

static void add_batches(Scene *scene, const Wardrobe *wardrobe, IntArray *firsts) {
    array_clear(firsts);
    array_each(looks, wardrobe) {
        array_push(firsts, scene->bodies.count);
        array_each(look, looks)
            array_push(&scene->bodies, (Batch){.detailed = model_create(scene->renderer, &look->shape),
                                               .plain = plain_model(scene->renderer, look->body)});
    }
}

void scene_set_looks(Scene *scene, const Looks *looks) {
    if (memcmp(&looks->palette, &scene->looks.palette, sizeof looks->palette) != 0)
        map_picture_spoil(scene->picture);
    drop_looks(scene);
    scene->looks = *looks;
    add_batches(scene, &looks->props, &scene->first_of_prop);
    add_batches(scene, &looks->walkers, &scene->first_of_walker);
    add_batches(scene, &looks->kinds, &scene->first_of_kind);
    array_each(sign, &looks->signs)
        array_push(&scene->signs, (Batch){.detailed = model_create(scene->renderer, &sign->shape)});
}

void scene_step_world(Scene *scene) {
    footprints_take(&scene->footprints, scene->world);
    world_step(scene->world);
    footprints_find_departed(&scene->footprints, scene->world);
}

/* In the middle of a step all is shown as it was before, whether or not its system has moved it yet. */
static double share_of(const Scene *scene, const void *system, Phase phase, double share) {
    return world_is_midstep(scene->world) ? !schedule_has_run(&scene->world->schedule, system, phase) : share;
}

bool scene_locate(const Scene *scene, Entity entity, double share, Pose *pose) {
    Sprite sprites[MOST_BODIES];
    share = share_of(scene, scene->world->traffic, PHASE_MOVE, share);
    if (sprites_of(scene->world, &scene->footprints, entity, share, sprites) == 0)
        return false;
    *pose = sprites[0].placement.pose;
    return true;
}

static double vehicle_scale(const Camera *camera, Body body) {
    double pixels = lesser(LEAST_VEHICLE_WIDTH / body.width, MOST_ENLARGED_LENGTH / (body.front + body.back));
    double remoteness = clamp(sqrt(camera->pixels_per_metre / SHRINKING_ZOOM), LEAST_SHRINKING, 1);
    return greater(pixels * remoteness / camera->pixels_per_metre, 1);
}

/* An enlarged vehicle grows from its first axle, so that its trailers stay hitched. */
static void gather_sprites(Scene *scene, const Camera *camera, const Sprite *sprites, int count) {
    const Wardrobe *wardrobe = sprites->is_prop ? &scene->looks.props : &scene->looks.kinds;
    if (sprites->kind >= wardrobe->count)
        return;
    const LookArray *looks = &wardrobe->items[sprites->kind];
    int first = (sprites->is_prop ? &scene->first_of_prop : &scene->first_of_kind)->items[sprites->kind];
    double scale =
        vehicle_scale(camera, sprites->is_prop ? looks->items[0].body
                                               : scene->world->traffic->kinds.items[sprites->kind].traveller.body);
    if (!sprites->is_prop && count <= looks->count)
        night_add_vehicle(&scene->night, sprites, count, looks->items[0].body, looks->items[count - 1].body);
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
        array_push(&scene->bodies.items[first + sprite->variant].tiers[tier], instance);
    }
}

static void gather_entity(Scene *scene, const Camera *camera, Box view, Entity entity, double share) {
    Sprite sprites[MOST_BODIES];
    int count = sprites_of(scene->world, &scene->footprints, entity, share, sprites);
    if (count > 0 && box_contains(view, sprites->placement.pose.position))
        gather_sprites(scene, camera, sprites, count);
}

/* Its shoulders swing with each pace. */
static void gather_walker(Scene *scene, const Walker *walker, double scale, double share) {
    const Look *look = scene->looks.walkers.items[walker->kind].items;
    double walked = walker->distance - (1 - share) * STEP_SECONDS * walker_speed(walker);
    double swing = WALKER_SWING * lesser(walker_speed(walker), 1) * sin(M_PI * walked / WALKER_PACE);
    ModelInstance instance = {.position = vec2_lerp(walker->last_position, walker->position, share),
                              .heading = vec2_angle(walker->direction) + swing,
                              .scale = scale,
                              .paint = look->paints.items[hash_scramble(walker->id) % (uint64_t)look->paints.count]};
    int tier = (int)clamp(GROUND_TIER + walker->level, TUNNEL_TIER, TIER_COUNT - 1);
    array_push(&scene->bodies.items[scene->first_of_walker.items[walker->kind]].tiers[tier], instance);
}

static void gather_walkers(Scene *scene, const Camera *camera, Box view, double share) {
    double scale = clamp(LEAST_WALKER_WIDTH / (WALKER_BODY.width * camera->pixels_per_metre), 1, MOST_WALKER_SCALE);
    array_each(walker, &scene->world->walking->walkers)
        if (walker->is_out && walker->kind < scene->looks.walkers.count && box_contains(view, walker->position))
            gather_walker(scene, walker, scale, share);
}

static void gather_bodies(Scene *scene, const Camera *camera, double share) {
    const World *world = scene->world;
    Box view = box_grow(camera_visible(camera), VIEW_MARGIN);
    double convoys_share = share_of(scene, world->ways, PHASE_TIDY, share);
    gather_walkers(scene, camera, view, share_of(scene, world->walking, PHASE_MOVE, share));
    share = share_of(scene, world->traffic, PHASE_MOVE, share);
    array_each(footprint, &scene->footprints.departed) {
        Sprite sprites[MOST_BODIES];
        int count = sprites_of_departed(world, footprint, share, sprites);
        gather_sprites(scene, camera, sprites, count);
    }
    array_each(entity, &world->traffic->vehicles->members.entities)
        gather_entity(scene, camera, view, *entity, share);
    array_each(convoy, &world->ways->convoys) {
        Sprite sprites[MOST_BODIES];
        int count = sprites_of_convoy(world, convoy, convoys_share, sprites);
        if (count > 0)
            gather_sprites(scene, camera, sprites, count);
    }
    ecs_each(Rigid, rigid, world->physics->rigids)
        if (box_overlaps(view, rigid_bounds(rigid)))
            gather_entity(scene, camera, view, rigid->entity, share);
}

static void gather_junction_signs(Scene *scene, const Junction *junction, double scale) {
    array_each(mark, &junction->marks) {
        Pose pose;
        if (mark->sign > scene->signs.count || !sign_pose(scene->world->map, junction, mark, scale, &pose))
            continue;
        ModelInstance instance = {.position = pose.position,
                                  .heading = vec2_angle(pose.direction),
                                  .scale = scale,
                                  .lamps = sign_lamps(junction, mark)};
        array_push(&scene->signs.items[mark->sign - 1].tiers[GROUND_TIER + mark->lane->levels[END]], instance);
    }
}

static void gather_signs(Scene *scene, const Camera *camera) {
    if (camera->pixels_per_metre < LEAST_SIGN_ZOOM)
        return;
    Box view = box_grow(camera_visible(camera), VIEW_MARGIN);
    double scale = clamp(TRUE_SIGN_ZOOM / camera->pixels_per_metre, 1, MOST_SIGN_SCALE);
    ecs_each(Junction, junction, scene->world->map->junctions)
        if (box_contains(view, junction->centre))
            gather_junction_signs(scene, junction, scale);
}

static bool tier_is_used(const BatchArray *batches, int tier) {
    array_each(batch, batches)
        if (batch->tiers[tier].count > 0)
            return true;
    return false;
}

/* Empties the tier. */
static void draw_tier(const BatchArray *batches, int tier, bool detailed) {
    array_each(batch, batches) {
        model_draw(detailed ? batch->detailed : batch->plain, batch->tiers[tier].items, batch->tiers[tier].count);
        array_clear(&batch->tiers[tier]);
    }
}

/* The highest layer of the map that lies beneath a tier. */
static int layer_beneath(const Scene *scene, int tier) {
    if (tier == TUNNEL_TIER)
        return layer_under(scene->looks.palette.tunnel);
    return (tier - GROUND_TIER + 1) * LAYERS_IN_LEVEL - 1;
}

/* Painting a chunk can take several frames' time, so while the zoom is moving the old detail serves a little longer. */
static double painting_quality(Scene *scene, const Camera *camera, SceneMoment moment) {
    double zoom = camera->pixels_per_metre;
    bool is_steady = fabs(zoom - scene->last_zoom) < STEADY_ZOOM * zoom;
    bool is_far_off = scene->painted_zoom < zoom / MOST_ZOOM_LAG || scene->painted_zoom > zoom * MOST_ZOOM_LAG;
    if (is_steady || is_far_off || isinf(moment.budget_seconds))
        scene->painted_zoom = zoom;
    scene->last_zoom = zoom;
    return scene->painted_zoom / zoom;
}

/* NULL where there is nothing to draw. */
static const Mesh *underlay_of(const Mesh *levels, int tier) {
    return levels && tier >= GROUND_TIER && levels[tier - GROUND_TIER].indices.count > 0 ? &levels[tier - GROUND_TIER]
                                                                                         : NULL;
}

/* Returns the lowest layer that it leaves undrawn. */
static int draw_ground(Scene *scene, ChunkCache *chunks, SceneMoment moment) {
    int highest = (int)lesser(layer_under(scene->looks.palette.cover[0]) + 1, layer_beneath(scene, TUNNEL_TIER));
    chunk_cache_draw(chunks, 0, highest);
    cover_picture_draw(scene->cover, &scene->looks.palette, moment.budget_seconds * COVER_BUDGET_SHARE);
    return highest + 1;
}

static void draw_streets(Scene *scene, const Camera *camera, SceneMoment moment, const FluidMoment *fluids) {
    ChunkCache *chunks = map_picture_chunks(scene->picture);
    if (!world_is_midstep(scene->world)) {
        map_settle(scene->world->map);
        map_picture_follow(scene->picture);
    }
    if (map_picture_is_current(scene->picture))
        chunk_cache_update(chunks, painting_quality(scene, camera, moment), moment.budget_seconds);
    night_begin(&scene->night, scene->world->map, camera, moment.night);
    gather_bodies(scene, camera, moment.share);
    gather_signs(scene, camera);
    int lowest_undrawn = draw_ground(scene, chunks, moment);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        const Mesh *in_world = underlay_of(moment.in_world, tier);
        const Mesh *on_screen = underlay_of(moment.on_screen, tier);
        bool has_fluids = tier == GROUND_TIER && scene->world->fluids.count > 0;
        if (!in_world && !on_screen && !has_fluids && !tier_is_used(&scene->bodies, tier) &&
            !tier_is_used(&scene->signs, tier))
            continue;
        chunk_cache_draw(chunks, lowest_undrawn, layer_beneath(scene, tier));
        lowest_undrawn = layer_beneath(scene, tier) + 1;
        if (has_fluids)
            fluid_pictures_draw(&scene->fluids, fluids);
        if (in_world)
            renderer_draw_world(scene->renderer, in_world);
        if (on_screen)
            renderer_draw_screen(scene->renderer, on_screen);
        draw_tier(&scene->bodies, tier, camera->pixels_per_metre * camera->density >= LEAST_DETAILED_ZOOM);
        if (moment.night.darkness == 0)
            draw_tier(&scene->signs, tier, true);
    }
    chunk_cache_draw(chunks, lowest_undrawn, INT_MAX);
}

/* After dark the signs are left until now, so that signals still shine. */
static void draw_night(Scene *scene) {
    renderer_draw_world(scene->renderer, &scene->night.mesh);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        if (tier_is_used(&scene->signs, tier))
            draw_tier(&scene->signs, tier, true);
}

bool scene_draw(Scene *scene, const Camera *camera, SceneMoment moment, Error *error) {
    double share = share_of(scene, scene->world->traffic, PHASE_MOVE, moment.share);
    FluidMoment fluids = {scene->renderer,    &scene->world->fluids,
                          moment.fluid_looks, world_time(scene->world) - (1 - share) * STEP_SECONDS,
                          moment.interactive, .is_held = world_is_midstep(scene->world)};
    if (!fluid_pictures_prepare(&scene->fluids, &fluids, error) ||
        !renderer_begin(scene->renderer, camera, surface_ink(scene->looks.palette.ground), error))
        return false;
    if (camera->tilt == 0)
        draw_streets(scene, camera, moment, &fluids);
    sky_picture_draw(scene->sky, camera, share_of(scene, scene->world->sky, PHASE_MEASURE, moment.share),
                     moment.flock_guides);
    if (camera->tilt == 0)
        draw_night(scene);
    return true;
}

#include "render/scene.h"

#include "paint/sprites.h"
#include "render/cover_picture.h"
#include "render/figures.h"
#include "render/map_picture.h"
#include "render/sky_picture.h"

#include <limits.h>

#define STEADY_ZOOM 0.005 /* the share by which it changes in a frame */
#define MOST_ZOOM_LAG 4.0
#define COVER_BUDGET_SHARE 0.5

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
    Figures *figures;
    double last_zoom, painted_zoom;
};

Scene *scene_create(Renderer *renderer, World *world) {
    Scene *scene = NEW(Scene);
    scene->renderer = renderer;
    scene->world = world;
    scene->picture = map_picture_create(renderer, world->map, &scene->looks.palette);
    scene->sky = sky_picture_create(renderer, world->sky);
    scene->cover = cover_picture_create(renderer, world);
    scene->figures = figures_create(renderer, world, &scene->looks, &scene->footprints);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    figures_destroy(scene->figures);
    looks_free(&scene->looks);
    fluid_pictures_free(&scene->fluids);
    map_picture_destroy(scene->picture);
    sky_picture_destroy(scene->sky);
    cover_picture_destroy(scene->cover);
    night_free(&scene->night);
    footprints_free(&scene->footprints);
    free(scene);
}

void scene_set_looks(Scene *scene, const Looks *looks) {
    if (memcmp(&looks->palette, &scene->looks.palette, sizeof looks->palette) != 0)
        map_picture_spoil(scene->picture);
    figures_destroy(scene->figures);
    looks_free(&scene->looks);
    scene->looks = *looks;
    scene->figures = figures_create(scene->renderer, scene->world, &scene->looks, &scene->footprints);
}

void scene_step_world(Scene *scene) {
    footprints_take(&scene->footprints, scene->world);
    world_step(scene->world);
    footprints_find_departed(&scene->footprints, scene->world);
}

bool scene_locate(const Scene *scene, Entity entity, double share, Pose *pose) {
    Sprite sprites[MOST_BODIES];
    share = shown_share(scene->world, scene->world->traffic, PHASE_MOVE, share);
    if (sprites_of(scene->world, &scene->footprints, entity, share, sprites) == 0)
        return false;
    *pose = sprites[0].placement.pose;
    return true;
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
    figures_gather(scene->figures, camera, moment.share, &scene->night);
    int lowest_undrawn = draw_ground(scene, chunks, moment);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        const Mesh *in_world = underlay_of(moment.in_world, tier);
        const Mesh *on_screen = underlay_of(moment.on_screen, tier);
        bool has_fluids = tier == GROUND_TIER && scene->world->fluids.count > 0;
        if (!in_world && !on_screen && !has_fluids && !figures_are_in(scene->figures, tier))
            continue;
        chunk_cache_draw(chunks, lowest_undrawn, layer_beneath(scene, tier));
        lowest_undrawn = layer_beneath(scene, tier) + 1;
        if (has_fluids)
            fluid_pictures_draw(&scene->fluids, fluids);
        if (in_world)
            renderer_draw_world(scene->renderer, in_world);
        if (on_screen)
            renderer_draw_screen(scene->renderer, on_screen);
        figures_draw_bodies(scene->figures, tier, camera);
        if (moment.night.darkness == 0)
            figures_draw_signs(scene->figures, tier);
    }
    chunk_cache_draw(chunks, lowest_undrawn, INT_MAX);
}

/* After dark the signs are left until now, so that signals still shine. */
static void draw_night(Scene *scene) {
    renderer_draw_world(scene->renderer, &scene->night.mesh);
    for (int tier = 0; tier < TIER_COUNT; tier++)
        figures_draw_signs(scene->figures, tier);
}

bool scene_draw(Scene *scene, const Camera *camera, SceneMoment moment, Error *error) {
    double share = shown_share(scene->world, scene->world->traffic, PHASE_MOVE, moment.share);
    FluidMoment fluids = {scene->renderer,    &scene->world->fluids,
                          moment.fluid_looks, world_time(scene->world) - (1 - share) * STEP_SECONDS,
                          moment.interactive, .is_held = world_is_midstep(scene->world)};
    if (!fluid_pictures_prepare(&scene->fluids, &fluids, error) ||
        !renderer_begin(scene->renderer, camera, surface_ink(scene->looks.palette.ground), error))
        return false;
    if (camera->tilt == 0)
        draw_streets(scene, camera, moment, &fluids);
    sky_picture_draw(scene->sky, camera, shown_share(scene->world, scene->world->sky, PHASE_MEASURE, moment.share),
                     moment.flock_guides);
    if (camera->tilt == 0)
        draw_night(scene);
    return true;
}

#include "stage.h"

#include "render/chunks.h"

#include <glad/gl.h>
#include <limits.h>

typedef struct {
    Box box;
    int layer;
    Colour colour;
} Patch;

typedef struct {
    Patch patches[40];
    int count;
    double last_tolerance;
    ChunkCache *cache;
} Scene;

static void paint_patches(void *context, ChunkKey key, Layers *layers) {
    Scene *scene = context;
    scene->last_tolerance = layers->tolerance;
    for (const Patch *patch = scene->patches; patch < scene->patches + scene->count; patch++) {
        ChunkKey home = chunk_at(box_centre(patch->box));
        if (home.column == key.column && home.row == key.row)
            fill_box(layers_mesh(layers, patch->layer), patch->box, 0, (Ink){.colour = patch->colour});
    }
}

static void announce(Scene *scene, int patch, uint64_t revision) {
    Box box = scene->patches[patch].box;
    chunk_cache_set(scene->cache, chunk_at(box_centre(box)), box_grow(box, 10), revision);
}

static void open_scene(Scene *scene) {
    scene->cache = chunk_cache_create(stage.renderer, paint_patches, scene);
    for (int patch = 0; patch < scene->count; patch++)
        announce(scene, patch, 0);
}

static RenderStatistics show(Scene *scene, Camera camera, double budget_seconds) {
    begin_frame(camera);
    chunk_cache_update(scene->cache, 1, budget_seconds);
    chunk_cache_draw(scene->cache, INT_MIN, INT_MAX);
    end_frame();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return renderer_statistics(stage.renderer);
}

static Scene two_neighbours(void) {
    return (Scene){{{{{-50, 10}, {-10, 40}}, 0, RED}, {{{10, 10}, {50, 40}}, 0, BLUE}}, .count = 2};
}

TEST(a_chunk_is_painted_again_only_when_edited) {
    Scene scene = two_neighbours();
    open_scene(&scene);
    Camera camera = view_of((Vec2){0, 0}, 1.5);
    assert_int_equal(show(&scene, camera, INFINITY).chunks_painted, 2);
    scene.patches[0].colour = GREEN;
    announce(&scene, 0, 0);
    assert_int_equal(show(&scene, view_of((Vec2){5, 5}, 1.7), INFINITY).chunks_painted, 0);
    assert_colour(colour_at(-20, 20), RED);

    /* Enough edits to make the shared buffers move several times. */
    for (uint64_t revision = 1; revision < 10; revision++) {
        announce(&scene, 0, revision);
        assert_int_equal(show(&scene, camera, INFINITY).chunks_painted, 1);
        assert_colour(colour_at(-20, 20), GREEN);
        assert_colour(colour_at(20, 20), BLUE);
    }
    chunk_cache_destroy(scene.cache);
}

TEST(an_emptied_or_forgotten_chunk_disappears) {
    Scene scene = two_neighbours();
    open_scene(&scene);
    Camera camera = view_of((Vec2){0, 0}, 1);
    show(&scene, camera, INFINITY);
    scene.count = 1;
    chunk_cache_set(scene.cache, (ChunkKey){0, 0}, box_empty(), 1);
    show(&scene, camera, INFINITY);
    assert_colour(colour_at(20, 20), WHITE);
    assert_colour(colour_at(-20, 20), RED);
    chunk_cache_clear(scene.cache);
    show(&scene, camera, INFINITY);
    assert_colour(colour_at(-20, 20), WHITE);
    chunk_cache_destroy(scene.cache);
}

TEST(zooming_repaints_within_the_budget_and_shows_the_old_mesh_meanwhile) {
    Scene scene = two_neighbours();
    open_scene(&scene);
    show(&scene, view_of((Vec2){0, 20}, 0.9), INFINITY);
    Camera close = view_of((Vec2){0, 20}, 3);
    assert_int_equal(show(&scene, close, 0).chunks_painted, 1);
    assert_colour(colour_at(-20, 20), RED);
    assert_colour(colour_at(20, 20), BLUE);
    assert_near(scene.last_tolerance * close.pixels_per_metre, (0.25 + 0.0625) / 2, (0.25 - 0.0625) / 2);
    assert_int_equal(show(&scene, close, 0).chunks_painted, 1);
    assert_int_equal(show(&scene, view_of((Vec2){0, 20}, 1.8), 0).chunks_painted, 0);
    assert_int_equal(show(&scene, view_of((Vec2){0, 20}, 0.5), INFINITY).chunks_painted, 2);
    chunk_cache_destroy(scene.cache);
}

TEST(chunks_are_culled_by_what_they_hold_and_not_by_their_square) {
    Scene scene = {{{{{0, 0}, {2600, 20}}, 0, RED}, {{{900, 900}, {950, 950}}, 0, BLUE}}, .count = 2};
    open_scene(&scene);
    RenderStatistics statistics = show(&scene, view_of((Vec2){50, 10}, 1), INFINITY);
    assert_int_equal(statistics.chunks_painted, 1);
    assert_colour(colour_at(50, 10), RED);
    statistics = show(&scene, view_of((Vec2){1500, 500}, 1), INFINITY);
    assert_int_equal(statistics.chunks_visible, 0);
    assert_int_equal(statistics.draw_calls, 1);
    chunk_cache_destroy(scene.cache);
}

TEST(layers_keep_their_order_across_chunk_borders) {
    Scene scene = {.count = 3};
    scene.patches[0] = (Patch){{{-40, 0}, {10, 10}}, 1000, BLUE};
    scene.patches[1] = (Patch){{{-40, 0}, {10, 30}}, -7, RED};
    scene.patches[2] = (Patch){{{-10, 0}, {40, 20}}, 3, GREEN};
    open_scene(&scene);
    show(&scene, view_of((Vec2){0, 0}, 1), INFINITY);
    assert_colour(colour_at(0, 5), BLUE);
    assert_colour(colour_at(0, 15), GREEN);
    assert_colour(colour_at(0, 25), RED);

    begin_frame(stage.camera);
    chunk_cache_draw(scene.cache, 3, 3);
    end_frame();
    assert_colour(colour_at(0, 5), GREEN);
    assert_colour(colour_at(0, 25), WHITE);
    chunk_cache_destroy(scene.cache);
}

TEST(many_chunks_and_layers_take_one_draw_call) {
    Scene scene = {.count = COUNT_OF(scene.patches)};
    for (int i = 0; i < scene.count; i++)
        scene.patches[i] = (Patch){box_around((Vec2){(i - 19.5) * CHUNK_METRES, 0}, 450), i % 7, RED};
    open_scene(&scene);
    RenderStatistics statistics = show(&scene, view_of((Vec2){0, 0}, 0.005), INFINITY);
    assert_int_equal(statistics.chunks_visible, scene.count);
    assert_int_equal(statistics.draw_calls, 2);
    for (int i = 0; i < scene.count; i++)
        assert_colour(colour_at((i - 19.5) * CHUNK_METRES, 0), RED);
    chunk_cache_destroy(scene.cache);
}

TEST(an_edge_far_from_the_origin_is_exact_to_the_pixel) {
    const Vec2 corner = {5000500.3, -5000500.3};
    Scene scene = {{{{corner, {corner.x + 1, corner.y + 1}}, 0, RED}}, .count = 1};
    open_scene(&scene);
    show(&scene, view_of(corner, 200), INFINITY);
    assert_colour(colour_at(corner.x + 0.002, corner.y + 0.002), RED);
    assert_colour(colour_at(corner.x - 0.002, corner.y + 0.002), WHITE);
    chunk_cache_destroy(scene.cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_is_painted_again_only_when_edited),
        cmocka_unit_test(an_emptied_or_forgotten_chunk_disappears),
        cmocka_unit_test(zooming_repaints_within_the_budget_and_shows_the_old_mesh_meanwhile),
        cmocka_unit_test(chunks_are_culled_by_what_they_hold_and_not_by_their_square),
        cmocka_unit_test(layers_keep_their_order_across_chunk_borders),
        cmocka_unit_test(many_chunks_and_layers_take_one_draw_call),
        cmocka_unit_test(an_edge_far_from_the_origin_is_exact_to_the_pixel),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}

#include "stage.h"

#include "render/scene.h"
#include "sim/cover_edits.h"

static const Surface ASPHALT = {{40, 40, 40, 255}, MATERIAL_FLAT, 10, 0};
static const Surface DECK = {{0, 0, 255, 255}, MATERIAL_FLAT, 4, 0};
static const Surface GROUND = {{255, 255, 255, 255}, MATERIAL_FLAT, 0, 0};

static struct {
    World *world;
    Scene *scene;
} town;

static int open_town(void **state __attribute__((unused))) {
    town.world = world_create(1);
    town.scene = scene_create(stage.renderer, town.world);
    scene_set_looks(town.scene, &(Looks){.palette = {.ground = GROUND, .tunnel = {{255, 0, 0, 255}, .layer = 8}}});
    return 0;
}

static int close_town(void **state __attribute__((unused))) {
    scene_destroy(town.scene);
    world_free(town.world);
    return 0;
}

/* One way and 4 m wide. */
static Entity add_road(Vec2 from, Vec2 to, Surface surface, int level) {
    Map *map = town.world->map;
    Profile *profile = NEW(Profile);
    profile->surface = surface;
    array_push(&profile->lanes, (Lane){4, FLOW_FORWARD, .users = 1, .design = {3.6, 0.9, 1.8, 0}, .surface = surface});
    RoadDef road = {
        .nodes = {map_add_node(map, &(Node){.position = from}, NULL), map_add_node(map, &(Node){.position = to}, NULL)},
        .profile = map_keep_profile(map, profile),
        .level = level,
        .speed_limit = 10};
    return map_add_road(map, &road, NULL);
}

/* Returns how many chunks were painted for it. */
static int draw_around(Vec2 centre) {
    stage.camera = view_of(centre, 2);
    assert_true(scene_draw(town.scene, &stage.camera, (SceneMoment){.share = 1, .budget_seconds = INFINITY}, NULL));
    end_frame();
    return renderer_statistics(stage.renderer).chunks_painted;
}

TEST(only_the_chunk_of_an_edit_is_painted_again) {
    add_road((Vec2){960, 500}, (Vec2){990, 500}, ASPHALT, 0);
    add_road((Vec2){1010, 500}, (Vec2){1040, 500}, ASPHALT, 0);
    Vec2 border = {1000, 500};
    assert_int_equal(draw_around(border), 2);
    assert_int_equal(draw_around(border), 0);
    assert_int_equal(ecs_count(town.world->map->stale_picture), 0);

    Entity added = add_road((Vec2){1010, 515}, (Vec2){1040, 515}, ASPHALT, 0);
    assert_int_equal(draw_around(border), 1);
    assert_colour(colour_at(1025, 515), ASPHALT.colour);

    map_remove_road(town.world->map, added);
    assert_int_equal(draw_around(border), 1);
    assert_colour(colour_at(1025, 515), WHITE);
    assert_colour(colour_at(1025, 500), ASPHALT.colour);
}

TEST(a_bridge_covers_a_street_which_covers_a_tunnel) {
    add_road((Vec2){-20, -20}, (Vec2){-20, 20}, DECK, 1);
    add_road((Vec2){-40, 0}, (Vec2){40, 0}, ASPHALT, 0);
    add_road((Vec2){20, -20}, (Vec2){20, 20}, ASPHALT, -1);
    draw_around((Vec2){0, 0});
    assert_colour(colour_at(-20, 0), DECK.colour);
    assert_colour(colour_at(20, 0), ASPHALT.colour);
    assert_colour(colour_at(20, 10), RED);
}

static void paint_dab(Vec2 place, int layer, double strength) {
    Brush brush = {.layer = layer, .width = 12, .strength = strength};
    assert_true(cover_paint(&town.world->cover, &(BrushStroke){brush, &place, .count = 1}, NULL) > 0);
}

TEST(cover_is_blended_by_its_weights_beneath_the_roads) {
    Palette palette = {.ground = GROUND, .cover = {{.colour = GREEN}, {.colour = RED}, {.colour = BLUE}}};
    scene_set_looks(town.scene, &(Looks){.palette = palette});
    Vec2 centre = {-6400, 12800};
    draw_around(centre);
    assert_colour(colour_at(centre.x - 20, centre.y), WHITE);
    add_road(vec2_add(centre, (Vec2){-20, -20}), vec2_add(centre, (Vec2){-20, 20}), ASPHALT, 0);
    paint_dab(vec2_add(centre, (Vec2){-20, 0}), COVER_WATER, 1);
    paint_dab(centre, COVER_SCRUB, 1);
    paint_dab(centre, COVER_EARTH, 0.25);
    paint_dab(vec2_add(centre, (Vec2){20, 0}), COVER_EARTH, 0.5);
    stage.camera = view_of(centre, 1);
    assert_true(scene_draw(town.scene, &stage.camera, (SceneMoment){.share = 1, .budget_seconds = INFINITY}, NULL));
    end_frame();
    assert_colour(colour_at(centre.x, centre.y), ((Colour){64, 191, 0, 255}));
    assert_colour(colour_at(centre.x + 20, centre.y), ((Colour){255, 127, 127, 255}));
    assert_colour(colour_at(centre.x - 20, centre.y), ASPHALT.colour);
    assert_colour(colour_at(centre.x - 24, centre.y), BLUE);
    draw_around(centre);
    cover_undo(&town.world->cover);
    draw_around(centre);
    assert_colour(colour_at(centre.x + 20, centre.y), WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(only_the_chunk_of_an_edit_is_painted_again, open_town, close_town),
        cmocka_unit_test_setup_teardown(a_bridge_covers_a_street_which_covers_a_tunnel, open_town, close_town),
        cmocka_unit_test_setup_teardown(cover_is_blended_by_its_weights_beneath_the_roads, open_town, close_town),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}

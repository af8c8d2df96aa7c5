#include "stage.h"

#include "render/models.h"

#include <glad/gl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static const Vec2 FAR_AWAY = {50000, -50000};

static void draw_box(Vec2 origin, Box box, Ink ink) {
    Mesh mesh = {.origin = origin};
    fill_box(&mesh, box, 0, ink);
    renderer_draw_world(stage.renderer, &mesh);
    mesh_free(&mesh);
}

TEST(world_and_screen_meshes_land_in_place_at_any_density) {
    for (int density = 1; density <= 2; density++) {
        Camera camera = view_of((Vec2){0, 0}, 10);
        camera.density = density;
        begin_frame(camera);
        draw_box((Vec2){7, 7}, (Box){{1, 1}, {3, 3}}, (Ink){.colour = RED});
        Mesh panel = {0};
        fill_box(&panel, (Box){{0, 0}, {20, 10}}, 0, (Ink){.colour = {0, 0, 0, 51}});
        renderer_draw_screen(stage.renderer, &panel);
        mesh_free(&panel);
        end_frame();
        assert_int_equal(stage.picture.width, 200 * density);
        assert_colour(colour_at(1.01, 2.99), RED);
        assert_colour(colour_at(0.99, 2), WHITE);
        assert_colour(*image_pixel(&stage.picture, 20 * density - 1, 10 * density - 1), ((Colour){204, 204, 204, 255}));
        assert_colour(*image_pixel(&stage.picture, 20 * density, 0), WHITE);
    }
}

TEST(an_edge_through_a_pixel_half_covers_it) {
    begin_frame(view_of((Vec2){0, 0}, 1));
    draw_box((Vec2){0, 0}, (Box){{0.5, -9}, {9, 9}}, (Ink){.colour = BLACK});
    end_frame();
    assert_near(colour_at(0.5, 0).red, 127.5, 1);
}

static int ground_contrast(Material material, double pixels_per_metre) {
    Camera camera = view_of(FAR_AWAY, pixels_per_metre);
    assert_true(renderer_begin(stage.renderer, &camera, (Ink){{200, 200, 200, 255}, material}, NULL));
    end_frame();
    int contrast = 0;
    for (int i = 0; i < stage.picture.width * stage.picture.height; i++)
        contrast = (int)greater(contrast, abs(stage.picture.pixels[i].red - 200));
    return contrast;
}

TEST(materials_are_subtle_close_up_and_fade_far_away) {
    assert_int_equal(ground_contrast(MATERIAL_FLAT, 30), 0);
    for (Material material = MATERIAL_ASPHALT; material <= MATERIAL_WATER; material++) {
        assert_in_range(ground_contrast(material, material <= MATERIAL_PAVING ? 60 : 2), 2, 25);
        assert_int_equal(ground_contrast(material, 0.01), 0);
    }
}

TEST(a_material_stays_fixed_to_the_world_whatever_the_origin_and_view) {
    /* The two views lie either side of a place where the pattern repeats. */
    const Vec2 place = {12.5 * 4096, 0};
    Colour row[2][100];
    for (int view = 0; view < 2; view++) {
        begin_frame(view_of((Vec2){place.x - 0.5 + view, 0}, 64));
        draw_box((Vec2){place.x + 100 * view, 0}, box_around(place, 8), (Ink){{200, 200, 200, 255}, MATERIAL_ASPHALT});
        end_frame();
        for (int i = 0; i < COUNT_OF(row[view]); i++)
            row[view][i] = colour_at(place.x + (i - 49.5) / 64, 0);
    }
    for (int i = 0; i < COUNT_OF(row[0]); i++)
        assert_near(row[0][i].red, row[1][i].red, 1);
}

/* A body 4 m long with a lamp at the back, and beside its nose one long thin wheel. */
static Model *create_cart(double shadow_length) {
    ModelShape shape = {.shadow_length = shadow_length};
    fill_box(model_shape_part(&shape, (ModelPart){.role = ROLE_PAINT}), (Box){{-1, -1}, {3, 1}}, 0,
             (Ink){.colour = {51, 255, 255, 255}});
    fill_circle(model_shape_part(&shape, (ModelPart){ROLE_LAMP, .channel = 7, .lit = GREEN}), (Vec2){-0.5, 0}, 0.3,
                (Ink){.colour = BLACK});
    fill_box(model_shape_part(&shape, (ModelPart){ROLE_WHEEL, .pivot = {2, 1}}), (Box){{0.5, 0.9}, {3.5, 1.1}}, 0,
             (Ink){.colour = BLUE});
    Model *model = model_create(stage.renderer, &shape);
    model_shape_free(&shape);
    return model;
}

static void draw_carts(Camera camera, double shadow_length, const ModelInstance *carts, int count) {
    Model *model = create_cart(shadow_length);
    begin_frame(camera);
    model_draw(model, carts, count);
    end_frame();
    model_destroy(model);
}

TEST(instances_have_their_own_pose_paint_lamps_and_scale) {
    const double x = FAR_AWAY.x;
    const double y = FAR_AWAY.y;
    const ModelInstance carts[] = {
        {.position = {x - 6, y}, .heading = M_PI_2, .paint = RED, .lamps = 0x80},
        {.position = {x + 2, y}, .scale = 2, .paint = GREEN, .lamps = 0x7F},
        {.position = {x + 500, y}},
    };
    draw_carts(view_of(FAR_AWAY, 10), 0, carts, COUNT_OF(carts));
    assert_colour(colour_at(x - 6, y + 2.8), ((Colour){51, 0, 0, 255}));
    assert_colour(colour_at(x - 6, y - 0.5), GREEN);
    assert_colour(colour_at(x - 4.5, y), WHITE);
    assert_colour(colour_at(x + 7.8, y - 1.8), GREEN);
    assert_colour(colour_at(x + 1, y), BLACK);
    assert_int_equal(renderer_statistics(stage.renderer).draw_calls, 2);
}

TEST(a_wheel_is_square_to_the_line_from_the_centre_of_the_turn) {
    const double radii[] = {3, -3};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        draw_carts(view_of((Vec2){2, 1}, 30), 0, &(ModelInstance){.curvature = 1 / radii[i]}, 1);
        Vec2 from_centre = vec2_unit((Vec2){2, 1 - radii[i]});
        Vec2 tip = vec2_advance((Vec2){2, 1}, vec2_left(from_centre), 1.4);
        assert_colour(colour_at(tip.x, tip.y), BLUE);
    }
}

TEST(shadows_fall_south_east_whatever_the_heading) {
    for (int way = -1; way <= 1; way += 2) {
        draw_carts(view_of((Vec2){0, 0}, 20), 0.5, &(ModelInstance){.heading = way < 0 ? M_PI : 0}, 1);
        assert_in_range(colour_at(way, -1.25).red, 150, 240);
        assert_colour(colour_at(way, 1.3), WHITE);
    }
}

static void copy_file(const char *from, const char *to) {
    FILE *source = fopen(from, "r");
    FILE *copy = fopen(to, "w");
    assert_true(source && copy);
    char bytes[BUFSIZ * 4];
    fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, source), copy);
    fclose(source);
    fclose(copy);
}

static bool reload_with(Renderer *renderer, const char *statement, Error *error) {
    FILE *file = fopen(renderer_shader_path(renderer, 1), "w");
    assert_non_null(file);
    fprintf(file, "#version 330 core\nout vec4 fragment;\nvoid main() { %s }\n", statement);
    fclose(file);
    return renderer_reload_shaders(renderer, error);
}

TEST(a_failed_reload_names_the_file_and_keeps_the_old_shaders) {
    char folder[] = "/tmp/byway-shaders-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Error error;
    assert_null(create_renderer(folder, &error));
    assert_non_null(strstr(error.message, "mesh.vert: No such file"));

    Renderer *usual = stage.renderer;
    for (int i = 0; renderer_shader_path(usual, i); i++) {
        char copy[PATH_MAX];
        snprintf(copy, sizeof copy, "%s%s", folder, strrchr(renderer_shader_path(usual, i), '/'));
        copy_file(renderer_shader_path(usual, i), copy);
    }
    stage.renderer = create_renderer(folder, NULL);
    assert_true(reload_with(stage.renderer, "fragment = vec4(0, 1, 0, 1);", NULL));
    assert_false(reload_with(stage.renderer, "nonsense", &error));
    assert_non_null(strstr(error.message, "mesh.frag: "));
    begin_frame(view_of((Vec2){0, 0}, 1));
    end_frame();
    assert_colour(colour_at(0, 0), GREEN);

    for (int i = 0; renderer_shader_path(stage.renderer, i); i++)
        unlink(renderer_shader_path(stage.renderer, i));
    rmdir(folder);
    renderer_destroy(stage.renderer);
    stage.renderer = usual;
}

TEST(a_frame_too_large_for_the_driver_is_refused) {
    Camera camera = view_of((Vec2){0, 0}, 1);
    camera.viewport.x = 1e6;
    Error error;
    assert_false(renderer_begin(stage.renderer, &camera, (Ink){0}, &error));
    assert_non_null(strstr(error.message, "1000000 by 100 pixels"));
}

TEST(presenting_copies_the_frame_to_the_window) {
    begin_frame(view_of((Vec2){0, 0}, 1));
    draw_box((Vec2){0, 0}, (Box){{-100, -50}, {0, 0}}, (Ink){.colour = RED});
    end_frame();
    renderer_present(stage.renderer);
    Colour bottom_left;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bottom_left);
    assert_colour(bottom_left, RED);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(world_and_screen_meshes_land_in_place_at_any_density),
        cmocka_unit_test(an_edge_through_a_pixel_half_covers_it),
        cmocka_unit_test(materials_are_subtle_close_up_and_fade_far_away),
        cmocka_unit_test(a_material_stays_fixed_to_the_world_whatever_the_origin_and_view),
        cmocka_unit_test(instances_have_their_own_pose_paint_lamps_and_scale),
        cmocka_unit_test(a_wheel_is_square_to_the_line_from_the_centre_of_the_turn),
        cmocka_unit_test(shadows_fall_south_east_whatever_the_heading),
        cmocka_unit_test(a_failed_reload_names_the_file_and_keeps_the_old_shaders),
        cmocka_unit_test(a_frame_too_large_for_the_driver_is_refused),
        cmocka_unit_test(presenting_copies_the_frame_to_the_window),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}

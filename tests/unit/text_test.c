#include "stage.h"

#include "render/font.h"

static const TextStyle PLAIN = {.size = 20, .colour = {0, 0, 0, 255}};

static double width_of(const char *text) {
    return text_measure(text_font(stage.renderer, WEIGHT_REGULAR), text, PLAIN).x;
}

static void show_text(const char *text, Vec2 position, TextStyle style, double density) {
    Camera camera = view_of((Vec2){0, 0}, 1);
    camera.density = density;
    begin_frame(camera);
    Mesh mesh = {0};
    text_draw(stage.renderer, &mesh, position, text, style);
    renderer_draw_screen(stage.renderer, &mesh);
    mesh_free(&mesh);
    end_frame();
}

/* In logical pixels. */
static Box inked_box(void) {
    Box box = box_empty();
    for (int y = 0; y < stage.picture.height; y++)
        for (int x = 0; x < stage.picture.width; x++)
            if (image_pixel(&stage.picture, x, y)->red < 128)
                box = box_union(box, (Box){{x, y}, {x + 1, y + 1}});
    return (Box){vec2_scale(box.low, 1 / stage.camera.density), vec2_scale(box.high, 1 / stage.camera.density)};
}

TEST(text_fills_its_measure_about_its_anchor_at_any_density) {
    TextStyle centred = PLAIN;
    centred.anchor = (Vec2){0.5, 0.5};
    const double densities[] = {1, 1.5, 2};
    for (int i = 0; i < COUNT_OF(densities); i++) {
        show_text("THE EXIT", (Vec2){100, 50}, centred, densities[i]);
        Box inked = inked_box();
        assert_near(vec2_distance(box_centre(inked), (Vec2){100, 50}), 0, 1);
        assert_near(inked.high.x - inked.low.x, width_of("THE EXIT") - 1.5, 1.5);
        assert_near(inked.high.y - inked.low.y, 0.73 * PLAIN.size, 1);
    }
}

TEST(a_baseline_is_sharp_wherever_the_text_is_put) {
    show_text("L", (Vec2){10.3, 10.4}, PLAIN, 2);
    Box inked = inked_box();
    int x = (int)(2 * inked.high.x) - 4;
    int below = (int)(2 * inked.high.y);
    assert_colour(*image_pixel(&stage.picture, x, below - 1), BLACK);
    assert_colour(*image_pixel(&stage.picture, x, below), WHITE);
}

TEST(pairs_are_kerned_and_semibold_is_wider) {
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 0.5);
    assert_near(width_of("HH"), 2 * width_of("H"), 0.05);
    TextStyle semibold = PLAIN;
    semibold.weight = WEIGHT_SEMIBOLD;
    assert_true(text_measure(text_font(stage.renderer, WEIGHT_SEMIBOLD), "byway", semibold).x > width_of("byway"));
}

TEST(lines_stack_and_the_longest_sets_the_width) {
    Vec2 size = text_measure(text_font(stage.renderer, WEIGHT_REGULAR), "a\nlonger\nb", PLAIN);
    assert_near(size.x, width_of("longer"), 0);
    assert_near(size.y, 3 * text_measure(text_font(stage.renderer, WEIGHT_REGULAR), "", PLAIN).y, 1e-9);
}

TEST(utf8_is_decoded_and_malformed_bytes_are_replaced) {
    assert_near(width_of("é"), width_of("e"), 0.05);
    assert_near(width_of("—"), PLAIN.size, 0.5);
    const char *const malformed[] = {"\xC3", "\x80", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80", "\xFF"};
    for (int i = 0; i < COUNT_OF(malformed); i++)
        assert_near(width_of(malformed[i]), width_of("\uFFFD"), 0);
}

static const ShapedLine *shape(const char *text) {
    return font_shape(text_font(stage.renderer, WEIGHT_REGULAR), text, (int)strlen(text));
}

static bool is_all_drawn(const char *text) {
    array_each(glyph, &shape(text)->glyphs)
        if (glyph->id % (1U << GLYPH_BITS) == 0)
            return false;
    return true;
}

static Box ink_of(const char *text) {
    show_text(text, (Vec2){20, 30}, PLAIN, 2);
    return inked_box();
}

TEST(vietnamese_is_the_same_whether_its_accents_are_composed_or_apart) {
    assert_true(is_all_drawn("Đường Nguyễn Huệ"));
    assert_near(width_of("Nguye\u0302\u0303n Hue\u0323\u0302"), width_of("Nguyễn Huệ"), 0);
    Box composed = ink_of("ệ");
    Box apart = ink_of("e\u0323\u0302");
    assert_true(vec2_equal(composed.low, apart.low) && vec2_equal(composed.high, apart.high));
}

TEST(thai_comes_from_another_font_and_its_marks_stack) {
    assert_true(is_all_drawn("ถนนห้วยแก้ว 12"));
    assert_near(width_of("ที่"), width_of("ท"), 0);
    assert_true(ink_of("ที").low.y < ink_of("ท").low.y - 2);
    assert_true(ink_of("ที่").low.y < ink_of("ที").low.y - 2);
    assert_true(ink_of("ท่").low.y > ink_of("ที่").low.y + 2);
    assert_true(ink_of("ทุ").high.y > ink_of("ท").high.y + 2);
}

TEST(arabic_is_joined_and_runs_from_the_right) {
    GlyphId five = shape("5")->glyphs.items[0].id;
    GlyphId alone = shape("ب")->glyphs.items[0].id;
    const ShapedLine *line = shape("بب 5");
    assert_int_equal(line->glyphs.items[0].id, five);
    assert_int_not_equal(array_last(&line->glyphs).id, alone);
}

TEST(text_is_never_cut_between_a_letter_and_its_marks) {
    Font *font = text_font(stage.renderer, WEIGHT_REGULAR);
    assert_int_equal(text_fit(font, "ที่นี่", PLAIN, width_of("ท") + 1), strlen("ที่"));
    assert_int_equal(text_fit(font, "ที่นี่", PLAIN, width_of("ท") - 1), 0);
    char long_line[1001] = "";
    memset(long_line, 'H', sizeof long_line - 1);
    assert_int_equal(text_fit(font, long_line, PLAIN, 700.5 * width_of("H")), 700);
    assert_int_equal(text_fit(font, long_line, PLAIN, width_of(long_line)), 1000);
}

TEST(panels_and_text_cover_each_other_in_order_in_one_draw_call) {
    begin_frame(view_of((Vec2){0, 0}, 1));
    Mesh mesh = {0};
    text_draw(stage.renderer, &mesh, (Vec2){10, 10}, "Under", PLAIN);
    fill_box(&mesh, (Box){{0, 0}, {200, 100}}, 0, (Ink){.colour = RED});
    text_draw(stage.renderer, &mesh, (Vec2){110, 10}, "Over", PLAIN);
    renderer_draw_screen(stage.renderer, &mesh);
    mesh_free(&mesh);
    end_frame();
    assert_near(inked_box().low.x, 111, 1);
    assert_int_equal(renderer_statistics(stage.renderer).draw_calls, 2);
}

TEST(text_survives_more_sizes_than_the_atlas_can_hold) {
    show_text("Same", (Vec2){10, 10}, PLAIN, 1);
    Box before = inked_box();
    TextStyle huge = PLAIN;
    for (int size = 340; size < 420; size += 2) {
        huge.size = size;
        show_text("HM", (Vec2){0, -100}, huge, 1);
        assert_int_equal(box_is_empty(inked_box()), size > 400);
    }
    show_text("Same", (Vec2){10, 10}, PLAIN, 1);
    Box after = inked_box();
    assert_true(vec2_equal(before.low, after.low) && vec2_equal(before.high, after.high));
}

TEST(a_missing_font_says_what_to_install) {
    setenv("BYWAY_FONTS", "shaders", true);
    Error error;
    Renderer *renderer = create_renderer("shaders", &error);
    unsetenv("BYWAY_FONTS");
    assert_null(renderer);
    assert_non_null(strstr(error.message, "fonts-inter"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_fills_its_measure_about_its_anchor_at_any_density),
        cmocka_unit_test(a_baseline_is_sharp_wherever_the_text_is_put),
        cmocka_unit_test(pairs_are_kerned_and_semibold_is_wider),
        cmocka_unit_test(lines_stack_and_the_longest_sets_the_width),
        cmocka_unit_test(utf8_is_decoded_and_malformed_bytes_are_replaced),
        cmocka_unit_test(vietnamese_is_the_same_whether_its_accents_are_composed_or_apart),
        cmocka_unit_test(thai_comes_from_another_font_and_its_marks_stack),
        cmocka_unit_test(arabic_is_joined_and_runs_from_the_right),
        cmocka_unit_test(text_is_never_cut_between_a_letter_and_its_marks),
        cmocka_unit_test(panels_and_text_cover_each_other_in_order_in_one_draw_call),
        cmocka_unit_test(text_survives_more_sizes_than_the_atlas_can_hold),
        cmocka_unit_test(a_missing_font_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}

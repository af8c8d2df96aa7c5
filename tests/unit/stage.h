/* A renderer with no window, and checks of the pixels that it draws. Tests run from the repository's root. */
#pragma once

#include "unit.h"

#include "draw/shapes.h"
#include "platform/window.h"
#include "render/renderer.h"

#define RED ((Colour){255, 0, 0, 255})
#define GREEN ((Colour){0, 255, 0, 255})
#define BLUE ((Colour){0, 0, 255, 255})
#define WHITE ((Colour){255, 255, 255, 255})
#define BLACK ((Colour){0, 0, 0, 255})

static struct {
    Window *window;
    Renderer *renderer;
    Camera camera;
    Image picture; /* The last frame. */
} stage;

static inline Renderer *create_renderer(const char *shader_folder, Error *error) {
    return renderer_create(&(RendererDef){.find_gl_function = window_find_gl_function, .shader_folder = shader_folder},
                           error);
}

static inline int open_stage(void **state __attribute__((unused))) {
    Error error;
    stage.window = window_create(&(WindowDef){.title = "test", .width = 200, .height = 100, .hidden = true}, &error);
    stage.renderer = stage.window ? create_renderer("shaders", &error) : NULL;
    if (!stage.renderer)
        print_error("%s\n", error.message);
    return stage.renderer ? 0 : -1;
}

static inline int close_stage(void **state __attribute__((unused))) {
    image_free(&stage.picture);
    renderer_destroy(stage.renderer);
    window_destroy(stage.window);
    return 0;
}

static inline Camera view_of(Vec2 centre, double pixels_per_metre) {
    return (Camera){.centre = centre, .pixels_per_metre = pixels_per_metre, .viewport = {200, 100}, .density = 1};
}

static inline void begin_frame(Camera camera) {
    stage.camera = camera;
    assert_true(renderer_begin(stage.renderer, &camera, (Ink){.colour = WHITE}, NULL));
}

static inline void end_frame(void) {
    renderer_end(stage.renderer);
    image_free(&stage.picture);
    stage.picture = renderer_read(stage.renderer);
}

static inline Colour colour_at(double world_x, double world_y) {
    Vec2 real = vec2_scale(camera_to_screen(&stage.camera, (Vec2){world_x, world_y}), stage.camera.density);
    return *image_pixel(&stage.picture, (int)real.x, (int)real.y);
}

static inline uint32_t colour_code(Colour colour) {
    return (uint32_t)colour.red << 24 | (uint32_t)colour.green << 16 | (uint32_t)colour.blue << 8 | colour.alpha;
}

#define assert_colour(actual, expected) assert_int_equal(colour_code(actual), colour_code(expected))

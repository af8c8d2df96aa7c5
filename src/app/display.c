#include "app/display.h"

#include <limits.h>

#define FIT_MARGIN 24.0 /* logical pixels */

static void aim_camera(Camera *camera, const World *world, const Options *options) {
    Vec2 centre = {options->view[0], options->view[1]};
    Vec2 reach = {options->view[2] / 2, 0};
    if (reach.x > 0)
        camera_fit(camera, (Box){vec2_subtract(centre, reach), vec2_add(centre, reach)}, 0);
    else if (!box_is_empty(world->view))
        camera_fit(camera, world->view, 0);
    else
        camera_fit(camera, map_bounds(world->map), FIT_MARGIN);
}

bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error) {
    *display = (Display){.scripts = scripts, .looks_revision = -1};
    WindowDef window = {"byway", (int)options->size[0], (int)options->size[1], options->scale, .hidden = true};
    display->window = window_create(&window, error);
    if (!display->window)
        return false;
    char shaders[PATH_MAX + sizeof "/shaders"];
    snprintf(shaders, sizeof shaders, "%s/shaders", root);
    display->renderer = renderer_create(&(RendererDef){window_find_gl_function, .shader_folder = shaders}, error);
    if (!display->renderer)
        return false;
    display->scene = scene_create(display->renderer, scripts_world(scripts));
    display->camera = (Camera){.pixels_per_metre = 1,
                               .viewport = {options->size[0], options->size[1]},
                               .density = options->scale > 0 ? options->scale : 1};
    aim_camera(&display->camera, scripts_world(scripts), options);
    return true;
}

void display_close(Display *display) {
    scene_destroy(display->scene);
    renderer_destroy(display->renderer);
    window_destroy(display->window);
}

bool display_draw(Display *display, SceneMoment moment, Error *error) {
    if (display->looks_revision != scripts_looks_revision(display->scripts)) {
        display->looks_revision = scripts_looks_revision(display->scripts);
        Looks looks = scripts_make_looks(display->scripts);
        scene_set_looks(display->scene, &looks);
    }
    if (!scene_draw(display->scene, &display->camera, moment, error))
        return false;
    renderer_end(display->renderer);
    return true;
}

bool display_save(const Display *display, const char *path, Error *error) {
    Image image = renderer_read(display->renderer);
    bool saved = image_write_png(&image, path, error);
    image_free(&image);
    return saved;
}

bool display_screenshot(Scripts *scripts, const Options *options, const char *root, const char *path, Error *error) {
    Display display;
    bool saved = display_open(&display, scripts, options, root, error) &&
                 display_draw(&display, (SceneMoment){1, INFINITY}, error) && display_save(&display, path, error);
    display_close(&display);
    return saved;
}

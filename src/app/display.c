#include "app/display.h"

#include <limits.h>

static void aim_camera(Screen *screen, const World *world, const Options *options) {
    Vec2 centre = {options->view[0], options->view[1]};
    Vec2 reach = {options->view[2] / 2, 0};
    if (reach.x > 0) {
        camera_fit(&screen->camera, (Box){vec2_subtract(centre, reach), vec2_add(centre, reach)}, 0);
        return;
    }
    screen_fit(screen, world->map);
    Camera own = screen->camera;
    camera_fit(&own, world->view, 0);
    /* The bounds that a map file gives may be far wider than its streets. */
    if (!world->import.imported || own.pixels_per_metre > screen->camera.pixels_per_metre)
        screen->camera = own;
}

static Window *open_window(const World *world, const Options *options, Error *error) {
    char title[ERROR_LENGTH];
    snprintf(title, sizeof title, "%s%sbyway", world->title ? world->title : "", world->title ? " - " : "");
    WindowDef def = {.title = title,
                     .width = (int)options->size[0],
                     .height = (int)options->size[1],
                     .scale = options->scale,
                     .hidden = options->command != COMMAND_PLAY};
    return window_create(&def, error);
}

bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error) {
    World *world = scripts_world(scripts);
    *display = (Display){.scripts = scripts, .window = open_window(world, options, error), .looks_revision = -1};
    if (!display->window)
        return false;
    char shaders[PATH_MAX + sizeof "/shaders"];
    snprintf(shaders, sizeof shaders, "%s/shaders", root);
    Renderer *renderer = renderer_create(&(RendererDef){window_find_gl_function, .shader_folder = shaders}, error);
    if (!renderer)
        return false;
    display->scene = scene_create(renderer, world);
    display->screen = (Screen){.renderer = renderer,
                               .window = display->window,
                               .camera = {.pixels_per_metre = 1,
                                          .viewport = {options->size[0], options->size[1]},
                                          .density = options->scale > 0 ? options->scale : 1},
                               .interactive = options->command == COMMAND_PLAY,
                               .speed = 1,
                               .achieved_speed = 1};
    aim_camera(&display->screen, world, options);
    return true;
}

void display_close(Display *display) {
    screen_free(&display->screen);
    scene_destroy(display->scene);
    renderer_destroy(display->screen.renderer);
    window_destroy(display->window);
}

static void refresh_looks(Display *display) {
    if (display->looks_revision == scripts_looks_revision(display->scripts))
        return;
    display->looks_revision = scripts_looks_revision(display->scripts);
    Looks looks = scripts_make_looks(display->scripts);
    scene_set_looks(display->scene, &looks);
}

bool display_draw(Display *display, SceneMoment moment, Error *error) {
    Screen *screen = &display->screen;
    refresh_looks(display);
    if (!scene_draw(display->scene, &screen->camera, moment, error))
        return false;
    screen_draw(screen, display->scripts);
    renderer_draw_screen(screen->renderer, &screen->canvas);
    renderer_end(screen->renderer);
    return true;
}

bool display_save(Display *display, double share, const char *path, Error *error) {
    bool interactive = display->screen.interactive;
    display->screen.interactive = false;
    bool drawn = display_draw(display, (SceneMoment){share, INFINITY}, error);
    display->screen.interactive = interactive;
    if (!drawn)
        return false;
    Image image = renderer_read(display->screen.renderer);
    bool saved = image_write_png(&image, path, error);
    image_free(&image);
    return saved;
}

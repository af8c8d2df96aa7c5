#include "app/display.h"

#define LOOKING_HEIGHT 25.0 /* m, of what a tilted camera first looks at */

void screen_aim_at_world(Screen *screen, const World *world) {
    screen_fit(screen, world->map);
    Camera own = screen->camera;
    camera_fit(&own, world->view, 0);
    /* The bounds that a map file gives may be far wider than its streets. */
    if (!world->import.imported || own.pixels_per_metre > screen->camera.pixels_per_metre)
        screen->camera = own;
    screen->camera.tilt = world->tilt;
    screen->camera.bearing = 0;
    screen->camera.height = LOOKING_HEIGHT;
}

void screen_aim(Screen *screen, const World *world, const Options *options) {
    Vec2 centre = {options->view[0], options->view[1]};
    Vec2 reach = {options->view[2] / 2, 0};
    screen_aim_at_world(screen, world);
    if (reach.x > 0)
        camera_fit(&screen->camera, (Box){vec2_subtract(centre, reach), vec2_add(centre, reach)}, 0);
}

void display_aim(Display *display, const Options *options) {
    screen_aim(&display->screen, display->world, options);
}

typedef struct {
    char text[ERROR_LENGTH];
} Title;

static Title title_of(const World *world) {
    Title title;
    snprintf(title.text, sizeof title.text, "%s%sbyway", world->title ? world->title : "", world->title ? " - " : "");
    return title;
}

void display_rebind(Display *display, Scripts *scripts) {
    scene_destroy(display->scene);
    display->scripts = scripts;
    display->world = scripts_world(scripts);
    display->scene = scene_create(display->screen.renderer, scripts_world(scripts));
    display->screen.scene = display->scene;
    display->screen.share = 1;
    display->looks_revision = -1;
    window_set_title(display->window, title_of(display->world).text);
}

static Renderer *create_renderer(const char *root, Error *error) {
    char shaders[PATH_MAX + sizeof "/shaders"];
    snprintf(shaders, sizeof shaders, "%s/shaders", root);
    return renderer_create(&(RendererDef){window_find_gl_function, .shader_folder = shaders}, error);
}

bool display_is_possible(const char *root, Error *error) {
    Window *window = window_create(&(WindowDef){.title = "byway", .width = 1, .height = 1, .hidden = true}, error);
    Renderer *renderer = window ? create_renderer(root, error) : NULL;
    renderer_destroy(renderer);
    window_destroy(window);
    return renderer;
}

bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error) {
    Title title = title_of(scripts_world(scripts));
    WindowDef def = {.title = title.text,
                     .width = (int)options->size[0],
                     .height = (int)options->size[1],
                     .scale = options->scale,
                     .hidden = options->command != COMMAND_PLAY};
    *display = (Display){.window = window_create(&def, error)};
    if (!display->window)
        return false;
    Renderer *renderer = create_renderer(root, error);
    if (!renderer)
        return false;
    display->screen = (Screen){.renderer = renderer,
                               .window = display->window,
                               .camera = {.pixels_per_metre = 1,
                                          .viewport = {options->size[0], options->size[1]},
                                          .density = options->scale > 0 ? options->scale : 1},
                               .interactive = options->command == COMMAND_PLAY,
                               .speed = 1,
                               .achieved_speed = 1};
    display_rebind(display, scripts);
    display_aim(display, options);
    return true;
}

void display_close(Display *display) {
    screen_free(&display->screen);
    scene_destroy(display->scene);
    renderer_destroy(display->screen.renderer);
    window_destroy(display->window);
}

void display_step_world(Display *display, bool is_shown) {
    if (is_shown)
        scene_step_world(display->scene);
    else
        world_step(scripts_world(display->scripts));
}

void display_step(Display *display, bool is_shown) {
    display_step_world(display, is_shown);
    screen_sample(&display->screen, display->scripts);
}

static void refresh_looks(Display *display) {
    if (display->looks_revision == scripts_looks_revision(display->scripts) || world_is_midstep(display->world))
        return;
    display->looks_revision = scripts_looks_revision(display->scripts);
    Looks looks = scripts_make_looks(display->scripts);
    scene_set_looks(display->scene, &looks);
}

bool display_begin_frame(Display *display, double budget_seconds, Error *error) {
    Screen *screen = &display->screen;
    screen_draw(screen, display->scripts);
    refresh_looks(display);
    SceneMoment moment = {screen->share,
                          budget_seconds,
                          screen->underlay.wanted ? screen->underlay.levels : NULL,
                          screen->beneath,
                          screen->flock_guides,
                          .fluid_looks = screen->fluid_looks,
                          .interactive = screen->interactive,
                          .night = screen->night};
    return scene_draw(display->scene, &screen->camera, moment, error);
}

void display_end_frame(Display *display) {
    renderer_draw_screen(display->screen.renderer, &display->screen.canvas);
    renderer_end(display->screen.renderer);
}

bool display_draw(Display *display, double budget_seconds, Error *error) {
    if (!display_begin_frame(display, budget_seconds, error))
        return false;
    display_end_frame(display);
    return true;
}

bool display_capture(Display *display, Image *image, Error *error) {
    bool interactive = display->screen.interactive;
    display->screen.interactive = false;
    bool drawn = display_draw(display, INFINITY, error);
    display->screen.interactive = interactive;
    *image = drawn ? renderer_read(display->screen.renderer) : (Image){0};
    return drawn;
}

bool display_save(Display *display, const char *path, Error *error) {
    Image image;
    bool saved = display_capture(display, &image, error) && image_write_png(&image, path, error);
    image_free(&image);
    return saved;
}

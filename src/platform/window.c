#include "platform/window_state.h"
#include "platform/x11.h"

#define USUAL_DPI 96.0
#define SCALE_STEP 0.25

enum { SMALLEST_WIDTH = 320, SMALLEST_HEIGHT = 240 };

#ifdef __SANITIZE_ADDRESS__
/* Mesa keeps a few blocks for as long as it is loaded, and they look like leaks once SDL has unloaded it. Leaving it
 * loaded needs no suppressions, so every real leak is still reported. */
int dlclose(void *library __attribute__((unused))) {
    return 0;
}

/* Mesa's thread-local block comes from malloc. Where that lies 16 bytes into a page, GCC 12's sanitizer takes it for
 * one of an old glibc, reads a header that is not there, and crashes in its search for leaks. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer chooses the name. */
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
#endif

/* SDL falls back on these when it finds no display. */
static bool is_blind_driver(const char *name) {
    return strcmp(name, "offscreen") == 0 || strcmp(name, "dummy") == 0 || strcmp(name, "evdev") == 0;
}

static bool display_is_named(void) {
#ifdef __linux__
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("SDL_VIDEODRIVER");
#else
    return true;
#endif
}

/* Checks the environment first because probing for Wayland in vain prints a complaint. */
static bool open_display(void) {
    if (!display_is_named() || SDL_VideoInit(NULL) != 0)
        return false;
    if (!is_blind_driver(SDL_GetCurrentVideoDriver()))
        return true;
    SDL_VideoQuit();
    return false;
}

static void close_video(void) {
    SDL_VideoQuit();
    SDL_Quit();
}

bool window_display_exists(void) {
    bool exists = open_display();
    close_video();
    return exists;
}

void window_show_failure(const char *message) {
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "byway cannot go on", message, NULL);
    close_video();
}

static bool open_context(Window *window, const WindowDef *def, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags =
        SDL_WINDOW_OPENGL | (def->hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->handle =
        SDL_CreateWindow(def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)lround(def->width * window->scale), (int)lround(def->height * window->scale), flags);
    if (window->handle)
        window->context = SDL_GL_CreateContext(window->handle);
    if (window->context)
        return true;
    error_set(error, "OpenGL 3.3 is not available (%s); Mesa's drivers provide it on any machine", SDL_GetError());
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    return false;
}

/* X11 leaves it to each program to magnify itself on a dense display. The window must still fit. */
static double scale_for_display(const WindowDef *def) {
    double dpi = x11_desktop_dpi();
    SDL_Rect room;
    if (!(dpi > USUAL_DPI) || SDL_GetDisplayUsableBounds(0, &room) != 0)
        return 1;
    double fitting = lesser((double)room.w / def->width, (double)room.h / def->height);
    return greater(lesser(round(dpi / USUAL_DPI / SCALE_STEP), floor(fitting / SCALE_STEP)) * SCALE_STEP, 1);
}

static bool open_visible(Window *window, const WindowDef *def, Error *error) {
    if (!open_display())
        return error_set(error, "there is no display to open a window on");
    window->scale = def->scale > 0 ? def->scale : scale_for_display(def);
    if (!open_context(window, def, error))
        return false;
    x11_outlive_errors();
    SDL_SetWindowMinimumSize(window->handle, SMALLEST_WIDTH, SMALLEST_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    return true;
}

/* Where the offscreen driver has no GL, an unseen window on the display does as well. */
static bool open_hidden(Window *window, const WindowDef *def, Error *error) {
    /* SDL would turn an interrupt into an event, which nobody polls for without a window. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_VideoInit("offscreen") != 0)
        error_set(error, "cannot draw without a display: %s", SDL_GetError());
    else if (open_context(window, def, error))
        return true;
    return open_display() && open_context(window, def, error);
}

Window *window_create(const WindowDef *def, Error *error) {
    Window *window = NEW(Window);
    window->scale = def->scale > 0 ? def->scale : 1;
    if (def->hidden ? open_hidden(window, def, error) : open_visible(window, def, error))
        return window;
    close_video();
    free(window);
    return NULL;
}

void window_destroy(Window *window) {
    if (!window)
        return;
    SDL_GL_DeleteContext(window->context);
    SDL_DestroyWindow(window->handle);
    close_video();
    free(window->input_text);
    free(window);
}

Vec2 window_size(const Window *window) {
    int width;
    int height;
    SDL_GetWindowSize(window->handle, &width, &height);
    return (Vec2){width / window->scale, height / window->scale};
}

double window_density(const Window *window) {
    int real_width;
    SDL_GL_GetDrawableSize(window->handle, &real_width, NULL);
    return real_width > 0 ? real_width / window_size(window).x : 1;
}

double window_scale(const Window *window) {
    return window->scale;
}

void window_set_scale(Window *window, double scale) {
    window->pointer = vec2_scale(window->pointer, window->scale / scale);
    window->scale = scale;
}

void window_toggle_full_screen(Window *window) {
    bool is_full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

void window_swap(Window *window) {
    SDL_GL_SwapWindow(window->handle);
}

WindowGlFunction window_find_gl_function(const char *name) {
    return (WindowGlFunction)SDL_GL_GetProcAddress(name);
}

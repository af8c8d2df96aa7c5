#include "platform/x11.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

typedef int (*ErrorHandler)(void *display, void *event);

/* It is not linked, so that byway runs where there is none. */
static void *load_xlib(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? SDL_LoadObject("libX11.so.6") : NULL;
}

double x11_desktop_dpi(void) {
    void *library = load_xlib();
    if (!library)
        return 0;
    void *(*open_x)(const char *) = SDL_LoadFunction(library, "XOpenDisplay");
    const char *(*get_default)(void *, const char *, const char *) = SDL_LoadFunction(library, "XGetDefault");
    int (*close_x)(void *) = SDL_LoadFunction(library, "XCloseDisplay");
    void *display = open_x && get_default && close_x ? open_x(NULL) : NULL;
    const char *text = display ? get_default(display, "Xft", "dpi") : NULL;
    double dpi = text ? strtod(text, NULL) : 0;
    if (display)
        close_x(display);
    SDL_UnloadObject(library);
    return dpi;
}

static int ignore_error(void *display, void *event) {
    (void)display;
    (void)event;
    return 0;
}

void x11_outlive_errors(void) {
    void *library = load_xlib();
    if (!library)
        return;
    ErrorHandler (*set_handler)(ErrorHandler) = SDL_LoadFunction(library, "XSetErrorHandler");
    if (set_handler)
        set_handler(ignore_error);
    SDL_UnloadObject(library);
}

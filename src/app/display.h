/* A world's picture, in a window or with none: the GL context, the scene, and the interface over it. */
#pragma once

#include "api/screen.h"
#include "app/options.h"
#include "platform/window.h"
#include "render/scene.h"

typedef struct {
    Scripts *scripts;
    Window *window;
    Scene *scene;
    Screen screen;
    int looks_revision;
} Display;

/* Starts on the view that the options or the world give. Only `play` gets a window that can be seen.
 * Close it even if this fails. */
bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error);
void display_close(Display *display);

bool display_draw(Display *display, SceneMoment moment, Error *error);
/* Draws the world in full detail, with only as much of the interface as suits a picture, and writes a PNG file. */
bool display_save(Display *display, double share, const char *path, Error *error);

/* A world's picture, in a window or with none: the GL context, the scene and the camera. */
#pragma once

#include "api/scripts.h"
#include "app/options.h"
#include "platform/window.h"
#include "render/scene.h"

typedef struct {
    Scripts *scripts;
    Window *window;
    Renderer *renderer;
    Scene *scene;
    Camera camera;
    int looks_revision;
} Display;

/* Starts on the view that the options or the world give. Close it even if this fails. */
bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error);
void display_close(Display *display);

bool display_draw(Display *display, SceneMoment moment, Error *error);
/* Writes the last frame as a PNG file. */
bool display_save(const Display *display, const char *path, Error *error);

/* Draws the world as it is now, with no window. */
bool display_screenshot(Scripts *scripts, const Options *options, const char *root, const char *path, Error *error);

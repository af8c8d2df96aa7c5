/* A world's picture, in a window or with none: the GL context, the scene, and the interface over it. */
#pragma once

#include "api/screen.h"
#include "app/options.h"

typedef struct {
    Scripts *scripts;
    const World *world; /* that the scene draws */
    Window *window;
    Scene *scene;
    Screen screen;
    int looks_revision;
} Display;

/* Starts on the view that the options or the world give. Only `play` gets a window that can be seen.
 * Close it even if this fails. */
bool display_open(Display *display, Scripts *scripts, const Options *options, const char *root, Error *error);
void display_close(Display *display);
/* Whether there are the GL, the shaders and the font that one needs. */
bool display_is_possible(const char *root, Error *error);
/* Shows the world that these scripts now have, and keeps the camera. Its old world may have been freed. */
void display_rebind(Display *display, Scripts *scripts);
/* On the view that the options or the world give. */
void display_aim(Display *display, const Options *options);
void screen_aim(Screen *screen, const World *world, const Options *options);
void screen_aim_at_world(Screen *screen, const World *world);
/* Takes a step. The picture can move smoothly through one that `is_shown`, at some cost. */
void display_step_world(Display *display, bool is_shown);
/* The same, and then lets the interface sample the world. */
void display_step(Display *display, bool is_shown);

/* `budget_seconds` is for painting the map; INFINITY gives a finished picture. */
bool display_draw(Display *display, double budget_seconds, Error *error);
/* The same in two parts, of which the second touches neither the world nor its scripts. */
bool display_begin_frame(Display *display, double budget_seconds, Error *error);
void display_end_frame(Display *display);
/* The world in full detail, with only as much of the interface as suits a picture. The caller frees the image. */
bool display_capture(Display *display, Image *image, Error *error);
/* The same, as a PNG file. */
bool display_save(Display *display, const char *path, Error *error);

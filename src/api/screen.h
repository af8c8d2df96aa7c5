/* What the interface's scripts see of a window or a picture, and what they may ask of it. It outlives reloads.
 * A scenario test has one too, with no window and no renderer. */
#pragma once

#include "api/scripts.h"
#include "platform/window.h"
#include "render/text.h"

/* A text or a named control, by which a test finds it. */
typedef struct {
    Box box;
    char *text;
} Label;

typedef struct Screen {
    Renderer *renderer;
    Window *window;
    Mesh canvas; /* what the widgets have drawn in this frame */
    Camera camera;
    bool interactive; /* false in a picture, where nobody can press a key */
    bool paused;
    double speed;          /* simulated seconds to a real one */
    double achieved_speed; /* lately; less than `speed` when the machine cannot keep up */
    double frame_seconds;  /* of work in a frame, lately */
    Error problem;         /* what is wrong with the scripts or the shaders; empty for nothing */
    Error notice;          /* what has just happened; likewise */
    /* Requests, which whoever owns the window clears. */
    int steps_wanted;
    bool picture_wanted, quit_wanted;
    /* While the widgets draw. */
    bool unseen; /* only so that they can answer an input: no shape is made */
    bool again;  /* they have asked to start over */
    Vec2Array points;
    /* Where there is no window. */
    Font *fonts[WEIGHT_COUNT];
    ARRAY(Label) labels;
    char *clipboard;
} Screen;

/* Leaves the renderer and the window alone. */
void screen_free(Screen *screen);

/* Each calls the widgets in their order. One that fails is reported and switched off until the next reload. */
void screen_update(Screen *screen, Scripts *scripts, double seconds);
/* Fills the canvas. Call it during a frame. */
void screen_draw(Screen *screen, Scripts *scripts);
/* From the topmost widget down, until one takes it. They then draw unseen, so that however many inputs come in one
 * frame, each meets the interface as the last one left it. */
void screen_give_input(Screen *screen, Scripts *scripts, const Input *input);

/* Shows all of the map that is driven on. */
void screen_fit(Screen *screen, const Map *map);

/* What the interface's scripts see of a window or a picture, and what they may ask of it. It outlives reloads. */
#pragma once

#include "api/scripts.h"
#include "platform/input.h"
#include "render/renderer.h"

typedef struct Screen {
    Renderer *renderer;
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
} Screen;

/* Each calls the widgets in their order. One that fails is reported and switched off until the next reload. */
void screen_update(Screen *screen, Scripts *scripts, double seconds);
/* Fills the canvas. Call it during a frame. */
void screen_draw(Screen *screen, Scripts *scripts);
/* From the topmost widget down, until one takes it. */
void screen_give_input(Screen *screen, Scripts *scripts, const Input *input);

/* Shows all of the map that is driven on. */
void screen_fit(Screen *screen, const Map *map);

/* A window with a GL 3.3 core context, or such a context alone. A process has one at a time. */
#pragma once

#include "base/error.h"
#include "platform/input.h"

typedef struct Window Window;

typedef struct {
    const char *title;
    int width, height; /* In logical pixels. */
    double scale; /* Magnifies logical pixels beyond what the system does; 0 suits the display, or is 1 if hidden. */
    bool hidden;  /* Shows nothing, and needs no display. */
} WindowDef;

/* Whether a window would be seen. Ask before creating one. */
bool window_display_exists(void);
/* A dialog that needs no GL. It waits until it is dismissed. */
void window_show_failure(const char *message);

/* Makes the context current. NULL on failure. */
Window *window_create(const WindowDef *def, Error *error);
void window_destroy(Window *window);

/* In logical pixels. */
Vec2 window_size(const Window *window);
/* Real pixels to a logical one. */
double window_density(const Window *window);
/* As in its definition. */
double window_scale(const Window *window);
/* The window stays as large, so its logical size changes. */
void window_set_scale(Window *window, double scale);
void window_toggle_full_screen(Window *window);
void window_set_title(Window *window, const char *title);

/* The text lasts until the next call of this or of window_poll. */
const char *window_paste(Window *window);
void window_copy(const char *text);

/* False when no input is waiting. The input's text lasts until the next call. */
bool window_poll(Window *window, Input *input);
/* Tells the system that the program is alive, during long work. Input is kept for later. */
void window_answer(Window *window);
/* Shows what has been drawn, waiting for the display's next refresh where the driver can. */
void window_swap(Window *window);

typedef void (*WindowGlFunction)(void);
WindowGlFunction window_find_gl_function(const char *name);

/* What a window holds. Only this folder includes it. */
#pragma once

#include "platform/window.h"

#include <SDL.h>

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    double scale; /* SDL's units to a logical pixel. */
    Vec2 pointer;
    char *input_text;
};

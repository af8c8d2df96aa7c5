/* Drawing in the world's metres onto the interface's canvas. Points are gathered in the screen's own array. */
#pragma once

#include "api/interface.h"

typedef struct {
    Colour colour;
    double width, dash; /* logical pixels */
    double metres;
    bool closed, arrow, beneath;
    int level; /* whose vehicles it lies beneath */
} SketchStyle;

SketchStyle sketch_style_read(lua_State *lua, int index);
/* Each uses up the screen's points. */
void sketch_line(Screen *screen, SketchStyle style);
void sketch_polygon(Screen *screen, SketchStyle style);
/* Adds a stretch of a track to a line. Where one beneath the traffic changes level, what came before is drawn. */
void sketch_follow(Screen *screen, SketchStyle *style, const Track *track, double from, double to);

/* What part of the world the picture shows. The screen is measured in logical pixels from its top left, y down. */
#pragma once

#include "base/vec2.h"

#define CAMERA_MOST_TILT 2.0 /* rad */

typedef struct {
    Vec2 centre;
    double pixels_per_metre; /* Logical pixels. */
    Vec2 viewport;           /* Width and height in logical pixels. */
    double density;          /* Real pixels to a logical one. */
    /* With a tilt above 0, it orbits a point at `height` over its centre, as perspective.h has it. The tilt is from
     * straight down, and the bearing anticlockwise from north. */
    double tilt, bearing, height;
} Camera;

Vec2 camera_to_screen(const Camera *camera, Vec2 world);
Vec2 camera_to_world(const Camera *camera, Vec2 screen);
Box camera_visible(const Camera *camera);

/* How far curves may stray, in metres: a quarter of a real pixel at quality 1, and half as far at quality 2. */
double camera_tolerance(const Camera *camera, double quality);

/* Moves the picture as if dragged by so many pixels. A tilted camera orbits. */
void camera_pan(Camera *camera, Vec2 drag);
/* Magnifies by `factor`, within limits, keeping what is at `screen` in its place. */
void camera_zoom(Camera *camera, Vec2 screen, double factor);
/* Shows all of `box` with `margin` pixels to spare. An empty box changes nothing. */
void camera_fit(Camera *camera, Box box, double margin);

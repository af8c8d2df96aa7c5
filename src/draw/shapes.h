/* Circles, arcs and boxes, filled or outlined. A shape with no size, or with a number that is not finite, adds
 * nothing. An arc's sweep is positive from the x axis towards the y axis. */
#pragma once

#include "draw/fill.h"
#include "draw/stroke.h"

void fill_circle(Mesh *mesh, Vec2 centre, double radius, Ink ink);
void stroke_circle(Mesh *mesh, Vec2 centre, double radius, Stroke stroke);
void stroke_arc(Mesh *mesh, Vec2 centre, double radius, double start_angle, double sweep, Stroke stroke);

/* `corner_radius` may be 0, and shrinks to fit. */
void fill_box(Mesh *mesh, Box box, double corner_radius, Ink ink);
void stroke_box(Mesh *mesh, Box box, double corner_radius, Stroke stroke);

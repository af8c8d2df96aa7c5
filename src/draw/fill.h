/* Filled polygons. Rings may wind either way, repeat points and touch each other. Rings that cross have no right
 * answer, and get a rough one within their convex hull. A vertex's u and v are its place from the mesh's origin. */
#pragma once

#include "draw/mesh.h"

typedef struct {
    const Vec2 *points;
    int count;
} FillRing;

void fill_polygon(Mesh *mesh, const Vec2 *points, int count, Ink ink);
/* The first ring is the outline and the rest are holes in it. Holes outside it are ignored. */
void fill_rings(Mesh *mesh, const FillRing *rings, int ring_count, Ink ink);
/* Quicker, for an outline known to be convex and finite. */
void fill_convex(Mesh *mesh, const Vec2 *points, int count, Ink ink);

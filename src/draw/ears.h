/* The second half of filling a polygon: its contour is cut into triangles by clipping ears. An ear is a convex corner
 * whose triangle holds no other part of the contour. */
#pragma once

#include "draw/mesh.h"

/* The contour's three or more points are already the mesh's vertices, from `first_vertex` on. */
void ears_clip(const Vec2Array *contour, Mesh *mesh, int first_vertex);

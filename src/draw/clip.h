/* Cutting what has been drawn to a box. */
#pragma once

#include "draw/mesh.h"

/* Cuts the triangles from `first_index` on, and keeps their order. Each must be of one ink. */
void mesh_clip(Mesh *mesh, int first_index, Box box);

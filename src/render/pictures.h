/* The picture atlas: one texture with room for a few dozen small pictures, which screen meshes can show. */
#pragma once

#include "render/renderer.h"

enum { PICTURE_WIDTH = 448, PICTURE_HEIGHT = 252, MOST_PICTURES = 32 };

/* The image must be of that size. */
void picture_set(Renderer *renderer, int slot, const Image *image);
/* Fills the box with the picture, stretched to fit. */
void picture_draw(Mesh *mesh, int slot, Box box, double corner_radius);

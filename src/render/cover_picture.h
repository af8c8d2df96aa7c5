/* Draws the ground's cover. Only what is in view is composed, in pages with a cell to every two or three pixels, and
 * kept in one texture that wraps round as the view moves. */
#pragma once

#include "paint/painter.h"
#include "render/renderer.h"
#include "sim/world.h"

typedef struct CoverPicture CoverPicture;

/* Destroy it before its renderer and its world. */
CoverPicture *cover_picture_create(Renderer *renderer, const World *world);
void cover_picture_destroy(CoverPicture *picture);
/* Within a frame, with the map settled. Pages that have changed are composed again until `budget_seconds` have passed,
 * and the rest keep their old look. It is one draw call, or none where all is grass. */
void cover_picture_draw(CoverPicture *picture, const Palette *palette, double budget_seconds);

/* The glyph atlas: one texture holding a picture of each glyph at each size in use. */
#pragma once

#include "render/font.h"

typedef struct Glyphs Glyphs;

/* In texels, of which FONT_OVERSAMPLING go to a real pixel across and one down. */
typedef struct {
    Vec2 place, size;
    Vec2 offset; /* Of its top left from the pen. */
} Glyph;

Glyphs *glyphs_create(Error *error);
void glyphs_destroy(Glyphs *glyphs);
Font *glyphs_font(const Glyphs *glyphs, FontWeight weight);

/* It has no size if it is blank, absurdly large or small, or if the atlas is full for this frame. */
Glyph glyphs_find(Glyphs *glyphs, FontWeight weight, double real_pixels_per_em, GlyphId id);
/* Between frames, empties an atlas that is getting full. */
void glyphs_make_room(Glyphs *glyphs);
/* Binds the texture, bringing it up to date. */
void glyphs_bind(Glyphs *glyphs);

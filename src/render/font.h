/* One weight of the interface's text: its faces, and the lines that were lately shaped in them. */
#pragma once

#include "render/shaping.h"

Font *font_open(FontWeight weight, Error *error);
void font_close(Font *font);

/* Of so many bytes of the text, or as many as any screen could show. It is lent until the next call. */
const ShapedLine *font_shape(Font *font, const char *text, int length);
double font_capital_height(const Font *font);
FontPicture font_picture(Font *font, GlyphId id, double real_pixels_per_em);

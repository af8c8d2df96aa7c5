/* One weight of the interface's typeface, through SDL_ttf: its measurements in ems, and pictures of its characters. */
#pragma once

#include "render/text.h"

/* A picture has this many columns to a pixel, so that letters can be spaced more finely than by whole pixels. */
enum { FONT_OVERSAMPLING = 4 };

typedef struct {
    int left, top; /* From the pen on the baseline, y down. */
    int width, height;
    uint8_t *coverage; /* The caller frees it. NULL for a blank character. */
} FontPicture;

/* Finds Inter, or failing that DejaVu Sans, under BYWAY_FONTS if that is set and else in the usual folders. */
Font *font_open(FontWeight weight, Error *error);
void font_close(Font *font);

double font_advance(Font *font, uint32_t character);
double font_kerning(Font *font, uint32_t first, uint32_t second);
double font_capital_height(const Font *font);
FontPicture font_picture(Font *font, uint32_t character, double real_pixels_per_em);

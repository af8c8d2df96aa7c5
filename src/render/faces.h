/* The open faces of one weight: the interface's own, which is number 0, and each that a character has since needed. */
#pragma once

#include "render/text.h"

/* A picture has this many columns to a pixel, so that letters can be spaced more finely than by whole pixels. */
enum { FONT_OVERSAMPLING = 4 };

typedef struct Faces Faces;

/* The number of a face, and below it that of one of its glyphs. */
typedef uint32_t GlyphId;

enum { GLYPH_BITS = 16 };

typedef struct {
    int left, top; /* From the pen on the baseline, y down. */
    int width, height;
    uint8_t *coverage; /* The caller frees it. NULL for a blank glyph. */
} FontPicture;

Faces *faces_open(FontWeight weight, Error *error);
void faces_close(Faces *faces);

/* The best face that has the character; 0 if none has. */
int faces_choose(Faces *faces, uint32_t character);
/* Its scale is the face's units to an em. */
struct hb_font_t *faces_shaper(const Faces *faces, int face);
/* In ems. */
double faces_capital_height(const Faces *faces);
FontPicture faces_picture(Faces *faces, GlyphId id, double real_pixels_per_em);

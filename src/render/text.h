/* UTF-8 text for screen meshes, where it takes its turn among the shapes. Lengths are in logical pixels, and do not
 * depend on the density. A newline starts a new line, and malformed bytes show as the replacement character. */
#pragma once

#include "render/renderer.h"

typedef enum { WEIGHT_REGULAR, WEIGHT_SEMIBOLD, WEIGHT_COUNT } FontWeight;

typedef struct {
    double size; /* Of an em. */
    FontWeight weight;
    Colour colour;
    Vec2 anchor; /* Which point of the text is put at its position: {0, 0} is top left and {1, 1} bottom right. */
} TextStyle;

typedef struct Font Font;

/* Measuring needs only a font, which font_open also gives where there is no renderer. */
Font *text_font(const Renderer *renderer, FontWeight weight);
/* The width of the longest line, and the height of all. Capitals are centred in a line's height. */
Vec2 text_measure(Font *font, const char *text, TextStyle style);
/* How many bytes of the first line fit in that width. They are whole characters, with their accents. */
int text_fit(Font *font, const char *text, TextStyle style, double width);
/* The mesh must be drawn before the next frame ends, when the glyphs may move. */
void text_draw(Renderer *renderer, Mesh *mesh, Vec2 position, const char *text, TextStyle style);

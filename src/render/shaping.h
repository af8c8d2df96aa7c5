/* From a line of UTF-8 to glyphs in their places. The line is cut into runs of one direction, script and face, which
 * FriBidi orders and HarfBuzz shapes. Lengths are in ems. */
#pragma once

#include "render/faces.h"

typedef struct {
    GlyphId id;
    Vec2 place; /* From the start of the baseline, y up. */
} PlacedGlyph;

/* Where the line may be cut, with what comes before it in the text. */
typedef struct {
    int bytes;
    double width;
} LineStop;

typedef struct {
    ARRAY(PlacedGlyph) glyphs;
    ARRAY(LineStop) stops;
    double width;
} ShapedLine;

ShapedLine shape_line(Faces *faces, const char *text);
void shaped_line_free(ShapedLine *line);

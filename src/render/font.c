#include "render/font.h"

#include "base/hash.h"
#include "base/table.h"

enum { LONGEST_LINE = 16 << 10, MOST_KEPT = 8 * LONGEST_LINE }; /* bytes of text */

struct Font {
    Faces *faces;
    double capital_height;
    Table known; /* From the digest of a line to its index in `lines`. */
    ARRAY(ShapedLine) lines;
    int kept;
};

Font *font_open(FontWeight weight, Error *error) {
    Faces *faces = faces_open(weight, error);
    if (!faces)
        return NULL;
    Font *font = NEW(Font);
    font->faces = faces;
    font->capital_height = faces_capital_height(faces);
    return font;
}

static void forget_lines(Font *font) {
    array_each(line, &font->lines)
        shaped_line_free(line);
    array_free(&font->lines);
    table_free(&font->known);
    font->kept = 0;
}

void font_close(Font *font) {
    if (!font)
        return;
    forget_lines(font);
    faces_close(font->faces);
    free(font);
}

const ShapedLine *font_shape(Font *font, const char *text, int length) {
    char line[LONGEST_LINE + 1];
    length = length < LONGEST_LINE ? length : LONGEST_LINE;
    *(char *)mempcpy(line, text, (size_t)length) = '\0';
    uint64_t digest = hash_text(0, line);
    int index = table_get(&font->known, digest);
    if (index != TABLE_MISSING)
        return &font->lines.items[index];
    if (font->kept > MOST_KEPT)
        forget_lines(font);
    font->kept += length;
    table_set(&font->known, digest, font->lines.count);
    array_push(&font->lines, shape_line(font->faces, line));
    return &array_last(&font->lines);
}

double font_capital_height(const Font *font) {
    return font->capital_height;
}

FontPicture font_picture(Font *font, GlyphId id, double real_pixels_per_em) {
    return faces_picture(font->faces, id, real_pixels_per_em);
}

#include "render/text.h"

#include "render/renderer_state.h"

/* In ems. */
static const double LINE_HEIGHT = 1.35;

enum { REPLACEMENT_CHARACTER = 0xFFFD, LAST_CHARACTER = 0x10FFFF, FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

/* Decodes one character and moves past it. */
static uint32_t take_character(const char **text) {
    static const uint32_t LEAST_OF_LENGTH[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*text)++;
    if (lead < 0x80)
        return lead < ' ' ? ' ' : lead;
    if (lead < 0xC0 || lead >= 0xF8)
        return REPLACEMENT_CHARACTER;
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((**text & 0xC0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | (uint32_t)(*(*text)++ & 0x3F);
    }
    bool is_surrogate = character >= FIRST_SURROGATE && character <= LAST_SURROGATE;
    bool is_sound = character >= LEAST_OF_LENGTH[length] && character <= LAST_CHARACTER && !is_surrogate;
    return is_sound ? character : REPLACEMENT_CHARACTER;
}

/* Walks along one line. */
typedef struct {
    Font *font;
    const char *rest;
    uint32_t character;
    double start, end; /* Of that character, in ems from the start of the line. */
} Cursor;

Font *text_font(const Renderer *renderer, FontWeight weight) {
    return glyphs_font(renderer->glyphs, weight);
}

static bool cursor_next(Cursor *cursor) {
    if (*cursor->rest == '\0' || *cursor->rest == '\n')
        return false;
    uint32_t previous = cursor->character;
    cursor->character = take_character(&cursor->rest);
    cursor->start = cursor->end + (previous ? font_kerning(cursor->font, previous, cursor->character) : 0);
    cursor->end = cursor->start + font_advance(cursor->font, cursor->character);
    return true;
}

static double line_width(Font *font, const char *line, TextStyle style) {
    Cursor cursor = {.font = font, .rest = line};
    while (cursor_next(&cursor))
        continue;
    return cursor.end * style.size;
}

static const char *next_line(const char *line) {
    const char *newline = strchr(line, '\n');
    return newline ? newline + 1 : NULL;
}

static double text_height(const char *text, TextStyle style) {
    int lines = 0;
    for (const char *line = text; line; line = next_line(line))
        lines++;
    return lines * LINE_HEIGHT * style.size;
}

Vec2 text_measure(Font *font, const char *text, TextStyle style) {
    double width = 0;
    for (const char *line = text; line; line = next_line(line))
        width = greater(width, line_width(font, line, style));
    return (Vec2){width, text_height(text, style)};
}

int text_fit(Font *font, const char *text, TextStyle style, double width) {
    Cursor cursor = {.font = font, .rest = text};
    const char *end = text;
    while (cursor_next(&cursor) && cursor.end * style.size <= width)
        end = cursor.rest;
    return (int)(end - text);
}

static void add_glyph(Mesh *mesh, const Glyph *glyph, Vec2 pen, double density, Colour colour) {
    static const Vec2 CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int first = mesh->vertices.count;
    for (int i = 0; i < COUNT_OF(CORNERS); i++) {
        Vec2 across = {CORNERS[i].x * glyph->size.x, CORNERS[i].y * glyph->size.y};
        Vec2 real_offset = {(glyph->offset.x + across.x) / FONT_OVERSAMPLING, glyph->offset.y + across.y};
        mesh_vertex(mesh, vec2_advance(pen, real_offset, 1 / density), vec2_add(glyph->place, across),
                    (Ink){colour, MATERIAL_GLYPH});
    }
    mesh_quad(mesh, first, first + 1, first + 2, first + 3);
}

/* The baseline falls between two rows of real pixels, which keeps the tops and bottoms of letters sharp. */
static void draw_line(Renderer *renderer, Mesh *mesh, Vec2 top_left, const char *line, TextStyle style) {
    double density = renderer->camera.density;
    Cursor cursor = {.font = text_font(renderer, style.weight), .rest = line};
    double baseline = top_left.y + (LINE_HEIGHT + font_capital_height(cursor.font)) / 2 * style.size;
    Vec2 start = {round(top_left.x * density) / density, round(baseline * density) / density};
    while (cursor_next(&cursor)) {
        Glyph glyph = glyphs_find(renderer->glyphs, style.weight, style.size * density, cursor.character);
        if (glyph.size.x > 0)
            add_glyph(mesh, &glyph, (Vec2){start.x + cursor.start * style.size, start.y}, density, style.colour);
    }
}

void text_draw(Renderer *renderer, Mesh *mesh, Vec2 position, const char *text, TextStyle style) {
    double top = position.y - style.anchor.y * text_height(text, style);
    for (const char *line = text; line; line = next_line(line)) {
        double width = style.anchor.x > 0 ? line_width(text_font(renderer, style.weight), line, style) : 0;
        draw_line(renderer, mesh, (Vec2){position.x - style.anchor.x * width, top}, line, style);
        top += LINE_HEIGHT * style.size;
    }
}

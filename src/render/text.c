#include "render/text.h"

#include "render/renderer_state.h"

/* In ems. */
static const double LINE_HEIGHT = 1.35;

/* So that wrapping a long paragraph does not shape all the rest of it for each line. */
enum { FIRST_FIT_BYTES = 256 };

Font *text_font(const Renderer *renderer, FontWeight weight) {
    return glyphs_font(renderer->glyphs, weight);
}

static const ShapedLine *shaped(Font *font, const char *line) {
    return font_shape(font, line, (int)strcspn(line, "\n"));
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
        width = greater(width, shaped(font, line)->width * style.size);
    return (Vec2){width, text_height(text, style)};
}

int text_fit(Font *font, const char *text, TextStyle style, double width) {
    int whole = (int)strcspn(text, "\n");
    int length = (int)lesser(whole, FIRST_FIT_BYTES);
    while (length < whole && font_shape(font, text, length)->width * style.size <= 2 * width)
        length = (int)lesser(whole, 2.0 * length);
    int end = 0;
    array_each(stop, &font_shape(font, text, length)->stops) {
        if (stop->width * style.size > width)
            break;
        end = stop->bytes;
    }
    return end;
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
static void draw_line(Renderer *renderer, Mesh *mesh, Vec2 top_left, const ShapedLine *line, TextStyle style) {
    double density = renderer->camera.density;
    double capital_height = font_capital_height(text_font(renderer, style.weight));
    double baseline = top_left.y + (LINE_HEIGHT + capital_height) / 2 * style.size;
    Vec2 start = {round(top_left.x * density) / density, round(baseline * density) / density};
    array_each(placed, &line->glyphs) {
        Glyph glyph = glyphs_find(renderer->glyphs, style.weight, style.size * density, placed->id);
        Vec2 pen = {start.x + placed->place.x * style.size,
                    start.y - round(placed->place.y * style.size * density) / density};
        if (glyph.size.x > 0)
            add_glyph(mesh, &glyph, pen, density, style.colour);
    }
}

void text_draw(Renderer *renderer, Mesh *mesh, Vec2 position, const char *text, TextStyle style) {
    double top = position.y - style.anchor.y * text_height(text, style);
    for (const char *rest = text; rest; rest = next_line(rest)) {
        const ShapedLine *line = shaped(text_font(renderer, style.weight), rest);
        draw_line(renderer, mesh, (Vec2){position.x - style.anchor.x * line->width * style.size, top}, line, style);
        top += LINE_HEIGHT * style.size;
    }
}

#include "render/shaping.h"

#include "base/unicode.h"

#include <fribidi.h>
#include <hb.h>

typedef struct {
    int start; /* in bytes */
    int face;
    hb_script_t script;
    bool begins_cluster;
    double advance; /* of the cluster that it begins */
} Letter;

/* Each array has an item for each character, in the order of the text. */
typedef struct {
    Faces *faces;
    hb_buffer_t *buffer;
    int count;
    uint32_t *characters;
    Letter *letters;
    FriBidiLevel *levels; /* odd from right to left */
    ShapedLine line;
} Shaping;

/* An accent or a joiner must be shaped with the letter before it. */
static bool clings(const Shaping *shaping, uint32_t character, int face) {
    hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                   category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK;
    return category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           (is_mark && hb_font_get_nominal_glyph(faces_shaper(shaping->faces, face), character, &(hb_codepoint_t){0}));
}

static void add_character(Shaping *shaping, uint32_t character, int start) {
    Letter before = shaping->count > 0 ? shaping->letters[shaping->count - 1] : (Letter){.script = HB_SCRIPT_LATIN};
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    shaping->characters[shaping->count] = character;
    shaping->letters[shaping->count++] = (Letter){
        .start = start,
        .face = clings(shaping, character, before.face) ? before.face : faces_choose(shaping->faces, character),
        .script = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? before.script : script};
}

static void decode(Shaping *shaping, const char *text) {
    for (const char *rest = text; *rest;) {
        int start = (int)(rest - text);
        uint32_t character = unicode_take(&rest);
        character = character == UNICODE_MALFORMED ? UNICODE_REPLACEMENT : character;
        add_character(shaping, character < ' ' ? ' ' : character, start);
    }
}

static void shape_run(Shaping *shaping, int first, int last) {
    /* Inter would turn "->" into an arrow, and the x of "3x9" into a cross. */
    static const hb_feature_t NO_ALTERNATES = {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END};
    const Letter *letter = &shaping->letters[first];
    hb_font_t *shaper = faces_shaper(shaping->faces, letter->face);
    hb_buffer_t *buffer = shaping->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, shaping->characters, shaping->count, (unsigned)first, last + 1 - first);
    hb_buffer_set_direction(buffer, shaping->levels[first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, letter->script);
    hb_shape(shaper, buffer, &NO_ALTERNATES, letter->face == 0);
    double unit = 1.0 / hb_face_get_upem(hb_font_get_face(shaper));
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    ShapedLine *line = &shaping->line;
    for (unsigned i = 0; i < hb_buffer_get_length(buffer); i++) {
        array_push(&line->glyphs, (PlacedGlyph){(GlyphId)letter->face << GLYPH_BITS | glyphs[i].codepoint,
                                                {line->width + places[i].x_offset * unit, places[i].y_offset * unit}});
        line->width += places[i].x_advance * unit;
        shaping->letters[glyphs[i].cluster].begins_cluster = true;
        shaping->letters[glyphs[i].cluster].advance += places[i].x_advance * unit;
    }
}

static bool share_a_run(const Shaping *shaping, int one, int other) {
    const Letter *letters = shaping->letters;
    return abs(one - other) == 1 && shaping->levels[one] == shaping->levels[other] &&
           letters[one].face == letters[other].face && letters[one].script == letters[other].script;
}

static void shape_runs(Shaping *shaping) {
    FriBidiStrIndex *order = NEW_MANY(FriBidiStrIndex, shaping->count); /* of the characters, from the left */
    bool is_ordered = fribidi_log2vis(shaping->characters, shaping->count, &(FriBidiParType){FRIBIDI_PAR_ON}, NULL,
                                      NULL, order, shaping->levels);
    int left = 0;
    for (int right = 0; is_ordered && right < shaping->count; right++) {
        if (right + 1 < shaping->count && share_a_run(shaping, order[right], order[right + 1]))
            continue;
        shape_run(shaping, (int)lesser(order[left], order[right]), (int)greater(order[left], order[right]));
        left = right + 1;
    }
    free(order);
}

static void add_stops(Shaping *shaping, int length) {
    double width = 0;
    for (int i = 0; i < shaping->count; i++) {
        if (i > 0 && shaping->letters[i].begins_cluster)
            array_push(&shaping->line.stops, (LineStop){shaping->letters[i].start, width});
        width += shaping->letters[i].advance;
    }
    array_push(&shaping->line.stops, (LineStop){length, shaping->line.width});
}

ShapedLine shape_line(Faces *faces, const char *text) {
    size_t length = strlen(text);
    Shaping shaping = {faces, hb_buffer_create(), .characters = NEW_MANY(uint32_t, length),
                       .letters = NEW_MANY(Letter, length), .levels = NEW_MANY(FriBidiLevel, length)};
    decode(&shaping, text);
    shape_runs(&shaping);
    add_stops(&shaping, (int)length);
    hb_buffer_destroy(shaping.buffer);
    free(shaping.characters);
    free(shaping.letters);
    free(shaping.levels);
    return shaping.line;
}

void shaped_line_free(ShapedLine *line) {
    array_free(&line->glyphs);
    array_free(&line->stops);
}

/* Glyphs are packed left to right on shelves. The atlas grows downwards, so none moves during a frame. */
#include "render/glyphs.h"

#include "base/table.h"

#include <glad/gl.h>

enum {
    ATLAS_WIDTH = 2048,
    FIRST_HEIGHT = 128,
    CROWDED_HEIGHT = 2048,
    GREATEST_HEIGHT = 8192,
    /* Blank texels round each glyph. Its quad takes them in, so that no ink falls in a partly covered pixel. */
    SIDE_MARGIN = FONT_OVERSAMPLING,
    TOP_MARGIN = 1,
    SIZES_PER_PIXEL = 4,
    LARGEST_EM = 400,
};

struct Glyphs {
    Font *fonts[WEIGHT_COUNT];
    Table known;
    ARRAY(Glyph) packed;

    ARRAY(uint8_t) texels;
    int shelf_top, shelf_bottom, shelf_used;
    GLuint texture;
    bool texture_is_current;
};

static int atlas_height(const Glyphs *glyphs) {
    return glyphs->texels.count / ATLAS_WIDTH;
}

static void grow_atlas(Glyphs *glyphs, int height) {
    int old_count = glyphs->texels.count;
    array_resize(&glyphs->texels, height * ATLAS_WIDTH);
    memset(glyphs->texels.items + old_count, 0, (size_t)(glyphs->texels.count - old_count));
}

static void empty_atlas(Glyphs *glyphs) {
    table_free(&glyphs->known);
    array_clear(&glyphs->packed);
    array_clear(&glyphs->texels);
    grow_atlas(glyphs, FIRST_HEIGHT);
    glyphs->shelf_top = 0;
    glyphs->shelf_bottom = 0;
    glyphs->shelf_used = 0;
    glyphs->texture_is_current = false;
}

Glyphs *glyphs_create(Error *error) {
    Glyphs *glyphs = NEW(Glyphs);
    for (FontWeight weight = 0; weight < WEIGHT_COUNT; weight++) {
        glyphs->fonts[weight] = font_open(weight, error);
        if (!glyphs->fonts[weight]) {
            glyphs_destroy(glyphs);
            return NULL;
        }
    }
    empty_atlas(glyphs);
    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    if (!glyphs)
        return;
    for (int weight = 0; weight < WEIGHT_COUNT; weight++)
        font_close(glyphs->fonts[weight]);
    glDeleteTextures(1, &glyphs->texture);
    table_free(&glyphs->known);
    array_free(&glyphs->packed);
    array_free(&glyphs->texels);
    free(glyphs);
}

Font *glyphs_font(const Glyphs *glyphs, FontWeight weight) {
    return glyphs->fonts[weight];
}

/* Leaves room for a cell at the end of the current shelf. */
static bool find_room(Glyphs *glyphs, int width, int height) {
    if (glyphs->shelf_used + width > ATLAS_WIDTH) {
        glyphs->shelf_top = glyphs->shelf_bottom;
        glyphs->shelf_used = 0;
    }
    int bottom = glyphs->shelf_top + height;
    if (width > ATLAS_WIDTH || bottom > GREATEST_HEIGHT)
        return false;
    while (bottom > atlas_height(glyphs))
        grow_atlas(glyphs, 2 * atlas_height(glyphs));
    if (bottom > glyphs->shelf_bottom)
        glyphs->shelf_bottom = bottom;
    return true;
}

static Glyph pack(Glyphs *glyphs, const FontPicture *picture) {
    int width = picture->width + 2 * SIDE_MARGIN;
    int height = picture->height + 2 * TOP_MARGIN;
    if (!picture->coverage || !find_room(glyphs, width, height))
        return (Glyph){0};
    for (ptrdiff_t y = 0; y < picture->height; y++) {
        uint8_t *row = glyphs->texels.items + (glyphs->shelf_top + TOP_MARGIN + y) * ATLAS_WIDTH;
        memcpy(row + glyphs->shelf_used + SIDE_MARGIN, picture->coverage + y * picture->width, (size_t)picture->width);
    }
    Glyph glyph = {
        .place = {glyphs->shelf_used, glyphs->shelf_top},
        .size = {width, height},
        .offset = {picture->left - SIDE_MARGIN, picture->top - TOP_MARGIN},
    };
    glyphs->shelf_used += width;
    glyphs->texture_is_current = false;
    return glyph;
}

Glyph glyphs_find(Glyphs *glyphs, FontWeight weight, double real_pixels_per_em, GlyphId id) {
    if (!(real_pixels_per_em >= 1 && real_pixels_per_em <= LARGEST_EM))
        return (Glyph){0};
    double size = round(real_pixels_per_em * SIZES_PER_PIXEL);
    uint64_t key = ((uint64_t)size * WEIGHT_COUNT + weight) << 32 | id;
    int index = table_get(&glyphs->known, key);
    if (index != TABLE_MISSING)
        return glyphs->packed.items[index];

    FontPicture picture = font_picture(glyphs->fonts[weight], id, size / SIZES_PER_PIXEL);
    Glyph glyph = pack(glyphs, &picture);
    free(picture.coverage);
    table_set(&glyphs->known, key, glyphs->packed.count);
    array_push(&glyphs->packed, glyph);
    return glyph;
}

void glyphs_make_room(Glyphs *glyphs) {
    if (atlas_height(glyphs) > CROWDED_HEIGHT)
        empty_atlas(glyphs);
}

void glyphs_bind(Glyphs *glyphs) {
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    if (!glyphs->texture_is_current)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_WIDTH, atlas_height(glyphs), 0, GL_RED, GL_UNSIGNED_BYTE,
                     glyphs->texels.items);
    glyphs->texture_is_current = true;
}

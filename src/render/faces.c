#include "render/faces.h"

#include "base/table.h"
#include "render/font_files.h"

#include <freetype/freetype.h>
#include <hb.h>

enum { POINTS_PER_INCH = 72, STEPS_PER_PIXEL = 64, MOST_FACES = 256 };

typedef struct {
    FontFile file; /* of a fallback */
    FT_Face outlines;
    hb_font_t *shaper;
} Face;

struct Faces {
    FontWeight weight;
    FT_Library library;
    ARRAY(Face) open;
    Fallbacks *fallbacks; /* NULL until one is needed, for listing them takes time */
    Table chosen;         /* by character */
};

static bool open_face(Faces *faces, const char *path, int index) {
    Face face = {0};
    if (faces->open.count == MOST_FACES || FT_New_Face(faces->library, path, index, &face.outlines) != 0)
        return false;
    hb_blob_t *contents = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(contents, (unsigned)index);
    face.shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(contents);
    array_push(&faces->open, face);
    return true;
}

Faces *faces_open(FontWeight weight, Error *error) {
    char *path = font_file_find(weight, error);
    if (!path)
        return NULL;
    Faces *faces = NEW(Faces);
    faces->weight = weight;
    if (FT_Init_FreeType(&faces->library) != 0 || !open_face(faces, path, 0)) {
        error_set(error, "%s: it cannot be read as a font", path);
        faces_close(faces);
        faces = NULL;
    }
    free(path);
    return faces;
}

void faces_close(Faces *faces) {
    array_each(face, &faces->open)
        hb_font_destroy(face->shaper);
    array_free(&faces->open);
    FT_Done_FreeType(faces->library);
    fallbacks_free(faces->fallbacks);
    table_free(&faces->chosen);
    free(faces);
}

static int fall_back(Faces *faces, uint32_t character) {
    if (!faces->fallbacks)
        faces->fallbacks = fallbacks_create(faces->weight);
    FontFile file = fallbacks_find(faces->fallbacks, character);
    if (!file.path)
        return 0;
    for (int i = 1; i < faces->open.count; i++)
        if (strcmp(faces->open.items[i].file.path, file.path) == 0 && faces->open.items[i].file.index == file.index)
            return i;
    if (!open_face(faces, file.path, file.index))
        return 0;
    array_last(&faces->open).file = file;
    return faces->open.count - 1;
}

int faces_choose(Faces *faces, uint32_t character) {
    if (hb_font_get_nominal_glyph(faces_shaper(faces, 0), character, &(hb_codepoint_t){0}))
        return 0;
    if (table_get(&faces->chosen, character) == TABLE_MISSING)
        table_set(&faces->chosen, character, fall_back(faces, character));
    return table_get(&faces->chosen, character);
}

hb_font_t *faces_shaper(const Faces *faces, int face) {
    return faces->open.items[face].shaper;
}

double faces_capital_height(const Faces *faces) {
    hb_font_t *shaper = faces_shaper(faces, 0);
    hb_codepoint_t glyph = 0;
    hb_glyph_extents_t extents = {0};
    hb_font_get_nominal_glyph(shaper, 'H', &glyph);
    hb_font_get_glyph_extents(shaper, glyph, &extents);
    return (double)extents.y_bearing / hb_face_get_upem(hb_font_get_face(shaper));
}

/* The mean of the pixel's width of columns that ends at `x`. */
static uint8_t pixel_coverage(const FT_Bitmap *bitmap, int x, int y) {
    int sum = 0;
    for (int column = x - FONT_OVERSAMPLING + 1; column <= x; column++)
        if (column >= 0 && column < (int)bitmap->width)
            sum += bitmap->buffer[y * bitmap->pitch + column];
    return (uint8_t)(sum / FONT_OVERSAMPLING);
}

/* It is blurred sideways, so that one sample anywhere gives the coverage of a pixel centred there. */
FontPicture faces_picture(Faces *faces, GlyphId id, double real_pixels_per_em) {
    FT_Face face = faces->open.items[id >> GLYPH_BITS].outlines;
    FT_F26Dot6 size = lround(real_pixels_per_em * STEPS_PER_PIXEL);
    if (FT_Set_Char_Size(face, size * FONT_OVERSAMPLING, size, POINTS_PER_INCH, POINTS_PER_INCH) != 0 ||
        FT_Load_Glyph(face, id % (1U << GLYPH_BITS), FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return (FontPicture){0};
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    if (bitmap->width == 0 || bitmap->rows == 0)
        return (FontPicture){0};
    FontPicture picture = {.left = face->glyph->bitmap_left - FONT_OVERSAMPLING / 2,
                           .top = -face->glyph->bitmap_top,
                           .width = (int)bitmap->width + FONT_OVERSAMPLING - 1,
                           .height = (int)bitmap->rows};
    picture.coverage = memory_zeroed((size_t)picture.width, (size_t)picture.height);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture.coverage[y * picture.width + x] = pixel_coverage(bitmap, x, y);
    return picture;
}

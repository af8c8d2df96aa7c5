#include "render/font.h"

#include "base/table.h"

#include <SDL_ttf.h>
#include <fts.h>
#include <limits.h>

enum {
    /* SDL_ttf measures in whole pixels, so measurements are taken at a size where that loses nothing. */
    RULER_PIXELS_PER_EM = 2048,
    POINTS_PER_INCH = 72,
    ZERO_WIDTH_NON_JOINER = 0x200C,
};

/* In order of preference. */
static const char *const FILE_NAMES[][WEIGHT_COUNT] = {
    {"Inter-Regular.otf", "Inter-SemiBold.otf"},
    {"Inter-Regular.ttf", "Inter-SemiBold.ttf"},
    {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
};
static const char *const SYSTEM_FOLDERS[] = {"/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts"};
static const char *const HOME_FOLDERS[] = {".local/share/fonts", ".fonts", "Library/Fonts"};

struct Font {
    TTF_Font *ruler;
    TTF_Font *brush;
    double capital_height;
    Table known; /* From a pair of characters, or a zero and one character, to an index in `lengths`. */
    DoubleArray lengths;
};

/* Each system arranges its font folders in its own way, so the whole tree is searched. */
static char *find_under(const char *folder, const char *name) {
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return NULL;
    FTSENT *entry = fts_read(tree);
    while (entry && !(entry->fts_info == FTS_F && strcmp(entry->fts_name, name) == 0))
        entry = fts_read(tree);
    char *path = entry ? memory_copy_text(entry->fts_path) : NULL;
    fts_close(tree);
    return path;
}

static char *find_file(const char *name) {
    const char *chosen_folder = getenv("BYWAY_FONTS");
    if (chosen_folder)
        return find_under(chosen_folder, name);
    char *path = NULL;
    for (int i = 0; i < COUNT_OF(SYSTEM_FOLDERS) && !path; i++)
        path = find_under(SYSTEM_FOLDERS[i], name);
    const char *home = getenv("HOME");
    for (int i = 0; i < COUNT_OF(HOME_FOLDERS) && home && !path; i++) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s", home, HOME_FOLDERS[i]);
        path = find_under(folder, name);
    }
    return path;
}

static Font *open_file(const char *path, Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL_ttf: %s", TTF_GetError());
        return NULL;
    }
    Font *font = NEW(Font);
    font->ruler = TTF_OpenFont(path, RULER_PIXELS_PER_EM);
    font->brush = TTF_OpenFont(path, 1);
    if (!font->ruler || !font->brush) {
        error_set(error, "%s: %s", path, TTF_GetError());
        font_close(font);
        return NULL;
    }
    TTF_SetFontHinting(font->ruler, TTF_HINTING_NONE);
    TTF_SetFontHinting(font->brush, TTF_HINTING_LIGHT);
    int top = 0;
    TTF_GlyphMetrics32(font->ruler, 'H', NULL, NULL, NULL, &top, NULL);
    font->capital_height = (double)top / RULER_PIXELS_PER_EM;
    return font;
}

Font *font_open(FontWeight weight, Error *error) {
    char *path = NULL;
    for (int i = 0; i < COUNT_OF(FILE_NAMES) && !path; i++)
        path = find_file(FILE_NAMES[i][weight]);
    if (!path) {
        error_set(error,
                  "no font found: install Inter (the package fonts-inter), or set BYWAY_FONTS to a folder with %s",
                  FILE_NAMES[0][weight]);
        return NULL;
    }
    Font *font = open_file(path, error);
    free(path);
    return font;
}

void font_close(Font *font) {
    if (!font)
        return;
    if (font->ruler)
        TTF_CloseFont(font->ruler);
    if (font->brush)
        TTF_CloseFont(font->brush);
    TTF_Quit();
    table_free(&font->known);
    array_free(&font->lengths);
    free(font);
}

static int ruler_advance(const Font *font, uint32_t character) {
    int advance = 0;
    TTF_GlyphMetrics32(font->ruler, character, NULL, NULL, NULL, NULL, &advance);
    return advance;
}

/* From the pen's start, ignoring any part of the first character that hangs to the left of it. */
static int ruler_width(const Font *font, const Uint16 *characters) {
    int width = 0;
    int left = 0;
    TTF_SizeUNICODE(font->ruler, characters, &width, NULL);
    TTF_GlyphMetrics32(font->ruler, characters[0], &left, NULL, NULL, NULL, NULL);
    return left < 0 ? width + left : width;
}

/* SDL_ttf's own query misses OpenType kerning, which it applies only to whole strings. The non-joiner keeps the pair
 * from becoming a ligature. */
static int ruler_kerning(const Font *font, uint32_t first, uint32_t second) {
    if (first > UINT16_MAX || second > UINT16_MAX)
        return 0;
    const Uint16 pair[] = {(Uint16)first, ZERO_WIDTH_NON_JOINER, (Uint16)second, 0};
    int kerning = ruler_width(font, pair) - ruler_advance(font, first) - ruler_width(font, &pair[2]);
    /* Anything larger is a combining mark or a substitution. */
    return abs(kerning) < RULER_PIXELS_PER_EM / 4 ? kerning : 0;
}

static double remembered_length(Font *font, uint32_t first, uint32_t second) {
    uint64_t key = (uint64_t)first << 32 | second;
    int index = table_get(&font->known, key);
    if (index != TABLE_MISSING)
        return font->lengths.items[index];
    double pixels = first ? ruler_kerning(font, first, second) : ruler_advance(font, second);
    table_set(&font->known, key, font->lengths.count);
    array_push(&font->lengths, pixels / RULER_PIXELS_PER_EM);
    return array_last(&font->lengths);
}

double font_advance(Font *font, uint32_t character) {
    return remembered_length(font, 0, character);
}

double font_kerning(Font *font, uint32_t first, uint32_t second) {
    return remembered_length(font, first, second);
}

double font_capital_height(const Font *font) {
    return font->capital_height;
}

static const uint8_t *row_of(const SDL_Surface *surface, int y) {
    return (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
}

static Box inked_pixels(const SDL_Surface *surface) {
    Box inked = box_empty();
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            if (row_of(surface, y)[x])
                inked = box_include(inked, (Vec2){x, y});
    return inked;
}

/* The mean of the pixel's width of columns that ends at `x`. */
static uint8_t pixel_coverage(const SDL_Surface *surface, int x, int y) {
    int sum = 0;
    for (int column = x - FONT_OVERSAMPLING + 1; column <= x; column++)
        if (column >= 0 && column < surface->w)
            sum += row_of(surface, y)[column];
    return (uint8_t)(sum / FONT_OVERSAMPLING);
}

/* Crops the surface, and blurs it sideways so that one sample anywhere gives the coverage of a pixel centred there. */
static FontPicture picture_of(const SDL_Surface *surface) {
    Box inked = inked_pixels(surface);
    if (box_is_empty(inked))
        return (FontPicture){0};
    FontPicture picture = {.left = (int)inked.low.x, .top = (int)inked.low.y};
    picture.width = (int)inked.high.x - picture.left + FONT_OVERSAMPLING;
    picture.height = (int)inked.high.y - picture.top + 1;
    picture.coverage = memory_zeroed((size_t)picture.width, (size_t)picture.height);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            picture.coverage[y * picture.width + x] = pixel_coverage(surface, picture.left + x, picture.top + y);
    picture.left -= FONT_OVERSAMPLING / 2;
    return picture;
}

FontPicture font_picture(Font *font, uint32_t character, double real_pixels_per_em) {
    /* A size of one point at a chosen resolution allows fractional sizes, and a different one across than down. */
    unsigned resolution = (unsigned)lround(real_pixels_per_em * POINTS_PER_INCH);
    int left = 0;
    int top = 0;
    if (TTF_SetFontSizeDPI(font->brush, 1, resolution * FONT_OVERSAMPLING, resolution) != 0 ||
        TTF_GlyphMetrics32(font->brush, character, &left, NULL, NULL, &top, NULL) != 0)
        return (FontPicture){0};
    SDL_Surface *surface =
        TTF_RenderGlyph32_Shaded(font->brush, character, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!surface)
        return (FontPicture){0};
    FontPicture picture = picture_of(surface);
    SDL_FreeSurface(surface);

    /* The surface starts at the pen and the font's ascent, unless the character reaches beyond them. */
    picture.left += (int)lesser(left, 0);
    picture.top -= (int)greater(top, TTF_FontAscent(font->brush));
    return picture;
}

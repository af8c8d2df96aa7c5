/* An ESRI ASCII grid: pairs of a keyword and a number, and then the cells. Where its lines end does not matter. */
#include "raster/formats.h"

#include <ctype.h>
#include <strings.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { LONGEST_WORD = 400, END_OF_DOS_TEXT = 0x1A };

typedef enum { NCOLS, NROWS, XLLCORNER, YLLCORNER, XLLCENTER, YLLCENTER, CELLSIZE, DX, DY, NODATA, KEY_COUNT } Key;

static const char *const KEYS[KEY_COUNT] = {"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                                            "yllcenter", "cellsize", "dx",        "dy",        "NODATA_value"};

typedef struct {
    FILE *file;
    long line;
    char word[LONGEST_WORD]; /* the next to be used; empty at the end */
} Ascii;

static bool is_gap(int character) {
    return isspace(character) || character == END_OF_DOS_TEXT;
}

static void advance(Ascii *source) {
    int character = getc_unlocked(source->file);
    for (; is_gap(character); character = getc_unlocked(source->file))
        source->line += character == '\n';
    int length = 0;
    for (; character != EOF && !is_gap(character) && length < LONGEST_WORD - 1; length++) {
        source->word[length] = character >= ' ' ? (char)character : '?';
        character = getc_unlocked(source->file);
    }
    source->word[length] = '\0';
    ungetc(character, source->file);
}

static bool take_number(Ascii *source, double *number, Error *error) {
    if (!raster_parse_number(source->word, number))
        return error_set(error, "line %ld: '%.40s' is not a number", source->line, source->word);
    advance(source);
    return true;
}

static int key_named(const char *word) {
    int key = 0;
    while (key < KEY_COUNT && strcasecmp(word, KEYS[key]) != 0)
        key++;
    return key;
}

static bool read_header(Ascii *source, double *header, Error *error) {
    advance(source);
    if (strncmp(source->word, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        memmove(source->word, source->word + strlen(BYTE_ORDER_MARK), LONGEST_WORD - strlen(BYTE_ORDER_MARK));
    if (key_named(source->word) == KEY_COUNT)
        return error_set(error, "it is not a PNG, a TIFF, or an ESRI ASCII grid that begins with ncols");
    for (int key = key_named(source->word); key < KEY_COUNT; key = key_named(source->word)) {
        if (!isnan(header[key]))
            return error_set(error, "line %ld: %s is given twice", source->line, KEYS[key]);
        advance(source);
        if (!source->word[0])
            return error_set(error, "the file is cut off in its header");
        if (!take_number(source, &header[key], error))
            return false;
    }
    double first_cell;
    return !source->word[0] || raster_parse_number(source->word, &first_cell) ||
           error_set(error, "line %ld: '%.40s' is neither a keyword nor a number", source->line, source->word);
}

static bool apply_header(Raster *raster, double *header, Error *error) {
    Vec2 cell = {isnan(header[DX]) ? header[CELLSIZE] : header[DX], isnan(header[DY]) ? header[CELLSIZE] : header[DY]};
    header[CELLSIZE] = cell.x + cell.y;
    if (isnan(header[XLLCORNER]))
        header[XLLCORNER] = header[XLLCENTER] - cell.x / 2;
    if (isnan(header[YLLCORNER]))
        header[YLLCORNER] = header[YLLCENTER] - cell.y / 2;
    static const Key NEEDED[] = {NCOLS, NROWS, CELLSIZE, XLLCORNER, YLLCORNER};
    for (int i = 0; i < COUNT_OF(NEEDED); i++)
        if (isnan(header[NEEDED[i]]))
            return error_set(error, "its header has no %s", KEYS[NEEDED[i]]);
    if (cell.x <= 0 || cell.y <= 0)
        return error_set(error, "its cellsize is not above 0");
    raster->is_placed = true;
    raster->affine =
        (Affine){{header[XLLCORNER], header[YLLCORNER] + header[NROWS] * cell.y}, {cell.x, 0}, {0, -cell.y}};
    raster->nodata = header[NODATA];
    return raster_set_size(raster, header[NCOLS], header[NROWS], error);
}

static bool read_row(Raster *raster, double *cells, Error *error) {
    Ascii *source = raster->source;
    for (int column = 0; column < raster->width; column++) {
        if (!source->word[0])
            return error_set(error, "the file is cut off: it ends after %ld of its %d by %d cells",
                             (long)raster->rows_read * raster->width + column, raster->width, raster->height);
        if (!take_number(source, &cells[column], error))
            return false;
    }
    if (raster->rows_read == raster->height - 1 && source->word[0])
        return error_set(error, "line %ld: there is more than the %d by %d cells that its header gives", source->line,
                         raster->width, raster->height);
    return true;
}

static void close_ascii(Raster *raster) {
    Ascii *source = raster->source;
    fclose(source->file);
    free(source);
}

bool raster_open_ascii(Raster *raster, FILE *file, const RasterDef *def, Error *error) {
    Ascii *source = NEW(Ascii);
    source->file = file;
    source->line = 1;
    raster->source = source;
    raster->read_row = read_row;
    raster->close = close_ascii;
    double header[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++)
        header[key] = NAN;
    return read_header(source, header, error) && apply_header(raster, header, error) &&
           raster_check_band(def, 1, error);
}

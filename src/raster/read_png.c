/* A PNG as a raster. The value is the grey level, the palette index or the colour, as stored: gamma is not applied. */
#include "raster/formats.h"

#include <png.h>

typedef struct {
    FILE *file;
    png_structp png;
    png_infop info;
    Error failure;
    int channels, band;
    bool is_deep, has_alpha, is_interlaced;
    png_bytep opacities; /* by palette index */
    int opacity_count;
    size_t row_size;
    png_bytep pixels; /* one row, or all if it is interlaced */
} Png;

static void on_error(png_structp png, png_const_charp message) {
    Png *source = png_get_error_ptr(png);
    if (feof(source->file))
        error_set(&source->failure, "the file is cut off");
    else
        error_set(&source->failure, "the PNG is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* libpng reports an error by jumping back here. */
static bool attempt(Raster *raster, bool (*work)(Raster *raster, Error *error), Error *error) {
    const Png *source = raster->source;
    if (setjmp(png_jmpbuf(source->png)))
        return error_set(error, "%s", source->failure.message);
    return work(raster, error);
}

static void read_palette(Raster *raster, Png *source) {
    png_colorp colours;
    int count = 0;
    png_get_PLTE(source->png, source->info, &colours, &count);
    for (int i = 0; i < count; i++)
        array_push(&raster->palette, (Colour){colours[i].red, colours[i].green, colours[i].blue, UINT8_MAX});
    png_get_tRNS(source->png, source->info, &source->opacities, &source->opacity_count, NULL);
    for (int i = 0; i < source->opacity_count && isnan(raster->nodata); i++)
        if (source->opacities[i] == 0)
            raster->nodata = i;
}

static void read_transparent_colour(Raster *raster, const Png *source) {
    png_color_16p key;
    if (!png_get_tRNS(source->png, source->info, NULL, NULL, &key))
        return;
    int shift = source->is_deep ? 8 : 0;
    if (raster->is_rgb)
        raster->nodata = raster_pack_rgb(key->red >> shift, key->green >> shift, key->blue >> shift);
    else if (source->channels == 1)
        raster->nodata = key->gray;
}

static bool read_header(Raster *raster, Error *error) {
    Png *source = raster->source;
    png_structp png = source->png;
    png_init_io(png, source->file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, source->info);
    if (!raster_set_size(raster, png_get_image_width(png, source->info), png_get_image_height(png, source->info),
                         error))
        return false;
    int type = png_get_color_type(png, source->info);
    source->channels = png_get_channels(png, source->info);
    source->is_deep = png_get_bit_depth(png, source->info) == 16;
    source->has_alpha = type & PNG_COLOR_MASK_ALPHA;
    raster->is_rgb = source->channels >= 3 && source->band == 0;
    if (type == PNG_COLOR_TYPE_PALETTE)
        read_palette(raster, source);
    else
        read_transparent_colour(raster, source);
    png_set_packing(png);
    source->is_interlaced = png_set_interlace_handling(png) > 1;
    png_read_update_info(png, source->info);
    source->row_size = png_get_rowbytes(png, source->info);
    size_t rows = source->is_interlaced ? (size_t)raster->height : 1;
    if (rows * source->row_size > MOST_BUFFERED_BYTES)
        return error_set(error, "it is too large for an interlaced PNG; save it without interlacing");
    source->pixels = memory_zeroed(rows, source->row_size);
    return true;
}

static bool decode_row(Raster *raster, Error *error) {
    (void)error;
    const Png *source = raster->source;
    if (!source->is_interlaced)
        png_read_row(source->png, source->pixels, NULL);
    else if (raster->rows_read == 0)
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            for (size_t row = 0; row < (size_t)raster->height; row++)
                png_read_row(source->png, source->pixels + row * source->row_size, NULL);
    if (raster->rows_read == raster->height - 1)
        png_read_end(source->png, NULL);
    return true;
}

static int sample(const Png *source, png_const_bytep pixel, int channel) {
    return source->is_deep ? png_get_uint_16(pixel + 2 * channel) : pixel[channel];
}

static double value_of(const Raster *raster, png_const_bytep pixel) {
    const Png *source = raster->source;
    int size = source->is_deep ? 2 : 1;
    if (source->has_alpha && source->band != source->channels && sample(source, pixel, source->channels - 1) == 0)
        return NAN;
    if (raster->is_rgb)
        return raster_pack_rgb(pixel[0], pixel[size], pixel[2 * size]);
    int value = sample(source, pixel, source->band > 0 ? source->band - 1 : 0);
    bool is_also_clear = value < source->opacity_count && source->opacities[value] == 0 && value != raster->nodata;
    return is_also_clear ? NAN : value;
}

static bool read_row(Raster *raster, double *cells, Error *error) {
    if (!attempt(raster, decode_row, error))
        return false;
    const Png *source = raster->source;
    png_const_bytep row = source->pixels + (source->is_interlaced ? (size_t)raster->rows_read * source->row_size : 0);
    size_t pixel_size = source->row_size / (size_t)raster->width;
    for (int column = 0; column < raster->width; column++)
        cells[column] = value_of(raster, row + (size_t)column * pixel_size);
    return true;
}

static void close_png(Raster *raster) {
    Png *source = raster->source;
    png_destroy_read_struct(&source->png, &source->info, NULL);
    fclose(source->file);
    free(source->pixels);
    free(source);
}

bool raster_open_png(Raster *raster, FILE *file, const RasterDef *def, Error *error) {
    Png *source = NEW(Png);
    source->file = file;
    source->band = def->band;
    source->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_error, on_warning);
    source->info = png_create_info_struct(source->png);
    raster->source = source;
    raster->read_row = read_row;
    raster->close = close_png;
    if (!source->info)
        return error_set(error, "libpng would not start");
    return attempt(raster, read_header, error) && raster_check_band(def, source->channels, error);
}

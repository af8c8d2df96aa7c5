/* The first image of a TIFF as a raster: in strips or tiles, with its bands together or apart. */
#include "raster/formats.h"
#include "raster/geotiff.h"

#include <sys/stat.h>

/* A longer strip is read a row at a time. */
#define LONGEST_WHOLE_STRIP ((tmsize_t)16 << 20)

enum { MOST_CHANNELS = 4 };

typedef struct {
    FILE *file;
    TIFF *tiff;
    Error failure; /* the first that libtiff reported */
    bool ran_out;
    uint16_t bits, format, bands;
    bool is_planar, by_rows;
    int channels[MOST_CHANNELS], channel_count; /* the bands that are read: one or three, and then any alpha */
    bool has_alpha;
    uint32_t block_width, block_height;
    size_t block_size, row_size, blocks_across, planes;
    uint8_t *blocks; /* one row of them, plane by plane */
    bool *absent;    /* for each of those: a sparse file leaves out blocks that hold no data */
} Tiff;

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    Tiff *source = handle;
    tmsize_t got = (tmsize_t)fread(bytes, 1, (size_t)size, source->file);
    source->ran_out |= got < size;
    return got;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    FILE *file = ((Tiff *)handle)->file;
    return fseeko(file, (off_t)offset, whence) == 0 ? (toff_t)ftello(file) : (toff_t)-1;
}

static toff_t file_size(thandle_t handle) {
    struct stat status;
    return fstat(fileno(((Tiff *)handle)->file), &status) == 0 ? (toff_t)status.st_size : 0;
}

static int leave_open(thandle_t handle) {
    (void)handle;
    return 0;
}

static void on_error(thandle_t handle, const char *module, const char *format, va_list arguments) {
    (void)module;
    Tiff *source = handle;
    if (source && !source->failure.message[0])
        vsnprintf(source->failure.message, sizeof source->failure.message, format, arguments);
}

static bool report(const Tiff *source, Error *error) {
    if (source->ran_out)
        return error_set(error, "the file is cut off");
    return error_set(error, "the TIFF is damaged (%s)", source->failure.message);
}

static bool read_block(Tiff *source, size_t index, uint32_t row) {
    TIFF *tiff = source->tiff;
    uint16_t plane = source->is_planar ? (uint16_t)source->channels[index / source->blocks_across] : 0;
    uint32_t column = (uint32_t)(index % source->blocks_across) * source->block_width;
    uint32_t block =
        TIFFIsTiled(tiff) ? TIFFComputeTile(tiff, column, row, 0, plane) : TIFFComputeStrip(tiff, row, plane);
    uint8_t *bytes = source->blocks + index * source->block_size;
    int unknown = 0;
    uint64_t size = TIFFGetStrileByteCountWithErr(tiff, block, &unknown);
    source->absent[index] = size == 0;
    source->ran_out |= TIFFGetStrileOffset(tiff, block) + size > file_size(source);
    if (size == 0 || source->ran_out)
        return !unknown && !source->ran_out;
    if (source->by_rows)
        return TIFFReadScanline(tiff, bytes, row, plane) >= 0;
    return (TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, bytes,
                                                                            (tmsize_t)source->block_size) >= 0;
}

static double decode(const Tiff *source, const uint8_t *row, size_t index) {
    if (source->bits < 8) {
        size_t bit = index * source->bits;
        return row[bit / 8] >> (8 - source->bits - bit % 8) & ((1 << source->bits) - 1);
    }
    bool is_signed = source->format == SAMPLEFORMAT_INT;
    if (source->bits == 8)
        return is_signed ? (int8_t)row[index] : row[index];
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } sample;
    memcpy(&sample, row + index * source->bits / 8, source->bits / 8);
    if (source->format == SAMPLEFORMAT_IEEEFP)
        return source->bits == 32 ? sample.f32 : sample.f64;
    if (source->bits == 16)
        return is_signed ? (int16_t)sample.u16 : sample.u16;
    if (source->bits == 32)
        return is_signed ? (double)(int32_t)sample.u32 : sample.u32;
    return is_signed ? (double)(int64_t)sample.u64 : (double)sample.u64;
}

static double cell_at(const Raster *raster, size_t across, size_t column, size_t row) {
    const Tiff *source = raster->source;
    double samples[MOST_CHANNELS] = {0};
    for (int i = 0; i < source->channel_count; i++) {
        size_t block = source->is_planar ? (size_t)i * source->blocks_across + across : across;
        size_t index = source->is_planar ? column : column * source->bands + (size_t)source->channels[i];
        if (!source->absent[block])
            samples[i] = decode(source, source->blocks + block * source->block_size + row * source->row_size, index);
        else if (!isnan(raster->nodata))
            return raster->nodata;
    }
    if (source->has_alpha && samples[source->channel_count - 1] == 0)
        return NAN;
    return raster->is_rgb ? raster_pack_rgb(samples[0], samples[1], samples[2]) : samples[0];
}

static bool read_row(Raster *raster, double *cells, Error *error) {
    Tiff *source = raster->source;
    uint32_t row = (uint32_t)raster->rows_read;
    for (size_t i = 0; row % source->block_height == 0 && i < source->planes * source->blocks_across; i++)
        if (!read_block(source, i, row))
            return report(source, error);
    for (uint32_t column = 0; column < (uint32_t)raster->width; column++)
        cells[column] =
            cell_at(raster, column / source->block_width, column % source->block_width, row % source->block_height);
    return true;
}

static bool choose_channels(Raster *raster, Tiff *source, const RasterDef *def, Error *error) {
    uint16_t meaning = PHOTOMETRIC_MINISBLACK;
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(source->tiff, TIFFTAG_PHOTOMETRIC, &meaning);
    TIFFGetField(source->tiff, TIFFTAG_COMPRESSION, &compression);
    if (!TIFFIsCODECConfigured(compression))
        return error_set(error, "its compression, number %d, is not one that libtiff has", compression);
    if (meaning == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG)
        return error_set(error, "its colours are YCbCr; save it as RGB");
    if (meaning == PHOTOMETRIC_YCBCR)
        TIFFSetField(source->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    TIFFGetField(source->tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    source->has_alpha = extra_count > 0 && extras[extra_count - 1] != EXTRASAMPLE_UNSPECIFIED && source->bands > 1 &&
                        def->band != source->bands;
    int plain_bands = source->bands - source->has_alpha;
    raster->is_rgb = def->band == 0 && plain_bands == 3 && source->bits == 8 &&
                     (meaning == PHOTOMETRIC_RGB || meaning == PHOTOMETRIC_YCBCR);
    if (def->band == 0 && plain_bands > 1 && !raster->is_rgb)
        return error_set(error, "it has %d bands; choose one, as with --band 1", plain_bands);
    for (int i = 0; i < (raster->is_rgb ? 3 : 1); i++)
        source->channels[source->channel_count++] = def->band > 0 ? def->band - 1 : i;
    if (source->has_alpha)
        source->channels[source->channel_count++] = source->bands - 1;
    return raster_check_band(def, source->bands, error);
}

static bool read_samples(Raster *raster, Tiff *source, Error *error) {
    uint16_t layout;
    TIFFGetFieldDefaulted(source->tiff, TIFFTAG_BITSPERSAMPLE, &source->bits);
    TIFFGetFieldDefaulted(source->tiff, TIFFTAG_SAMPLEFORMAT, &source->format);
    TIFFGetFieldDefaulted(source->tiff, TIFFTAG_SAMPLESPERPIXEL, &source->bands);
    TIFFGetFieldDefaulted(source->tiff, TIFFTAG_PLANARCONFIG, &layout);
    source->is_planar = layout == PLANARCONFIG_SEPARATE;
    bool is_real = source->format == SAMPLEFORMAT_IEEEFP;
    raster->is_single_precision = is_real && source->bits == 32;
    if (source->format > SAMPLEFORMAT_VOID)
        return error_set(error, "its cells are complex numbers");
    if (source->bits < (is_real ? 32 : 1) || source->bits > 64 || (source->bits & (source->bits - 1)))
        return error_set(error, "its cells have %d bits; save it with 32", source->bits);
    const uint16_t *red;
    const uint16_t *green;
    const uint16_t *blue;
    if (source->bits <= 16 && TIFFGetField(source->tiff, TIFFTAG_COLORMAP, &red, &green, &blue))
        for (int i = 0; i < 1 << source->bits; i++)
            array_push(&raster->palette, (Colour){red[i] >> 8, green[i] >> 8, blue[i] >> 8, UINT8_MAX});
    return true;
}

static bool lay_out_blocks(const Raster *raster, Tiff *source, Error *error) {
    TIFF *tiff = source->tiff;
    source->planes = source->is_planar ? (size_t)source->channel_count : 1;
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &source->block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &source->block_height);
        source->row_size = (size_t)TIFFTileRowSize(tiff);
    } else {
        source->block_width = (uint32_t)raster->width;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &source->block_height);
        source->by_rows = source->planes == 1 && TIFFStripSize(tiff) > LONGEST_WHOLE_STRIP;
        source->block_height = source->by_rows ? 1 : (uint32_t)lesser(source->block_height, raster->height);
        source->row_size = (size_t)TIFFScanlineSize(tiff);
    }
    if (source->block_width == 0 || source->block_height == 0 || source->row_size == 0)
        return error_set(error, "the TIFF is damaged (its blocks have no size)");
    source->blocks_across = ((size_t)raster->width - 1) / source->block_width + 1;
    size_t count = source->planes * source->blocks_across;
    if ((double)source->row_size * source->block_height * (double)count > (double)MOST_BUFFERED_BYTES)
        return error_set(error, "a row of its blocks takes over 1 GiB; save it with smaller tiles or strips");
    source->block_size = source->row_size * source->block_height;
    source->blocks = memory_zeroed(count, source->block_size);
    source->absent = NEW_MANY(bool, count);
    return true;
}

static void close_tiff(Raster *raster) {
    Tiff *source = raster->source;
    if (source->tiff)
        TIFFClose(source->tiff);
    fclose(source->file);
    free(source->blocks);
    free(source->absent);
    free(source);
}

bool raster_open_tiff(Raster *raster, FILE *file, const RasterDef *def, Error *error) {
    Tiff *source = NEW(Tiff);
    source->file = file;
    raster->source = source;
    raster->read_row = read_row;
    raster->close = close_tiff;
    TIFFSetWarningHandler(NULL);
    TIFFSetErrorHandler(NULL);
    TIFFSetErrorHandlerExt(on_error);
    source->tiff = TIFFClientOpen("", "rm", source, read_bytes, read_bytes, seek, leave_open, file_size, NULL, NULL);
    /* libtiff only warns of a tag that it cannot read, and that tag may be what places the raster. */
    if (!source->tiff || source->ran_out)
        return report(source, error);
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(source->tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(source->tiff, TIFFTAG_IMAGELENGTH, &height);
    return raster_set_size(raster, width, height, error) && read_samples(raster, source, error) &&
           choose_channels(raster, source, def, error) && lay_out_blocks(raster, source, error) &&
           geotiff_read(raster, source->tiff, error);
}

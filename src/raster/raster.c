#include "raster/raster.h"

#include "raster/formats.h"

#include <errno.h>
#include <float.h>
#include <sys/stat.h>

#define LONGEST_SIDE 1e6
#define MOST_CELLS 4e10

enum { SIGNATURE_LENGTH = 8, LONGEST_NUMBER = 400 };

typedef bool Opener(Raster *raster, FILE *file, const RasterDef *def, Error *error);

static const struct {
    const char *signature;
    int length;
    Opener *open;
    const char *refusal;
} FORMATS[] = {
    {"\x89PNG", 4, .open = raster_open_png},
    {"II*\0", 4, .open = raster_open_tiff},
    {"MM\0*", 4, .open = raster_open_tiff},
    {"II+\0", 4, .open = raster_open_tiff},
    {"MM\0+", 4, .open = raster_open_tiff},
    {"\xFF\xD8\xFF", 3, .refusal = "it is a JPEG; convert it to PNG or GeoTIFF"},
    {"GIF8", 4, .refusal = "it is a GIF; convert it to PNG or GeoTIFF"},
    {"PK\3\4", 4, .refusal = "it is a zip archive; unpack it first"},
    {"\x1F\x8B", 2, .refusal = "it is packed with gzip; unpack it first"},
    {"\xFF\xFE", 2, .refusal = "it is in UTF-16; save it as UTF-8"},
    {"\xFE\xFF", 2, .refusal = "it is in UTF-16; save it as UTF-8"},
    {"", 0, .open = raster_open_ascii},
};

bool raster_set_size(Raster *raster, double width, double height, Error *error) {
    if (!(width >= 1 && height >= 1) || width != floor(width) || height != floor(height))
        return error_set(error, "a size of %.15g by %.15g cells makes no sense", width, height);
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_CELLS)
        return error_set(error,
                         "%.15g by %.15g cells is too large; the most is a million a side, and 40 billion in all",
                         width, height);
    raster->width = (int)width;
    raster->height = (int)height;
    return true;
}

bool raster_check_band(const RasterDef *def, int bands, Error *error) {
    return def->band <= bands || error_set(error, "there is no band %d, for it has %d", def->band, bands);
}

bool raster_parse_number(const char *text, double *number) {
    char pointed[LONGEST_NUMBER];
    const char *comma = strchr(text, ',');
    if (comma && comma > text && comma[1] && strlen(text) < sizeof pointed) {
        memcpy(pointed, text, strlen(text) + 1);
        pointed[comma - text] = '.';
        text = pointed;
    }
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0';
}

static Opener *recognise(FILE *file, Error *error) {
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && status.st_size == 0) {
        error_set(error, "it is empty");
        return NULL;
    }
    char start[SIGNATURE_LENGTH] = "";
    size_t length = fread(start, 1, sizeof start, file);
    int format = 0;
    while (length < (size_t)FORMATS[format].length ||
           memcmp(start, FORMATS[format].signature, (size_t)FORMATS[format].length) != 0)
        format++;
    if (!FORMATS[format].open)
        error_set(error, "%s", FORMATS[format].refusal);
    return fseek(file, 0, SEEK_SET) == 0 ? FORMATS[format].open : NULL;
}

static bool open_file(Raster *raster, const char *path, const RasterDef *def, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "it is not a file");
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "%s", strerror(errno));
    Opener *open = recognise(file, error);
    if (!open)
        fclose(file);
    return open && open(raster, file, def, error);
}

bool raster_open(Raster *raster, const char *path, const RasterDef *def, Error *error) {
    *raster = (Raster){.affine = affine_upright((Vec2){0, 0}, 1), .nodata = NAN};
    raster->crs = def->crs ? memory_copy_text(def->crs) : NULL;
    bool sound = open_file(raster, path, def, error) && raster_read_sidecars(raster, path, def, error) &&
                 (affine_is_sound(&raster->affine) || error_set(error, "its cells have no size, or no place"));
    if (!sound) {
        raster_close(raster);
        return error_prefix(error, "cannot read %s", path);
    }
    if (def->has_nodata)
        raster->nodata = def->nodata;
    if (raster->is_single_precision && isfinite(raster->nodata))
        raster->nodata = (float)clamp(raster->nodata, -FLT_MAX, FLT_MAX);
    return true;
}

bool raster_read_row(Raster *raster, double *cells, Error *error) {
    bool sound = raster->read_row(raster, cells, error);
    raster->rows_read++;
    return sound;
}

void raster_close(Raster *raster) {
    if (raster->close)
        raster->close(raster);
    free(raster->crs);
    array_free(&raster->palette);
    *raster = (Raster){0};
}

int raster_colour(const Raster *raster, double value) {
    if (!(value >= 0 && value < (raster->is_rgb ? 1 << 24 : raster->palette.count)) || value != floor(value))
        return -1;
    if (raster->is_rgb)
        return (int)value;
    Colour colour = raster->palette.items[(int)value];
    return (int)raster_pack_rgb(colour.red, colour.green, colour.blue);
}

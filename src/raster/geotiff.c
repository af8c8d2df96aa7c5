#include "raster/geotiff.h"

#include "raster/formats.h"
#include "raster/geo_library.h"

#include <geovalues.h>
#include <xtiffio.h>

/* What precedes a system that the keys cannot express, in a citation. */
#define WKT_CITATION "ESRI PE String = "

enum { NODATA_TAG = 42113, TIE_POINT_LENGTH = 6, MATRIX_LENGTH = 16, LONGEST_DEFINITION = 2048 };

typedef struct {
    void *values;
    int count;
} Tag;

/* How libtiff gives a tag depends on whether its release knows it. */
static Tag read_tag(TIFF *tiff, uint32_t number, TIFFDataType type) {
    const TIFFField *field = TIFFFindField(tiff, number, TIFF_ANY);
    void *values = NULL;
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return (Tag){0};
    if (!TIFFFieldPassCount(field))
        count = type == TIFF_ASCII && TIFFGetField(tiff, number, &values) ? (uint32_t)strlen(values) : 0;
    else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(tiff, number, &count, &values);
    else
        TIFFGetField(tiff, number, &short_count, &values);
    return (Tag){values, values ? (int)lesser(count + short_count, UINT16_MAX) : 0};
}

/* The caller frees it. */
static char *read_text(TIFF *tiff, uint32_t number) {
    Tag tag = read_tag(tiff, number, TIFF_ASCII);
    char *text = NEW_MANY(char, tag.count + 1);
    if (tag.count > 0)
        memcpy(text, tag.values, (size_t)tag.count);
    return text;
}

static bool read_place(Raster *raster, TIFF *tiff, Error *error) {
    Tag scale = read_tag(tiff, TIFFTAG_GEOPIXELSCALE, TIFF_DOUBLE);
    Tag ties = read_tag(tiff, TIFFTAG_GEOTIEPOINTS, TIFF_DOUBLE);
    Tag matrix = read_tag(tiff, TIFFTAG_GEOTRANSMATRIX, TIFF_DOUBLE);
    if (scale.count >= 2 && ties.count >= TIE_POINT_LENGTH) {
        const double *size = scale.values;
        const double *tie = ties.values;
        raster->affine = (Affine){{tie[3] - tie[0] * size[0], tie[4] + tie[1] * size[1]}, {size[0], 0}, {0, -size[1]}};
    } else if (matrix.count == MATRIX_LENGTH) {
        const double *terms = matrix.values;
        raster->affine = (Affine){{terms[3], terms[7]}, {terms[0], terms[4]}, {terms[1], terms[5]}};
    } else {
        return ties.count == 0 || error_set(error, "it is placed only by control points; rectify it, as with gdalwarp");
    }
    raster->is_placed = true;
    return true;
}

/* Each key is four numbers: its name, the tag that holds it or 0, a count, and its value. This spares loading the
 * libraries for a file that needs no more. */
static int plain_key(Tag directory, geokey_t name) {
    const uint16_t *numbers = directory.values;
    for (int at = 4; at + 4 <= directory.count; at += 4)
        if (numbers[at] == name && numbers[at + 1] == 0)
            return numbers[at + 3];
    return 0;
}

static bool is_registered(int code) {
    return code > 0 && code < KvUserDefined;
}

static PJ *registered_system(const GeoLibrary *geo, int code) {
    char name[sizeof "EPSG:-2147483648"];
    snprintf(name, sizeof name, "EPSG:%d", code);
    return geo->proj_create(geo->context, name);
}

static PJ *replace_system(const GeoLibrary *geo, PJ *old, PJ *altered) {
    if (altered)
        geo->proj_destroy(old);
    return altered ? altered : old;
}

/* The projection's parameters say nothing of its datum, which can move it by hundreds of metres. */
static PJ *system_from_parameters(const GeoLibrary *geo, GTIFDefn *keys) {
    char *parameters = geo->GTIFGetProj4Defn(keys);
    char definition[LONGEST_DEFINITION];
    int length = snprintf(definition, sizeof definition / 2, "%.1000s +type=crs", parameters ? parameters : "");
    geo->GTIFFreeMemory(parameters);
    for (int i = 0; i < keys->TOWGS84Count && i < COUNT_OF(keys->TOWGS84); i++)
        length += snprintf(definition + length, sizeof definition - (size_t)length, "%s%.15g",
                           i ? "," : " +towgs84=", keys->TOWGS84[i]);
    PJ *system = geo->proj_create(geo->context, definition);
    if (!system || keys->TOWGS84Count > 0 || !is_registered(keys->GCS))
        return system;
    PJ *datum = registered_system(geo, keys->GCS);
    system = replace_system(geo, system, datum ? geo->proj_crs_alter_geodetic_crs(geo->context, system, datum) : NULL);
    geo->proj_destroy(datum);
    return system;
}

/* A file may name a registered system and then measure it in another unit. */
static PJ *projected_system(const GeoLibrary *geo, const GTIFDefn *keys) {
    PJ *system = registered_system(geo, keys->PCS);
    PJ *axes = system ? geo->proj_crs_get_coordinate_system(geo->context, system) : NULL;
    double metres = keys->UOMLengthInMeters;
    if (axes)
        geo->proj_cs_get_axis_info(geo->context, axes, 0, NULL, NULL, NULL, &metres, NULL, NULL, NULL);
    geo->proj_destroy(axes);
    if (fabs(metres / keys->UOMLengthInMeters - 1) < 1e-9)
        return system;
    return replace_system(
        geo, system,
        geo->proj_crs_alter_cs_linear_unit(geo->context, system, "unit", keys->UOMLengthInMeters, NULL, NULL));
}

static PJ *system_of(const GeoLibrary *geo, GTIFDefn *keys, char *citations) {
    if (is_registered(keys->PCS))
        return projected_system(geo, keys);
    if (keys->Model == ModelTypeGeographic && is_registered(keys->GCS))
        return registered_system(geo, keys->GCS);
    char *cited = strstr(citations, WKT_CITATION);
    if (!cited)
        return system_from_parameters(geo, keys);
    cited[strcspn(cited, "|")] = '\0';
    return geo->proj_create(geo->context, cited + strlen(WKT_CITATION));
}

static void ignore_message(GTIF *keys, int level, const char *format, ...) {
    (void)keys;
    (void)level;
    (void)format;
}

/* NULL if the keys make no sense. */
static char *describe_system(const GeoLibrary *geo, TIFF *tiff, Tag directory) {
    Tag numbers = read_tag(tiff, TIFFTAG_GEODOUBLEPARAMS, TIFF_DOUBLE);
    char *citations = read_text(tiff, TIFFTAG_GEOASCIIPARAMS);
    ST_TIFF *tags = geo->ST_Create();
    geo->ST_SetKey(tags, TIFFTAG_GEOKEYDIRECTORY, directory.count, STT_SHORT, directory.values);
    if (numbers.count > 0)
        geo->ST_SetKey(tags, TIFFTAG_GEODOUBLEPARAMS, numbers.count, STT_DOUBLE, numbers.values);
    if (citations[0])
        geo->ST_SetKey(tags, TIFFTAG_GEOASCIIPARAMS, (int)strlen(citations) + 1, STT_ASCII, citations);
    TIFFMethod methods;
    geo->GTIFSetSimpleTagsMethods(&methods);
    GTIF *file = geo->GTIFNewWithMethodsEx(tags, &methods, ignore_message, NULL);
    GTIFDefn keys;
    if (file)
        geo->GTIFAttachPROJContext(file, geo->context);
    PJ *system = file && geo->GTIFGetDefn(file, &keys) ? system_of(geo, &keys, citations) : NULL;
    const char *wkt =
        system ? geo->proj_as_wkt(geo->context, system, PJ_WKT2_2019, (const char *[]){"MULTILINE=NO", NULL}) : NULL;
    char *description = wkt ? memory_copy_text(wkt) : NULL;
    geo->proj_destroy(system);
    geo->GTIFFree(file);
    geo->ST_Destroy(tags);
    free(citations);
    return description;
}

bool geotiff_read(Raster *raster, TIFF *tiff, Error *error) {
    char *nodata = read_text(tiff, NODATA_TAG);
    if (!raster_parse_number(nodata, &raster->nodata))
        raster->nodata = NAN;
    free(nodata);
    if (raster->is_rgb)
        raster->nodata = raster_pack_rgb(raster->nodata, raster->nodata, raster->nodata);
    if (!read_place(raster, tiff, error))
        return false;
    Tag directory = read_tag(tiff, TIFFTAG_GEOKEYDIRECTORY, TIFF_SHORT);
    if (raster->is_placed && plain_key(directory, GTRasterTypeGeoKey) == RasterPixelIsPoint)
        raster->affine.origin = affine_apply(&raster->affine, (Vec2){-0.5, -0.5});
    if (raster->crs || !(plain_key(directory, GTModelTypeGeoKey) || plain_key(directory, ProjectedCSTypeGeoKey)))
        return true;
    GeoLibrary geo;
    if (!geo_library_open(&geo, error))
        return false;
    raster->crs = describe_system(&geo, tiff, directory);
    geo_library_close(&geo);
    return raster->crs || error_set(error, "its coordinate system is not one that PROJ knows; name it with --crs");
}

/* Any bytes as a raster, beginning from ESRI ASCII grids. It is refused with a reason, or becomes polygons. */
#include "fuzz.h"

#include "raster/vectorize.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double BREAKS[] = {0, 2, 100};
    VectorizeDef def = {.diagonal = size & 1,
                        .keep_nodata = size & 2,
                        .breaks = BREAKS,
                        .break_count = size & 4 ? COUNT_OF(BREAKS) : 0};
    Raster raster;
    VectorizeCounts counts = {0};
    Error error = {""};
    char *text = NULL;
    size_t length = 0;
    FILE *output = open_memstream(&text, &length);
    bool sound = raster_open(&raster, fuzz_file(data, size), &(RasterDef){0}, &error) &&
                 vectorize_to_geojson(&raster, &def, output, &counts, &error);
    fclose(output);
    fuzz_require(sound || error.message[0], "it is refused with no reason");
    fuzz_require(!sound || (!strstr(text, "nan") && !strstr(text, "inf")), "the GeoJSON has what is no number");
    raster_close(&raster);
    free(text);
    return 0;
}

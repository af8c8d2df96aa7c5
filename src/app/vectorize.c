/* byway vectorize: a raster file to GeoJSON. */
#include "app/app.h"

#include "base/replace.h"
#include "raster/vectorize.h"

/* With more features than this share of its cells, a raster is probably a surface and not classes. */
#define SURFACE_SHARE 0.5

enum { LEAST_SURFACE = 1000 }; /* features */

typedef struct {
    const char *input, *output;
    RasterDef reading;
    VectorizeDef def;
    DoubleArray breaks;
    Raster raster;
    Globe globe;
    VectorizeCounts counts;
} Task;

static bool read_breaks(const char *text, DoubleArray *breaks, Error *error) {
    for (const char *rest = text; rest;) {
        char *end;
        double limit = strtod(rest, &end);
        if (end == rest || !isfinite(limit) || (*end && *end != ',') ||
            (breaks->count > 0 && limit <= array_last(breaks)))
            return error_set(error, "--breaks takes rising numbers, such as 10,20,50, not '%s'", text);
        array_push(breaks, limit);
        rest = *end ? end + 1 : NULL;
    }
    return true;
}

static bool read_options(Task *task, const Options *options, Error *error) {
    if (options->operands.count == 0 || !options->vectorize.output)
        return error_set(error,
                         "vectorize needs a raster and an output, as in: byway vectorize land.tif -o land.geojson");
    task->input = options->operands.items[0];
    task->output = options->vectorize.output;
    double connected = options->vectorize.connected;
    if (connected > 4 && connected < 8)
        return error_set(error, "--connected takes 4 or 8, not '%g'", connected);
    const char *nodata = options->vectorize.nodata;
    char *end = NULL;
    task->reading = (RasterDef){.band = (int)options->vectorize.band,
                                .crs = options->vectorize.crs,
                                .has_nodata = nodata,
                                .nodata = nodata ? strtod(nodata, &end) : 0};
    if (end && *end)
        return error_set(error, "--nodata takes a number, not '%s'", nodata);
    if (!read_breaks(options->vectorize.breaks, &task->breaks, error))
        return false;
    task->def = (VectorizeDef){.diagonal = connected == 8,
                               .keep_nodata = options->vectorize.keep_nodata,
                               .breaks = task->breaks.items,
                               .break_count = task->breaks.count};
    return true;
}

static bool find_globe(Task *task, const Options *options, Error *error) {
    const Raster *raster = &task->raster;
    if (options->vectorize.crs && !raster->is_placed)
        return error_set(error, "%s has no world file to place it in that coordinate system", task->input);
    if (!raster->crs || !raster->is_placed || options->vectorize.keep_crs)
        return true;
    task->def.globe = &task->globe;
    return globe_open(&task->globe, raster->crs, error) ||
           error_prefix(error, "cannot place %s%s", task->input, options->vectorize.crs ? "" : " without --crs");
}

static bool write_features(void *context, FILE *file, Error *error) {
    Task *task = context;
    return vectorize_to_geojson(&task->raster, &task->def, file, &task->counts, error) ||
           error_prefix(error, "cannot vectorize %s", task->input);
}

static bool write_output(Task *task, Error *error) {
    if (strcmp(task->output, "-") != 0)
        return replace_file_by(task->output, write_features, task, error);
    return write_features(task, stdout, error) && app_flush_results(error);
}

static void report(const Task *task) {
    const Raster *raster = &task->raster;
    const VectorizeCounts *counts = &task->counts;
    fprintf(stderr, "Features: %ld, holes: %ld, from %d by %d cells.\n", counts->features, counts->holes, raster->width,
            raster->height);
    if (counts->cells_without_data > 0 && !task->def.keep_nodata)
        fprintf(stderr, "Cells with no data: %ld. --keep-nodata keeps them.\n", counts->cells_without_data);
    if (counts->cells_off_the_globe > 0)
        fprintf(stderr, "Cells left out for reaching off the globe: %ld.\n", counts->cells_off_the_globe);
    if (!raster->is_placed)
        fputs("It has no world file, so coordinates are cells from its top left corner.\n", stderr);
    else if (!raster->crs)
        fputs("It names no coordinate system. Unless its coordinates are degrees, give one with --crs.\n", stderr);
    if (task->def.break_count == 0 && counts->features > LEAST_SURFACE &&
        (double)counts->features > SURFACE_SHARE * raster->width * raster->height)
        fputs("Most cells differ from their neighbours. --breaks sorts them into bands.\n", stderr);
}

int command_vectorize(const Options *options) {
    Task task = {0};
    Error error;
    int status = EXIT_SUCCESS;
    if (!read_options(&task, options, &error)) {
        fprintf(stderr, "byway: %s (see byway --help)\n", error.message);
        status = EXIT_USAGE;
    } else if (raster_open(&task.raster, task.input, &task.reading, &error) && find_globe(&task, options, &error) &&
               write_output(&task, &error)) {
        report(&task);
    } else {
        status = app_fail(&error);
    }
    globe_close(&task.globe);
    raster_close(&task.raster);
    array_free(&task.breaks);
    return status;
}

#include "raster/vectorize.h"

#include "raster/geojson.h"
#include "raster/lattice.h"

#include <float.h>

#define DEGREES_PRECISION 1e-3 /* cells */
#define PLANE_PRECISION 1e-9

enum { MOST_CORNERS = 60000000, MOST_DECIMALS = 15 };
/* A raster that crosses the antimeridian is cut into sheets, each a turn of the globe further east than the last. */
enum { SHEET_COUNT = 3, HOME_SHEET = 1, NO_SHEET = -1 };

typedef struct Job Job;

typedef struct {
    Job *job;
    Vectorizer *vectorizer;
    double shift; /* degrees */
} Sheet;

struct Job {
    Raster *raster;
    const VectorizeDef *def;
    Lattice lattice;
    GeoJson json;
    VectorizeCounts *counts;
    Sheet sheets[SHEET_COUNT];
    double *cells, *masked;
    int *sheet_of_cell;
};

/* A float of 0.7 is a little under 0.7, yet whoever breaks there means it to be at the break. */
static int band_of(const Raster *raster, const VectorizeDef *def, double cell) {
    int low = 0;
    int high = def->break_count;
    while (low < high) {
        int middle = (low + high) / 2;
        double limit = def->breaks[middle];
        if (cell >= (raster->is_single_precision && fabs(limit) < FLT_MAX ? (float)limit : limit))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int vectorize_classify(const Raster *raster, const VectorizeDef *def, double *cells) {
    int without_data = 0;
    for (double *cell = cells; cell < cells + raster->width; cell++) {
        if (raster_has_data(raster, *cell)) {
            *cell = def->break_count > 0 ? band_of(raster, def, *cell) : *cell;
            continue;
        }
        without_data++;
        if (!def->keep_nodata)
            *cell = CELL_SKIPPED;
        else if (def->break_count > 0 || !isfinite(*cell))
            *cell = CELL_NULL;
    }
    return without_data;
}

static bool is_index(double value, int count) {
    return value >= 0 && value < count && value == floor(value);
}

static void write_colour(Job *job, double value) {
    int colour = raster_colour(job->raster, value);
    if (colour < 0)
        return;
    char text[sizeof "#ffffffff"];
    snprintf(text, sizeof text, "#%06x", (unsigned)colour);
    geojson_text(&job->json, "colour", text);
}

static void write_properties(Job *job, double value) {
    const VectorizeDef *def = job->def;
    geojson_number(&job->json, "value", value, job->raster->is_single_precision);
    if (is_index(value, def->name_count))
        geojson_text(&job->json, "name", def->names[(int)value]);
    for (const char *const *label = def->labels; label && *label; label += 2)
        geojson_text(&job->json, label[0], label[1]);
    if (def->break_count == 0) {
        write_colour(job, value);
        return;
    }
    geojson_number(&job->json, "from", is_index(value - 1, def->break_count) ? def->breaks[(int)value - 1] : NAN,
                   false);
    geojson_number(&job->json, "to", is_index(value, def->break_count) ? def->breaks[(int)value] : NAN, false);
}

static void write_point(const Sheet *sheet, GridPoint point) {
    Job *job = sheet->job;
    Vec2 place = lattice_place(&job->lattice, point);
    geojson_point(&job->json, (Vec2){place.x + sheet->shift, place.y});
    job->counts->points++;
}

/* The next line of the lattice on the way, or the goal if that comes first. */
static int next_stop(int from, int to, int step) {
    if (from <= to)
        return (int)lesser((from & -step) + step, to);
    return (int)greater((from - 1) & -step, to);
}

static void write_ring(const Sheet *sheet, const GridPoint *corners, int count) {
    const Lattice *lattice = &sheet->job->lattice;
    GridPoint at = corners[0];
    geojson_open_list(&sheet->job->json);
    write_point(sheet, at);
    for (int i = 1; i <= count; i++) {
        GridPoint goal = corners[lattice->is_mirrored ? count - i : i < count ? i : 0];
        while (at.column != goal.column || at.row != goal.row) {
            at = (GridPoint){next_stop(at.column, goal.column, lattice->step),
                             next_stop(at.row, goal.row, lattice->step)};
            write_point(sheet, at);
        }
    }
    geojson_close_list(&sheet->job->json);
}

/* With diagonals every feature is a MultiPolygon, since a GIS wants one type to a layer. */
static void write_shape(void *context, const Shape *shape) {
    const Sheet *sheet = context;
    Job *job = sheet->job;
    geojson_begin_feature(&job->json);
    write_properties(job, shape->value);
    geojson_begin_geometry(&job->json, job->def->diagonal ? "MultiPolygon" : "Polygon");
    if (job->def->diagonal)
        geojson_open_list(&job->json);
    for (int part = 0; part < shape->part_ends.count; part++) {
        geojson_open_list(&job->json);
        for (int ring = shape_part_start(shape, part); ring < shape->part_ends.items[part]; ring++) {
            int start = shape_ring_start(shape, ring);
            write_ring(sheet, shape->points.items + start, shape->ring_ends.items[ring] - start);
        }
        geojson_close_list(&job->json);
    }
    if (job->def->diagonal)
        geojson_close_list(&job->json);
    geojson_end_feature(&job->json);
    job->counts->features++;
    job->counts->holes += shape->ring_ends.count - shape->part_ends.count;
}

/* At the rim of a map of the world, a cell may have corners that are nowhere, or be folded over itself. */
static int find_sheet(Job *job, int column, int row) {
    const GridPoint points[] = {{column, row}, {column, row + 1}, {column + 1, row + 1}, {column + 1, row}};
    Vec2 corners[COUNT_OF(points)];
    for (int i = 0; i < COUNT_OF(points); i++)
        corners[i] = lattice_place(&job->lattice, points[i]);
    double longitude = 0;
    for (int i = 0; i < COUNT_OF(points); i++) {
        double turn = vec2_cross(vec2_subtract(corners[(i + 1) % 4], corners[i]),
                                 vec2_subtract(corners[(i + 3) % 4], corners[i]));
        longitude += (job->lattice.is_mirrored ? turn < 0 : turn > 0) ? corners[i].x / 4 : NAN;
    }
    if (isfinite(longitude))
        return HOME_SHEET + (longitude > 180) - (longitude < -180);
    job->counts->cells_off_the_globe++;
    return NO_SHEET;
}

static void deal_row(Job *job, int row) {
    int width = job->raster->width;
    for (int column = 0; column < width; column++)
        job->sheet_of_cell[column] = job->cells[column] == CELL_SKIPPED ? NO_SHEET : find_sheet(job, column, row);
    for (int sheet = 0; sheet < SHEET_COUNT; sheet++) {
        for (int column = 0; column < width; column++)
            job->masked[column] = job->sheet_of_cell[column] == sheet ? job->cells[column] : CELL_SKIPPED;
        vectorizer_add_row(job->sheets[sheet].vectorizer, job->masked);
    }
}

static int corners_held(const Job *job) {
    int count = 0;
    for (int sheet = 0; sheet < SHEET_COUNT; sheet++)
        count += vectorizer_corners_held(job->sheets[sheet].vectorizer);
    return count;
}

static bool scan_rows(Job *job, Error *error) {
    for (int row = 0; row < job->raster->height && !ferror(job->json.file); row++) {
        if (!raster_read_row(job->raster, job->cells, error))
            return false;
        job->counts->cells_without_data += vectorize_classify(job->raster, job->def, job->cells);
        if (job->lattice.overflows)
            deal_row(job, row);
        else
            vectorizer_add_row(job->sheets[HOME_SHEET].vectorizer, job->cells);
        if (corners_held(job) > MOST_CORNERS)
            return error_set(error, "by row %d its unfinished shapes have over 60 million corners; cut it up", row);
    }
    for (int sheet = 0; sheet < SHEET_COUNT; sheet++)
        vectorizer_finish(job->sheets[sheet].vectorizer);
    geojson_end(&job->json);
    return true;
}

static int decimals_for(const Lattice *lattice) {
    double needed = ceil(-log10(lattice->cell_size * (lattice->globe ? DEGREES_PRECISION : PLANE_PRECISION)));
    return (int)clamp(needed, GEOJSON_USUAL_DECIMALS, MOST_DECIMALS);
}

bool vectorize_to_geojson(Raster *raster, const VectorizeDef *def, FILE *file, VectorizeCounts *counts, Error *error) {
    *counts = (VectorizeCounts){0};
    Job job = {.raster = raster, .def = def, .counts = counts};
    if (!lattice_make(&job.lattice, raster, def->globe, error))
        return false;
    job.json = geojson_begin(file, decimals_for(&job.lattice), def->globe || !raster->is_placed ? NULL : raster->crs);
    job.cells = NEW_MANY(double, raster->width);
    job.masked = NEW_MANY(double, raster->width);
    job.sheet_of_cell = NEW_MANY(int, raster->width);
    for (int i = 0; i < SHEET_COUNT; i++) {
        VectorizerDef scan = {raster->width, def->diagonal, write_shape, &job.sheets[i]};
        job.sheets[i] = (Sheet){&job, vectorizer_create(&scan), 360 * (HOME_SHEET - i)};
    }
    bool sound = scan_rows(&job, error);
    for (int i = 0; i < SHEET_COUNT; i++)
        vectorizer_free(job.sheets[i].vectorizer);
    free(job.cells);
    free(job.masked);
    free(job.sheet_of_cell);
    lattice_free(&job.lattice);
    return sound;
}

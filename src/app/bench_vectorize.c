/* `byway vectorize` beside gdal_polygonize.py. Each is a whole process that reads the same raster and writes GeoJSON.
 */
#include "app/bench.h"

#include "app/interrupt.h"
#include "base/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define USUAL_RASTER "../shared/data/rasters/zion_nlcd.tif"

enum { OWN_RUNS = 5, NOT_INSTALLED = -1 };

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

/* Its processor time, NOT_INSTALLED, or NaN if it fails. */
static double time_program(const char *const *words, const char *output) {
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&silence, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, words[0], &silence, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&silence);
    if (failure)
        return NOT_INSTALLED;
    int status;
    struct rusage usage;
    bool sound = TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage)) == child && status == 0;
    unlink(output);
    return sound ? seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime) : NAN;
}

static bool compare(Bench *bench, const char *raster, const char *output, Error *error) {
    double own = 0;
    for (int run = 0; run < OWN_RUNS; run++)
        own += time_program((const char *[]){"/proc/self/exe", "vectorize", raster, "-o", output, NULL}, output);
    own /= OWN_RUNS;
    if (!(own > 0))
        return error_set(error, "byway vectorize fails on %s; run it to see why", raster);
    bench_print(bench, "vectorize_ms", "byway vectorize", 1000 * own, "ms");
    double theirs = time_program((const char *[]){"gdal_polygonize.py", "-q", raster, output, NULL}, output);
    if (theirs == NOT_INSTALLED) {
        fputs("gdal_polygonize.py is not installed, so there is nothing to compare with.\n", stderr);
        return true;
    }
    if (isnan(theirs))
        return error_set(error, "gdal_polygonize.py fails on %s", raster);
    bench_print(bench, "gdal_polygonize_ms", "gdal_polygonize.py", 1000 * theirs, "ms");
    bench_print(bench, "vectorize_speedup", "The vectoriser is faster by", theirs / own, "times");
    return true;
}

bool bench_vectorize(Bench *bench, Error *error) {
    char usual[PATH_MAX];
    path_compose(usual, "%s/" USUAL_RASTER, bench->root);
    if (!bench->options->raster && access(usual, R_OK) != 0) {
        const char *advice = "to time the vectoriser, name a raster with --raster";
        if (bench->options->filter)
            return error_set(error, "%s", advice);
        fprintf(stderr, "Skipped: %s.\n", advice);
        return true;
    }
    char folder[PATH_MAX];
    char output[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    path_compose(folder, "%s/byway-bench-XXXXXX", temporary ? temporary : "/tmp");
    interrupt_defer(true);
    if (!mkdtemp(folder))
        return error_set(error, "cannot make %s: %s", folder, strerror(errno));
    path_compose(output, "%s/out.geojson", folder);
    bool sound = compare(bench, bench->options->raster ? bench->options->raster : usual, output, error);
    rmdir(folder);
    interrupt_defer(false);
    return sound;
}

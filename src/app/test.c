/* byway test: finds scenario tests and runs each in a Lua state and a world of its own. */
#include "api/script_cache.h"
#include "app/app.h"

#include "app/failure.h"
#include "app/junit.h"
#include "app/test_file.h"
#include "base/clock.h"
#include "base/replace.h"

#include <errno.h>
#include <fts.h>
#include <unistd.h>

#define TEST_SUFFIX "_test.lua"
#define WATCH_PAUSE 0.05 /* s */

typedef struct {
    const Options *options;
    const char *root;
    Watcher *watcher; /* NULL unless watching */
    TestReports reports;
    int counts[TEST_SKIPPED + 1];
    bool is_unheard; /* the results cannot be printed, so no more tests are run */
} Suite;

static void flush_results(Suite *suite) {
    Error error;
    if (app_flush_results(&error))
        return;
    app_fail(&error);
    suite->is_unheard = true;
}

/* Takes the details, which may be NULL. */
static void report(Suite *suite, const char *file, const char *name, TestResult result, const char *message,
                   char *details, double seconds) {
    static const char *const labels[] = {"ok  ", "FAIL", "skip"};
    printf("%s %s: %s\n", labels[result], file, name);
    if (result != TEST_PASSED)
        printf("%s%s\n%s", result == TEST_SKIPPED ? "skipped: " : FAILURE_INDENT, message, details ? details : "");
    flush_results(suite);
    suite->counts[result]++;
    array_push(&suite->reports, (TestReport){memory_copy_text(file), memory_copy_text(name), memory_copy_text(message),
                                             details, result, seconds});
}

static void watch(const Suite *suite, const char *path) {
    if (suite->watcher)
        watcher_add(suite->watcher, path);
}

static void run_seed(const TestFile *file, const TestCase *test, int index, uint64_t seed, Verdict *verdict) {
    *verdict = (Verdict){.result = TEST_FAILED, .seed = seed};
    Scripts *scripts = test_file_load(file, test, seed, &verdict->why);
    if (scripts)
        testing_run(scripts, index, verdict);
    test_file_unload(file, scripts);
}

/* The first seed that fails is told in full, and the others are listed. */
static void run_test(Suite *suite, const TestFile *file, const TestCase *test, int index) {
    double began = clock_seconds();
    Failure failure = {.options = suite->options, .path = file->path, .name = test->name};
    failure.seed_count = (int)greater(greater(test->seed_count, suite->options->seeds), 1);
    for (int i = 0; i < failure.seed_count && failure.verdict.result != TEST_SKIPPED; i++) {
        uint64_t seed = (uint64_t)suite->options->seed + (uint64_t)i;
        Verdict verdict;
        run_seed(file, test, index, seed, &verdict);
        if (failure.seeds.count == 0)
            failure.verdict = verdict;
        if (verdict.result == TEST_FAILED)
            array_push(&failure.seeds, seed);
    }
    const Verdict *verdict = &failure.verdict;
    report(suite, file->path, test->name, verdict->result, verdict->why.message,
           verdict->result == TEST_FAILED ? failure_describe(&failure) : NULL, clock_seconds() - began);
    array_free(&failure.seeds);
}

static void run_file(Suite *suite, const char *path) {
    TestFile file;
    test_file_open(&file, suite->options, suite->root, path);
    file.watcher = suite->watcher;
    file.cache = script_cache_create();
    array_each(mod, &file.mods)
        watch(suite, *mod);
    Error error = {"it declares no test"};
    Scripts *listing = test_file_load(&file, NULL, (uint64_t)suite->options->seed, &error);
    int index = 0;
    for (TestCase test; listing && !suite->is_unheard && testing_case(listing, index, &test); index++) {
        if (!suite->options->filter || strstr(test.name, suite->options->filter))
            run_test(suite, &file, &test, index);
        array_free(&test.settings);
    }
    if (index == 0)
        report(suite, path, "loading", TEST_FAILED, error.message, NULL, 0);
    test_file_unload(&file, listing);
    script_cache_free(file.cache);
    test_file_close(&file);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool name_ends_in(const FTSENT *entry, const char *suffix) {
    size_t length = strlen(suffix);
    return entry->fts_namelen >= length && strcasecmp(entry->fts_name + entry->fts_namelen - length, suffix) == 0;
}

static bool is_test_file(const FTSENT *entry) {
    int kind = entry->fts_info;
    bool is_folder = kind == FTS_D || kind == FTS_DP || kind == FTS_DC || kind == FTS_DNR;
    return !is_folder && (entry->fts_level == 0 || name_ends_in(entry, TEST_SUFFIX));
}

static bool run_path(Suite *suite, const char *path, Error *error) {
    if (access(path, R_OK) != 0)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    int files = 0;
    for (FTSENT *entry = fts_read(tree); entry && !suite->is_unheard; entry = fts_read(tree)) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
            continue;
        }
        if (entry->fts_info == FTS_D || (entry->fts_info == FTS_F && strcasestr(entry->fts_name, ".lua")))
            watch(suite, entry->fts_path);
        if (entry->fts_info == FTS_DNR)
            report(suite, entry->fts_path, "looking for tests", TEST_FAILED, strerror(entry->fts_errno), NULL, 0);
        if (is_test_file(entry)) {
            run_file(suite, entry->fts_path);
            files++;
        } else if (entry->fts_info == FTS_F && name_ends_in(entry, TEST_SUFFIX ".txt")) {
            fprintf(stderr, "warning: %s is not run; rename it to end in " TEST_SUFFIX "\n", entry->fts_path);
        }
    }
    fts_close(tree);
    return files > 0 || error_set(error, "there is no *" TEST_SUFFIX " file in %s", path);
}

static bool run_all(Suite *suite, Error *error) {
    const Options *options = suite->options;
    if (options->junit && !replace_is_possible(options->junit, error))
        return false;
    if (options->operands.count == 0 && !run_path(suite, ".", error))
        return false;
    array_each(path, &options->operands)
        if (!suite->is_unheard && !run_path(suite, *path, error))
            return false;
    if (suite->reports.count == 0)
        return error_set(error, "no test has '%s' in its name", options->filter);
    return !options->junit || suite->is_unheard || junit_write(options->junit, &suite->reports, error);
}

static void print_counts(Suite *suite) {
    printf("%d passed, %d failed", suite->counts[TEST_PASSED], suite->counts[TEST_FAILED]);
    printf(suite->counts[TEST_SKIPPED] ? ", %d skipped\n" : "\n", suite->counts[TEST_SKIPPED]);
    flush_results(suite);
}

typedef enum { SUITE_PASSED, SUITE_FAILED, SUITE_UNHEARD } SuiteResult;

static SuiteResult run_suite(const Options *options, const char *root, Watcher *watcher) {
    Suite suite = {.options = options, .root = root, .watcher = watcher};
    Error error;
    bool sound = run_all(&suite, &error);
    if (!sound)
        app_fail(&error);
    if (!suite.is_unheard)
        print_counts(&suite);
    array_each(each, &suite.reports) {
        free(each->file);
        free(each->name);
        free(each->message);
        free(each->details);
    }
    array_free(&suite.reports);
    if (suite.is_unheard)
        return SUITE_UNHEARD;
    return sound && suite.counts[TEST_FAILED] == 0 ? SUITE_PASSED : SUITE_FAILED;
}

/* With --watch it ends only when it is interrupted, or when nobody reads its output any more. */
int command_test(const Options *options, const char *root) {
    Watcher *watcher = options->watch ? watcher_create() : NULL;
    SuiteResult outcome = run_suite(options, root, watcher);
    while (watcher && outcome != SUITE_UNHEARD) {
        const char *saved = watcher_next_change(watcher, clock_seconds());
        if (saved) {
            fprintf(stderr, "\n%s changed\n", saved);
            watcher_skip_changes(watcher);
            outcome = run_suite(options, root, watcher);
        }
        clock_sleep(WATCH_PAUSE);
    }
    watcher_destroy(watcher);
    return outcome == SUITE_PASSED ? EXIT_SUCCESS : EXIT_FAILURE;
}

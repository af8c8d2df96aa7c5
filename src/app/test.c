/* byway test: finds scenario tests and runs each in a Lua state and a world of its own. */
#include "app/app.h"

#include "app/junit.h"
#include "base/clock.h"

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
} Suite;

static void report(Suite *suite, const char *file, const char *name, TestResult result, const char *message,
                   double seconds) {
    static const char *const labels[] = {"ok  ", "FAIL", "skip"};
    printf("%s %s: %s\n", labels[result], file, name);
    if (result != TEST_PASSED)
        printf("%s%s\n", result == TEST_SKIPPED ? "skipped: " : "     ", message);
    fflush(stdout);
    suite->counts[result]++;
    array_push(&suite->reports, (TestReport){memory_copy_text(file), memory_copy_text(name), memory_copy_text(message),
                                             result, seconds});
}

/* A test that lies in a mod's folder, or in a folder within that, is run with the mod. */
static bool find_own_mod(const char *file, char *folder) {
    snprintf(folder, PATH_MAX, "%s%s", file[0] == '/' ? "" : "./", file);
    for (int depth = 0; depth < 2 && strrchr(folder, '/'); depth++) {
        *strrchr(folder, '/') = '\0';
        char entry[PATH_MAX + sizeof "/init.lua"];
        snprintf(entry, sizeof entry, "%s/init.lua", folder);
        if (access(entry, R_OK) == 0)
            return true;
    }
    return false;
}

static void watch(const Suite *suite, const char *path) {
    if (suite->watcher)
        watcher_add(suite->watcher, path);
}

static void unload(const Suite *suite, Scripts *scripts) {
    if (!scripts)
        return;
    if (suite->watcher)
        app_watch_scripts(suite->watcher, scripts);
    scripts_free(scripts);
}

static Scripts *load(const Suite *suite, const Words *mods, const char *file, Error *error) {
    ScriptsDef def = {.root = suite->root,
                      .mods = mods->items,
                      .mod_count = mods->count,
                      .seed = (uint64_t)suite->options->seed,
                      .quiet = true};
    Scripts *scripts = scripts_create(&def, error);
    if (!scripts || scripts_load_tests(scripts, file, error))
        return scripts;
    unload(suite, scripts);
    return NULL;
}

static void run_one(Suite *suite, const Words *mods, const char *file, int index, const char *name) {
    double began = clock_seconds();
    Error error = {""};
    Scripts *scripts = load(suite, mods, file, &error);
    TestResult result = scripts ? scripts_run_test(scripts, index, &error) : TEST_FAILED;
    if (scripts && result == TEST_FAILED) {
        const World *world = scripts_world(scripts);
        Error cause = error;
        error_set(&error, "%s (at %.1f s, seed %llu)", cause.message, world_time(world),
                  (unsigned long long)world->traffic->seed);
    }
    report(suite, file, name, result, error.message, clock_seconds() - began);
    unload(suite, scripts);
}

static void run_file(Suite *suite, const char *file) {
    Words mods = {0};
    char own_mod[PATH_MAX];
    array_each(mod, &suite->options->mods)
        array_push(&mods, *mod);
    if (find_own_mod(file, own_mod))
        array_push(&mods, own_mod);
    array_each(mod, &mods)
        watch(suite, *mod);
    Error error = {"it declares no test"};
    Scripts *listing = load(suite, &mods, file, &error);
    if (!listing || !scripts_test_name(listing, 0))
        report(suite, file, "loading", TEST_FAILED, error.message, 0);
    for (int i = 0; listing && scripts_test_name(listing, i); i++) {
        const char *name = scripts_test_name(listing, i);
        if (!suite->options->filter || strstr(name, suite->options->filter))
            run_one(suite, &mods, file, i, name);
    }
    unload(suite, listing);
    array_free(&mods);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_test_file(const FTSENT *entry) {
    size_t suffix = strlen(TEST_SUFFIX);
    bool named_so =
        entry->fts_namelen >= suffix && strcmp(entry->fts_name + entry->fts_namelen - suffix, TEST_SUFFIX) == 0;
    return entry->fts_info == FTS_F && (entry->fts_level == 0 || named_so);
}

static bool run_path(Suite *suite, const char *path, Error *error) {
    if (access(path, R_OK) != 0)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    int files = 0;
    for (FTSENT *entry = fts_read(tree); entry; entry = fts_read(tree)) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            fts_set(tree, entry, FTS_SKIP);
        } else if (is_test_file(entry)) {
            run_file(suite, entry->fts_path);
            files++;
        } else if (entry->fts_info == FTS_F && strstr(entry->fts_name, ".lua")) {
            watch(suite, entry->fts_path);
        }
    }
    fts_close(tree);
    return files > 0 || error_set(error, "there is no *" TEST_SUFFIX " file in %s", path);
}

static bool run_all(Suite *suite, Error *error) {
    const Options *options = suite->options;
    if (options->operands.count == 0 && !run_path(suite, ".", error))
        return false;
    array_each(path, &options->operands)
        if (!run_path(suite, *path, error))
            return false;
    if (suite->reports.count == 0)
        return error_set(error, "no test has '%s' in its name", options->filter);
    return !options->junit || junit_write(options->junit, &suite->reports, error);
}

static bool run_suite(const Options *options, const char *root, Watcher *watcher) {
    Suite suite = {.options = options, .root = root, .watcher = watcher};
    Error error;
    bool sound = run_all(&suite, &error);
    if (!sound)
        app_fail(&error);
    printf("%d passed, %d failed", suite.counts[TEST_PASSED], suite.counts[TEST_FAILED]);
    printf(suite.counts[TEST_SKIPPED] ? ", %d skipped\n" : "\n", suite.counts[TEST_SKIPPED]);
    array_each(each, &suite.reports) {
        free(each->file);
        free(each->name);
        free(each->message);
    }
    array_free(&suite.reports);
    return sound && suite.counts[TEST_FAILED] == 0;
}

/* With --watch it ends only when it is interrupted, or when nobody reads its output any more. */
int command_test(const Options *options, const char *root) {
    Watcher *watcher = options->watch ? watcher_create() : NULL;
    bool passed = run_suite(options, root, watcher);
    while (watcher && fflush(stdout) == 0 && !ferror(stdout)) {
        const char *saved = watcher_next_change(watcher, clock_seconds());
        if (saved) {
            fprintf(stderr, "\n%s changed\n", saved);
            passed = run_suite(options, root, watcher);
        }
        clock_sleep(WATCH_PAUSE);
    }
    watcher_destroy(watcher);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

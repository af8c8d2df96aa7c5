#include "app/test_file.h"

#include "app/app.h"

#include <unistd.h>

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

void test_file_open(TestFile *file, const Options *options, const char *root, const char *path) {
    *file = (TestFile){.root = root, .path = path};
    array_each(mod, &options->mods)
        array_push(&file->mods, *mod);
    if (find_own_mod(path, file->own_mod))
        array_push(&file->mods, file->own_mod);
}

void test_file_close(TestFile *file) {
    array_free(&file->mods);
}

Scripts *test_file_load(const TestFile *file, const TestCase *test, uint64_t seed, Error *error) {
    ScriptsDef def = {.root = file->root,
                      .mods = file->mods.items,
                      .mod_count = file->mods.count,
                      .settings = test ? test->settings.items : NULL,
                      .setting_count = test ? test->settings.count : 0,
                      .seed = seed,
                      .quiet = true,
                      .cache = file->cache};
    Scripts *scripts = scripts_create(&def, error);
    if (!scripts || testing_load(scripts, file->path, error))
        return scripts;
    test_file_unload(file, scripts);
    return NULL;
}

void test_file_unload(const TestFile *file, Scripts *scripts) {
    if (!scripts)
        return;
    if (file->watcher)
        app_watch_scripts(file->watcher, scripts);
    scripts_free(scripts);
}

static Scripts *open_moment(const TestFile *file, Scripts *listing, const Options *options, Error *error) {
    TestCase test;
    int index = 0;
    for (; testing_case(listing, index, &test) && strcmp(test.name, options->test) != 0; index++)
        array_free(&test.settings);
    if (!test.name) {
        error_set(error, "%s has no test called '%s'", file->path, options->test);
        return NULL;
    }
    Scripts *scripts = test_file_load(file, &test, (uint64_t)options->seed, error);
    array_free(&test.settings);
    if (!scripts)
        return NULL;
    testing_run_up_to(scripts, index, options->at);
    world_start(scripts_world(scripts));
    return scripts;
}

Scripts *test_file_open_moment(const Options *options, const char *root, Error *error) {
    TestFile file;
    test_file_open(&file, options, root, options_world(options));
    Scripts *listing = test_file_load(&file, NULL, (uint64_t)options->seed, error);
    Scripts *scripts = listing ? open_moment(&file, listing, options, error) : NULL;
    test_file_unload(&file, listing);
    test_file_close(&file);
    return scripts;
}

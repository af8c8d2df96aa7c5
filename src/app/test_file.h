/* A file of scenario tests, with the mods that it runs with. */
#pragma once

#include "api/testing.h"
#include "app/options.h"
#include "platform/watcher.h"

typedef struct {
    const char *root, *path;
    Words mods;
    char own_mod[PATH_MAX];
    Watcher *watcher;          /* that is told of each script that is read; may be NULL */
    struct ScriptCache *cache; /* may be NULL */
} TestFile;

void test_file_open(TestFile *file, const Options *options, const char *root, const char *path);
void test_file_close(TestFile *file);
/* Fresh scripts in which the file has run, with the settings of `test` if it is given. NULL on failure. */
Scripts *test_file_load(const TestFile *file, const TestCase *test, uint64_t seed, Error *error);
void test_file_unload(const TestFile *file, Scripts *scripts);

/* The world of the test that the options name, at the moment that they name. NULL on failure. */
Scripts *test_file_open_moment(const Options *options, const char *root, Error *error);

#include "app/outputs.h"

#include "api/scripts.h"
#include "app/flags.h"
#include "base/folders.h"
#include "save/file.h"

#include <sys/stat.h>
#include <unistd.h>

/* NULL unless the flag names a place to write, and was given. */
static const char *place_of(const Options *options, const Flag *flag) {
    bool is_place = flag->takes == TAKES_TEXT && (strstr(flag->value, "FILE") || strcmp(flag->value, "DIR") == 0);
    if (!is_place || !(flag->commands & options->command) || flag->offset == offsetof(Options, raster))
        return NULL;
    return *(const char *const *)((const char *)options + flag->offset);
}

/* NULL also for a folder, a device or a pipe, in which nothing is replaced. */
static const char *file_of(const Options *options, const Flag *flag) {
    const char *path = place_of(options, flag);
    struct stat status;
    if (!path || !strstr(flag->value, "FILE") || strcmp(path, "-") == 0)
        return NULL;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ? path : NULL;
}

static bool is_among(const char *path, const Words *inputs) {
    array_each(input, inputs)
        if (access(*input, F_OK) == 0 && paths_are_one(path, *input))
            return true;
    return false;
}

/* A shell pattern after --junit makes the first test its value. */
static bool is_script(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".lua") == 0 && access(path, F_OK) == 0;
}

static bool is_input(const Options *options, const char *root, const char *path) {
    bool is_bundled =
        options->command == COMMAND_RUN && !options->test && scripts_bundle_world(root, options_world(options));
    return (!is_bundled && is_among(path, &options->operands)) || is_among(path, &options->mods);
}

static bool check_file(const Options *options, const char *root, const Flag *flag, const char *path, Error *error) {
    bool saves_again = path == options->save && save_file_is_one(path);
    if (!saves_again && is_input(options, root, path))
        return error_set(error, "%s would replace the input, %s", flag->name, path);
    if (is_script(path))
        return error_set(error, "%s would replace a script, %s", flag->name, path);
    for (const Flag *other = FLAGS; other < flag; other++) {
        const char *rival = file_of(options, other);
        if (rival && paths_are_one(path, rival))
            return error_set(error, "%s and %s would both write %s", other->name, flag->name, path);
    }
    return true;
}

bool outputs_check(const Options *options, const char *root, Error *error) {
    flags_each(flag) {
        const char *place = place_of(options, flag);
        if (place && strcmp(place, "-") == 0 && !strstr(flag->value, "|-"))
            return error_set(error, "%s takes %s, not '-'", flag->name, flag->value);
        const char *file = file_of(options, flag);
        if (file && !check_file(options, root, flag, file, error))
            return false;
    }
    return true;
}

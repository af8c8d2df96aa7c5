#include "app/app.h"

#include "app/flags.h"
#include "app/interrupt.h"
#include "app/outputs.h"
#include "base/folders.h"
#include "base/pages.h"
#include "base/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/auxv.h>
#include <unistd.h>

static bool has_scripts(const char *folder) {
    char first_script[PATH_MAX];
    path_compose(first_script, "%s/scripts/init.lua", folder);
    return access(first_script, R_OK) == 0;
}

/* Installed, the program is PREFIX/bin/byway and its root PREFIX/share/byway. In a checkout the root is above it. */
static bool find_root(char *root, Error *error) {
    char folder[PATH_MAX];
    const char *as_started = (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    if (!realpath("/proc/self/exe", folder) && !realpath(as_started, folder))
        return error_set(error, "cannot find the program's own folder: %s", strerror(errno));
    for (char *slash = strrchr(folder, '/'); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        path_compose(root, "%s/share/byway", folder);
        if (has_scripts(root))
            return true;
        path_compose(root, "%s", folder);
        if (has_scripts(root))
            return true;
    }
    return error_set(error, "cannot find scripts/init.lua in any folder above the program, or in share/byway there");
}

static int refuse_command_line(const Error *error) {
    fprintf(stderr, "byway: %s (see byway --help)\n", error->message);
    return EXIT_USAGE;
}

static int carry_out_with_scripts(const Options *options) {
    Error error;
    char root[PATH_MAX];
    if (!find_root(root, &error))
        return app_fail(&error);
    if (!outputs_check(options, root, &error))
        return refuse_command_line(&error);
    pages_prefer_large();
    threads_use((int)lesser(options->threads, threads_processors()));
    switch (options->command) {
    case COMMAND_COMPLETE:
        return command_complete(options, root);
    case COMMAND_MOD:
        return command_mod(options, root);
    case COMMAND_SWEEP:
        return command_sweep(options, root);
    case COMMAND_BENCH:
        return command_bench(options, root);
    case COMMAND_PLAY:
        return command_play(options, root);
    case COMMAND_TEST:
        return command_test(options, root);
    default:
        return command_run(options, root);
    }
}

static int carry_out(const Options *options) {
    Error error;
    switch (options->command) {
    case COMMAND_HELP:
        return command_help(options);
    case COMMAND_VERSION:
        puts("byway " BYWAY_VERSION);
        return EXIT_SUCCESS;
    case COMMAND_API:
        (options->types ? scripts_write_types : scripts_write_reference)(stdout);
        return EXIT_SUCCESS;
    case COMMAND_VECTORIZE:
        return outputs_check(options, NULL, &error) ? command_vectorize(options) : refuse_command_line(&error);
    default:
        return carry_out_with_scripts(options);
    }
}

/* A file that was given the number of a closed stream would get what is printed. Writing to these fails instead. */
static void fill_closed_streams(void) {
    int file;
    do
        file = open("/dev/null", O_RDONLY);
    while (file >= 0 && file <= STDERR_FILENO);
    if (file >= 0)
        close(file);
}

int main(int count, char **arguments) {
    fill_closed_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    interrupt_listen();
    Options options;
    Error error;
    int status = options_parse(&options, count, arguments, &error) ? carry_out(&options) : refuse_command_line(&error);
    options_free(&options);
    return app_flush_results(&error) ? status : app_fail(&error);
}

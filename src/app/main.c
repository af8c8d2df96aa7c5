#include "app/app.h"

#include "base/threads.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/* The nearest folder above the program that holds the stock scripts. */
static bool find_root(char *root, Error *error) {
    if (!realpath("/proc/self/exe", root))
        return error_set(error, "cannot find the program's own folder: %s", strerror(errno));
    for (char *slash = strrchr(root, '/'); slash; slash = strrchr(root, '/')) {
        *slash = '\0';
        char first_script[PATH_MAX + sizeof "/scripts/init.lua"];
        snprintf(first_script, sizeof first_script, "%s/scripts/init.lua", root);
        if (access(first_script, R_OK) == 0)
            return true;
    }
    return error_set(error, "cannot find scripts/init.lua in any folder above the program");
}

static int carry_out(const Options *options) {
    if (options->help) {
        options_print_help();
        return EXIT_SUCCESS;
    }
    if (options->command == COMMAND_API) {
        (options->types ? scripts_write_types : scripts_write_reference)(stdout);
        return EXIT_SUCCESS;
    }
    if (options->command == COMMAND_VECTORIZE)
        return command_vectorize(options);
    Error error;
    char root[PATH_MAX];
    if (!find_root(root, &error))
        return app_fail(&error);
    threads_use((int)lesser(options->threads, threads_processors()));
    if (options->command == COMMAND_MOD)
        return command_mod(options, root);
    if (options->command == COMMAND_SWEEP)
        return command_sweep(options, root);
    if (options->command == COMMAND_BENCH)
        return command_bench(options, root);
    if (options->command == COMMAND_PLAY)
        return command_play(options, root);
    return options->command == COMMAND_TEST ? command_test(options, root) : command_run(options, root);
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Options options;
    Error error;
    int status = EXIT_USAGE;
    if (options_parse(&options, count, arguments, &error))
        status = carry_out(&options);
    else
        fprintf(stderr, "byway: %s (see byway --help)\n", error.message);
    options_free(&options);
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS) {
        error_set(&error, "cannot write to standard output: %s", strerror(errno));
        status = app_fail(&error);
    }
    return status;
}

/* byway mod: starting a mod, and choosing among the installed ones. */
#include "app/app.h"

#include "api/scaffold.h"
#include "base/folders.h"
#include "base/quoting.h"

static void suggest(const char *command, const char *folder, const char *about) {
    printf("  %s ", command);
    quote_shell(stdout, folder, strlen(folder));
    puts(about);
}

static int make_mod(const char *root, const char *folder) {
    Error error;
    if (!scaffold_write(root, folder, &error))
        return app_fail(&error);
    printf("Made a mod in %s. Begin with its init.lua.\n", folder);
    suggest("byway test", folder, "     runs its test");
    suggest("byway --mod", folder, "    shows it at work, and reloads it whenever you save");
    return EXIT_SUCCESS;
}

static bool list_mods(const Scripts *scripts, Error *error) {
    char folder[PATH_MAX];
    folder_of_user(folder, "mods");
    scaffold_list_installed(scripts, stdout);
    if (!app_flush_results(error))
        return false;
    fprintf(stderr, "To install a mod, put it in %s\n", folder);
    return true;
}

int command_mod(const Options *options, const char *root) {
    const char *action = options->operands.items[0];
    if (strcmp(action, "new") == 0)
        return make_mod(root, options->operands.items[1]);
    Error error;
    Scripts *scripts = scripts_create(&(ScriptsDef){.root = root}, &error);
    if (!scripts)
        return app_fail(&error);
    bool sound = scaffold_find_installed(scripts, &error);
    if (sound && strcmp(action, "list") == 0)
        sound = list_mods(scripts, &error);
    else if (sound)
        sound = scripts_enable_mod(scripts, options->operands.items[1], strcmp(action, "enable") == 0, &error);
    scripts_free(scripts);
    return sound ? EXIT_SUCCESS : app_fail(&error);
}

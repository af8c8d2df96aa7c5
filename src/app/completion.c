/* byway --complete WORD...: what the last word may become. The scripts in packaging/ hand this to each shell.
 * A line is a word, a tab and what it means; or ":files" or ":folders", to have the shell offer those too.
 * After "--flag=" the words are for what follows the "=". */
#include "app/app.h"
#include "app/flags.h"
#include "base/folders.h"

#include <dirent.h>

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void offer(const char *typed, const char *word, const char *about) {
    if (begins_with(word, typed))
        printf("%s\t%s\n", word, about);
}

static void offer_commands(const char *typed) {
    usages_each(usage)
        offer(typed, usage->name, usage->about);
}

/* A world or a mod goes by the name of its folder, or of its script. */
static void offer_scripts(const char *typed, const char *folder, const char *about) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name;
        char *ending = strchrnul(name, '.');
        bool is_script = !*ending || strcmp(ending, ".lua") == 0;
        *ending = '\0';
        if (is_script && name[0])
            offer(typed, name, about);
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
}

static void offer_worlds(const char *typed, const char *root) {
    char folder[PATH_MAX];
    path_compose(folder, "%s/scripts/worlds", root);
    offer_scripts(typed, folder, "a bundled world");
}

static void offer_mods(const char *typed, const char *root) {
    char folder[PATH_MAX];
    path_compose(folder, "%s/mods", root);
    offer_scripts(typed, folder, "an example mod");
    folder_of_user(folder, "mods");
    offer_scripts(typed, folder, "an installed mod");
}

static void offer_values(const char *typed, const char *value, const char *root) {
    if (strcmp(value, "PATH") == 0 || strcmp(value, "NAME") == 0)
        offer_mods(typed, root);
    if (strcmp(value, "PATH") == 0 || begins_with(value, "FILE"))
        puts(":files");
    if (strcmp(value, "DIR") == 0)
        puts(":folders");
}

static void offer_flags(const char *typed, Command command) {
    flags_each(flag)
        if (flag->commands & command)
            offer(typed, flag->name, flag->about);
    offer(typed, "--help", "explain the flags");
    offer(typed, "--version", "print the version");
}

static void offer_mod_words(const Words *words, const char *root) {
    for (const ModAction *action = MOD_ACTIONS; action < MOD_ACTIONS + MOD_ACTION_COUNT; action++) {
        if (words->count == 2)
            offer(array_last(words), action->name, action->operand ? action->operand : "");
        else if (words->count == 3 && action->operand && strcmp(words->items[1], action->name) == 0)
            offer_values(array_last(words), action->operand, root);
    }
}

static void offer_operands(const Words *words, Operand operand, const char *root) {
    const char *typed = array_last(words);
    if (words->count == 1 || (operand == OPERAND_COMMAND && words->count == 2))
        offer_commands(typed);
    if (operand == OPERAND_ACTION)
        offer_mod_words(words, root);
    if (operand == OPERAND_WORLD)
        offer_worlds(typed, root);
    if (operand == OPERAND_WORLD || operand == OPERAND_FILE)
        puts(":files");
}

/* The flag whose value is being typed, or NULL. bash makes a word of the "=" between them. */
static const Flag *flag_before(const Words *words, Command command) {
    int index = words->count - 2;
    if (index > 0 && strcmp(words->items[index], "=") == 0)
        index--;
    const Flag *flag = index < 0 ? NULL : flag_find(words->items[index], (int)strlen(words->items[index]), command);
    return flag && flag->value ? flag : NULL;
}

static void offer_joined_values(const char *typed, Command command, const char *root) {
    int length = (int)strcspn(typed, "=");
    const Flag *flag = flag_find(typed, length, command);
    if (flag && flag->value)
        offer_values(typed + length + 1, flag->value, root);
}

int command_complete(const Options *options, const char *root) {
    const Words *words = &options->operands;
    if (words->count == 0)
        return EXIT_SUCCESS;
    const Usage *named = words->count > 1 ? usage_named(words->items[0]) : NULL;
    const Usage *usage = named ? named : usage_of(COMMAND_PLAY);
    const char *typed = array_last(words);
    const Flag *flag = flag_before(words, usage->command);
    if (flag)
        offer_values(typed, flag->value, root);
    else if (typed[0] == '-' && strchr(typed, '='))
        offer_joined_values(typed, usage->command, root);
    else if (typed[0] == '-')
        offer_flags(typed, usage->command);
    else
        offer_operands(words, usage->operand, root);
    return EXIT_SUCCESS;
}

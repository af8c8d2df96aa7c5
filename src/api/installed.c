/* Installed mods: those in the game's mods/ and in the user's, and the user's list of which are enabled. */
#include "api/mods.h"

#include "base/replace.h"
#include "base/text_file.h"

#include <ctype.h>
#include <dirent.h>

#define CHOICES_FILE "mods.txt" /* each line is +name or -name */

enum { LARGEST_CHOICES_MIB = 1 };

static bool read_choices(TextFile *choices, Error *error) {
    char path[PATH_MAX];
    folder_of_user(path, CHOICES_FILE);
    return text_file_read_if_any(choices, path, LARGEST_CHOICES_MIB, error);
}

static void warn_of_unread_choices(void) {
    TextFile choices;
    Error error;
    if (!read_choices(&choices, &error))
        fprintf(stderr, "warning: %s (so each mod is on or off as its manifest says)\n", error.message);
    free(choices.text);
}

/* The file may have been edited by hand, so spaces are dropped. */
static const char *next_choice(char **rest) {
    char *line = strsep(rest, "\n");
    if (!line)
        return NULL;
    char *kept = line;
    for (const char *letter = line; *letter; letter++)
        if (isgraph((unsigned char)*letter))
            *kept++ = *letter;
    *kept = '\0';
    return line;
}

static bool is_enabled(const Manifest *manifest) {
    bool enabled = manifest->autoload;
    TextFile choices;
    read_choices(&choices, NULL);
    char *rest = choices.text;
    for (const char *line; (line = next_choice(&rest));)
        if ((line[0] == '+' || line[0] == '-') && strcmp(line + 1, manifest->name) == 0)
            enabled = line[0] == '+';
    free(choices.text);
    return enabled;
}

bool installed_choose(const char *name, bool enabled, Error *error) {
    char path[PATH_MAX];
    folder_of_user(path, "");
    if (!folder_make(path, error))
        return false;
    folder_of_user(path, CHOICES_FILE);
    TextFile choices;
    Draft *draft = read_choices(&choices, error) ? draft_open(path, error) : NULL;
    if (!draft) {
        free(choices.text);
        return false;
    }
    FILE *output = draft_file(draft);
    char *rest = choices.text;
    for (const char *line; (line = next_choice(&rest));)
        if (line[0] && strcmp(line + 1, name) != 0)
            fprintf(output, "%s\n", line);
    free(choices.text);
    fprintf(output, "%c%s\n", enabled ? '+' : '-', name);
    return draft_keep(draft, KEEP_SURELY, error);
}

/* A user's mod may take the place of one of the game's, but two in one folder are a mistake, such as a backup. */
static void warn_of_namesake(const Scripts *scripts, const Manifest *manifest) {
    const Mod *rival = mod_found(scripts, manifest->name);
    if (!rival)
        return;
    char folders[2][PATH_MAX];
    folder_of_file(folders[0], rival->manifest.path);
    folder_of_file(folders[1], manifest->path);
    if (strcmp(folders[0], folders[1]) == 0)
        fprintf(stderr, "warning: %s and %s are both called '%s', so only the second is used\n", rival->manifest.path,
                manifest->path, manifest->name);
}

static int find_one(lua_State *lua) {
    Manifest manifest;
    manifest_read(lua, lua_touserdata(lua, 1), &manifest);
    warn_of_namesake(scripts_of(lua), &manifest);
    mod_find(lua, &manifest)->enabled = is_enabled(&manifest);
    return 0;
}

/* One whose manifest is faulty is listed with its fault, which is an error only if it would have loaded. */
static void find_faulty(lua_State *lua, const char *path, const Error *error) {
    Scripts *scripts = scripts_of(lua);
    Manifest manifest;
    manifest_guess(path, &manifest);
    Mod *mod = mod_find(lua, &manifest);
    mod->enabled = is_enabled(&manifest);
    if (mod->runs)
        raise_error(lua, NO_PLACE "%s", error->message);
    if (scripts->def.installed && mod->enabled)
        mod_break(scripts, mod, error->message);
    mod->broken = true;
    mod->last_error = *error;
}

static bool looks_like_mod(const Scripts *scripts, const char *path) {
    Manifest manifest;
    manifest_guess(path, &manifest);
    const char *extension = strrchr(manifest.entry, '.');
    char misnamed[PATH_MAX];
    return extension && strcasecmp(extension, ".lua") == 0 &&
           (loader_is_file(scripts, manifest.entry) || path_find_misnamed(manifest.entry, misnamed));
}

static int compare_names(const struct dirent **first, const struct dirent **second) {
    return strcmp((*first)->d_name, (*second)->d_name);
}

static void list_folder(const char *folder, TextArray *paths) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, compare_names);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        path_compose(path, "%s/%s", folder, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.')
            texts_add(paths, path);
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
}

void installed_find(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    char folders[2][PATH_MAX];
    path_compose(folders[0], "%s/mods", scripts->def.root);
    folder_of_user(folders[1], "mods");
    TextArray *paths = &scripts->mods->candidates;
    texts_free(paths);
    warn_of_unread_choices();
    for (int i = 0; i < COUNT_OF(folders); i++) {
        list_folder(folders[i], paths);
        if (scripts->def.installed)
            loader_note_file(scripts, folders[i]);
    }
    array_each(path, paths) {
        Error error;
        if (looks_like_mod(scripts, *path) && !scripts_protect_rule(scripts, find_one, *path, &error))
            find_faulty(lua, *path, &error);
    }
}

void installed_name_strays(const Scripts *scripts) {
    array_each(path, &scripts->mods->candidates)
        if (!looks_like_mod(scripts, *path))
            fprintf(stderr, "warning: %s is no mod, which is a .lua file or a folder with an init.lua\n", *path);
}

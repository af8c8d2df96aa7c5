/* Writing a new mod, and listing the installed ones. */
#include "api/scaffold.h"

#include "api/mods.h"

#include <dirent.h>
#include <errno.h>

#define TEMPLATE_NAME "my_mod"
#define TYPES_FOLDER ".byway"

static bool is_empty_or_absent(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT;
    bool empty = true;
    for (const struct dirent *entry = readdir(listing); entry && empty; entry = readdir(listing))
        empty =
            strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 || strcmp(entry->d_name, ".git") == 0;
    closedir(listing);
    return empty;
}

typedef struct {
    const char *root, *folder, *name;
} Scaffold;

static bool write_from_template(FILE *file, const Scaffold *scaffold, const char *name) {
    char path[PATH_MAX];
    char line[ERROR_LENGTH];
    path_compose(path, "%s/templates/mod/%s", scaffold->root, name);
    FILE *template = fopen(path, "r");
    if (!template)
        return false;
    while (fgets(line, sizeof line, template)) {
        const char *rest = line;
        for (const char *found = strstr(rest, TEMPLATE_NAME); found; found = strstr(rest, TEMPLATE_NAME)) {
            fprintf(file, "%.*s%s", (int)(found - rest), rest, scaffold->name);
            rest = found + strlen(TEMPLATE_NAME);
        }
        fputs(rest, file);
    }
    fclose(template);
    return true;
}

static bool write_types(FILE *file, const Scaffold *scaffold, const char *name) {
    (void)scaffold;
    (void)name;
    scripts_write_types(file);
    return true;
}

static bool write_editor_settings(FILE *file, const Scaffold *scaffold, const char *name) {
    (void)name;
    fputs("{\n  \"runtime.version\": \"Lua 5.4\",\n"
          "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
          "  \"workspace.checkThirdParty\": false,\n  \"workspace.library\": [\"" TYPES_FOLDER "\", \"",
          file);
    for (const char *letter = scaffold->root; *letter; letter++)
        fprintf(file, *letter == '"' || *letter == '\\' ? "\\%c" : "%c", *letter);
    fputs("/scripts\"]\n}\n", file);
    return true;
}

static const struct {
    const char *name;
    bool (*write)(FILE *file, const Scaffold *scaffold, const char *name);
} FILES[] = {{MANIFEST_FILE, write_from_template},
             {"init.lua", write_from_template},
             {"limit_test.lua", write_from_template},
             {".luarc.json", write_editor_settings},
             {TYPES_FOLDER "/byway.lua", write_types}};

static bool write_files(const Scaffold *scaffold, Error *error) {
    char path[PATH_MAX];
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        path_compose(path, "%s/%s", scaffold->folder, FILES[i].name);
        FILE *file = fopen(path, "wx");
        bool sound = file && FILES[i].write(file, scaffold, FILES[i].name) && !ferror(file);
        if (!file || fclose(file) != 0 || !sound)
            return error_set(error, "cannot write %s: %s", path, strerror(errno));
    }
    return true;
}

/* Half a mod would keep a second try from using the folder. */
static void remove_files(const char *folder) {
    char path[PATH_MAX];
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        path_compose(path, "%s/%s", folder, FILES[i].name);
        remove(path);
    }
    path_compose(path, "%s/" TYPES_FOLDER, folder);
    remove(path);
}

bool scaffold_write(const char *root, const char *folder, Error *error) {
    char path[PATH_MAX];
    if (!folder[0] || !is_empty_or_absent(folder))
        return error_set(error, "cannot make a mod in '%s': it must be a new folder, or an empty one", folder);
    path_compose(path, "%s/" TYPES_FOLDER, folder);
    if (!folder_make(path, error))
        return false;
    Manifest manifest;
    manifest_guess(folder, &manifest);
    if (write_files(&(Scaffold){root, folder, manifest.name}, error))
        return true;
    remove_files(folder);
    return false;
}

static int find_installed(lua_State *lua) {
    installed_find(lua);
    return 0;
}

bool scaffold_find_installed(Scripts *scripts, Error *error) {
    return scripts_protect(scripts, find_installed, NULL, error);
}

void scaffold_list_installed(const Scripts *scripts, FILE *file) {
    installed_name_strays(scripts);
    array_each(each, &scripts->mods->known) {
        const Mod *mod = *each;
        if (mod->found)
            fprintf(file, "%-6s %-18s %-8s %s\n",
                    mod->broken    ? "faulty"
                    : mod->enabled ? "on"
                                   : "off",
                    mod->manifest.name, mod->manifest.version,
                    mod->broken ? mod->last_error.message : mod->manifest.about);
    }
}

/* A world's script defines things as well as building them, so a save carries a copy of it and of what it read. */
#include "api/saves.h"

#include "api/mods.h"

#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>

enum { MOST_CARRIED_BYTES = 32 << 20, OPEN_FOLDERS = 16 };

/* False if it cannot be read or is too large to carry. */
static bool file_contents(const char *path, Bytes *contents) {
    struct stat status;
    bool fits = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MOST_CARRIED_BYTES;
    FILE *file = fits ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    array_reserve(contents, (int)status.st_size);
    contents->count = (int)fread(contents->items, 1, (size_t)status.st_size, file);
    fclose(file);
    return contents->count == status.st_size;
}

static void carry(SaveLabel *label, const char *path, const char *name) {
    long total = 0;
    array_each(known, &label->files) {
        if (strcmp(known->name, name) == 0)
            return;
        total += known->contents.count;
    }
    Bytes contents = {0};
    bool is_hidden = name[0] == '.' || strstr(name, "/.");
    if (!is_hidden && label->files.count < MOST_CARRIED_FILES && file_contents(path, &contents) &&
        total + contents.count <= MOST_CARRIED_BYTES)
        array_push(&label->files, (CarriedFile){memory_copy_text(name), contents});
    else
        array_free(&contents);
}

/* Such files have a place of their own, though that may be within the script's folder. */
static bool belongs_to_a_mod(const Scripts *scripts, const char *folder, const char *path) {
    array_each(mod, &scripts->mods->known) {
        const char *own = (*mod)->manifest.path;
        bool holds_world = (*mod)->kind == MOD_ADDED && folder_holds(own, folder);
        if ((*mod)->kind != MOD_WORLD && own[0] && !holds_world && folder_holds(own, path))
            return true;
    }
    return false;
}

void carried_gather(SaveLabel *label, const Scripts *scripts) {
    char folder[PATH_MAX];
    char path[PATH_MAX];
    if (!scripts->world_script)
        return;
    char script[PATH_MAX];
    path_follow_link(script, scripts->world_script);
    const char *name = basename(script);
    folder_of_file(path, script);
    if (!realpath(path, folder))
        path_compose(folder, "%s", path);
    path_compose(path, "%s/scripts/worlds", scripts->def.root);
    label->is_bundled = folder_holds(path, folder);
    path_compose(path, "%s/%s", folder, name);
    label->script = memory_copy_text(label->is_bundled ? name : path);
    carry(label, script, name + strspn(name, "."));
    size_t length = strlen(folder);
    array_each(file, &scripts->files)
        if (label->files.count > 0 && realpath(*file, path) && strncmp(path, folder, length) == 0 &&
            path[length] == '/' && !belongs_to_a_mod(scripts, folder, path))
            carry(label, path, path + length + 1);
}

bool carried_is_same(const SaveLabel *label, const char *path) {
    Bytes contents = {0};
    const Bytes *copy = label->files.count > 0 ? &label->files.items[0].contents : NULL;
    bool is_same = copy && file_contents(path, &contents) && contents.count == copy->count &&
                   (copy->count == 0 || memcmp(contents.items, copy->items, (size_t)copy->count) == 0);
    array_free(&contents);
    return is_same;
}

/* A stranger's save must not have just any script of the user's run, and then carried off in the next save. */
bool carried_find_original(const SaveLabel *label, const char *root, const char *save_path, char *path) {
    char folder[PATH_MAX];
    const char *name = basename(label->script);
    const char *extension = strrchr(name, '.');
    if (!extension || strcasecmp(extension, ".lua") != 0)
        return false;
    if (label->is_bundled) {
        path_compose(path, "%s/scripts/worlds/%s", root, name);
        return folder_holds("/", path);
    }
    folder_of_file(folder, save_path);
    path_compose(path, "%s", label->script);
    if (folder_holds(folder, path) || folder_holds(".", path) || carried_is_same(label, path))
        return true;
    path_compose(path, "%s/%s", folder, name);
    return carried_is_same(label, path);
}

static bool unpack_file(const char *folder, const CarriedFile *carried, char *path, Error *error) {
    char within[PATH_MAX];
    path_compose(path, "%s/%s", folder, carried->name);
    folder_of_file(within, path);
    if (!folder_make(within, error))
        return false;
    FILE *file = fopen(path, "wbxe");
    size_t size = (size_t)carried->contents.count;
    bool written = file && (size == 0 || fwrite(carried->contents.items, 1, size, file) == size);
    return (file && fclose(file) == 0 && written) || error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool carried_unpack(const SaveLabel *label, Saves *saves, char *path, Error *error) {
    char folder[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    if (label->files.count == 0)
        return error_set(error, "%s is not there, and the save has no copy of it", label->script);
    path_compose(folder, "%s/byway-XXXXXX", temporary && temporary[0] ? temporary : P_tmpdir);
    if (!mkdtemp(folder))
        return error_set(error, "cannot make %s: %s", folder, strerror(errno));
    carried_remove(saves->unpacked);
    free(saves->unpacked);
    saves->unpacked = memory_copy_text(folder);
    for (int i = label->files.count - 1; i >= 0; i--)
        if (!unpack_file(folder, &label->files.items[i], path, error))
            return false;
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

void carried_remove(const char *folder) {
    if (folder)
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Files, as far as scripts may touch them. A script reads its own folder and what the user has picked, and writes to
 * its output folder and to what the user has picked for writing. */
#include "api/budget.h"

#include "base/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_WRITTEN ((size_t)1 << 30) /* bytes, by all scripts */

enum { LARGEST_FILE_MIB = 64, MOST_WATCHED = 10000, MOST_FILES_MADE = 10000, WORK_PER_FILE = 3000 };
enum { WORK_PER_REPLACEMENT = 500000 }; /* it waits for the disk */

bool loader_is_file(const Scripts *scripts, const char *path) {
    (void)scripts;
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

void loader_note_file(Scripts *scripts, const char *path) {
    if (scripts->files.count < MOST_WATCHED)
        texts_add(&scripts->files, path);
}

static int push_contents(lua_State *lua) {
    const TextFile *file = lua_touserdata(lua, 1);
    lua_pushlstring(lua, file->text, file->size);
    return 1;
}

void loader_read(lua_State *lua, const char *path) {
    loader_note_file(scripts_of(lua), path);
    TextFile file;
    Error error;
    char misnamed[PATH_MAX];
    if (path_find_misnamed(path, misnamed))
        raise_error(lua, "cannot read %s: there is only %s; rename it", path, basename(misnamed));
    if (!text_file_read(&file, path, LARGEST_FILE_MIB, &error))
        raise_error(lua, "cannot read %s: %s", path, error.message);
    lua_pushcfunction(lua, push_contents);
    lua_pushlightuserdata(lua, &file);
    int status = lua_pcall(lua, 1, 1, 0);
    free(file.text);
    if (status != LUA_OK)
        lua_error(lua);
}

const char *loader_read_source(lua_State *lua, const char *path, size_t *size) {
    loader_read(lua, path);
    const char *text = lua_tolstring(lua, -1, size);
    size_t skipped = text[0] == '#' ? strcspn(text, "\n") : 0;
    *size -= skipped;
    return text + skipped;
}

const char *loader_resolve(lua_State *lua, const char *path) {
    Scripts *scripts = scripts_of(lua);
    char folder[PATH_MAX];
    char beside[PATH_MAX];
    lua_Debug frame;
    for (int level = 0; path[0] != '/' && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "S", &frame);
        if (frame.source[0] != '@')
            continue;
        folder_of_target(folder, frame.source + 1);
        path_compose(beside, "%s/%s", folder, path);
        if (loader_is_file(scripts, beside))
            return lua_pushstring(lua, beside);
    }
    const Mod *mod = responsible_mod(lua);
    path_compose(beside, "%s/%s", mod_numbered(scripts, mod->home)->manifest.folder, path);
    return lua_pushstring(lua, path[0] != '/' && mod->number != STOCK_MOD && loader_is_file(scripts, beside) ? beside
                                                                                                             : path);
}

void scripts_pick_file(Scripts *scripts, const char *path, bool for_writing) {
    if (for_writing)
        texts_add(&scripts->mods->writable, path);
    else if (loader_is_file(scripts, path))
        texts_add(&scripts->mods->readable, path);
}

/* A mod of one file has no folder of its own: that of a download may be the user's home. So it may read only what
 * lies right beside it, and nothing hidden. */
static bool is_own(const Mod *mod, const char *path) {
    const char *folder = mod->manifest.folder;
    char real_folder[PATH_MAX];
    char real[PATH_MAX];
    if (!folder_holds(folder, path) || !realpath(folder, real_folder) || !realpath(path, real))
        return false;
    const char *within = real + strlen(real_folder);
    bool is_lone = mod->kind == MOD_ADDED && strcmp(mod->manifest.path, mod->manifest.entry) == 0;
    return within[0] != '.' && !strstr(within, "/.") && !(is_lone && within[0] && strchr(within + 1, '/'));
}

static bool may_read(const Scripts *scripts, const Mod *mod, const char *path) {
    array_each(picked, &scripts->mods->readable)
        if (folder_holds(*picked, path))
            return true;
    return is_own(mod, path) || is_own(mod_numbered(scripts, mod->home), path);
}

/* The answer is the same whether or not a file outside exists. */
void files_check_readable(lua_State *lua, const char *path) {
    const Scripts *scripts = scripts_of(lua);
    const Mod *mod = responsible_mod(lua);
    bool exists = access(path, F_OK) == 0;
    if (exists ? may_read(scripts, mod, path)
               : loader_is_file(scripts, path) || (path[0] != '/' && !strstr(path, "..")))
        return;
    raise_error(lua, "cannot read %s: a script reads only its own folder, and files that the user names", path);
}

void files_check_map(lua_State *lua, const char *path) {
    if (responsible_mod(lua)->kind == MOD_ADDED)
        files_check_readable(lua, path);
}

int file_read(lua_State *lua) {
    const char *path = loader_resolve(lua, luaL_checkstring(lua, 1));
    budget_charge(lua, WORK_PER_FILE);
    files_check_readable(lua, path);
    loader_read(lua, path);
    return 1;
}

static void choose_output_path(lua_State *lua, const char *name, char *path) {
    const Scripts *scripts = scripts_of(lua);
    if (!name[0] || name[0] == '.' || strchr(name, '/'))
        raise_error(lua, "cannot write %s: give a plain name, such as \"speeds.csv\", for a file in the output folder",
                    name);
    char folder[PATH_MAX];
    if (scripts->def.output)
        path_compose(path, "%s", scripts->def.output);
    else
        folder_of_user(path, "output");
    path_compose(folder, "%s/%s", path, mod_numbered(scripts, responsible_mod(lua)->home)->manifest.name);
    Error error;
    if (!scripts->rehearsing && !folder_make(folder, &error))
        raise_error(lua, "%s", error.message);
    path_compose(path, "%s/%s", folder, name);
}

/* A link is followed only where the user has picked it. */
static void find_output_path(lua_State *lua, const char *name, char *path) {
    if (texts_contain(&scripts_of(lua)->mods->writable, name)) {
        path_compose(path, "%s", name);
        return;
    }
    choose_output_path(lua, name, path);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
        raise_error(lua, "cannot write %s: it is a link", path);
}

static bool afford_output(Scripts *scripts, const char *path, size_t size, Error *error) {
    scripts->mods->written += size + (loader_is_file(scripts, path) ? 0 : MOST_WRITTEN / MOST_FILES_MADE);
    return scripts->mods->written <= MOST_WRITTEN ||
           error_set(error, "cannot write %s: scripts may write no more than 1 GiB, or %d files", path,
                     MOST_FILES_MADE);
}

/* Adds all of the text or none, so that a full disk leaves no half line. */
static bool append_text(const char *path, const char *text, size_t size, Error *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE);
    off_t old_size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    ssize_t count = file < 0 ? -1 : 0;
    for (size_t done = 0; done < size && count >= 0; done += (size_t)count)
        count = write(file, text + done, size - done);
    if (count < 0)
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (count < 0 && old_size >= 0 && ftruncate(file, old_size) != 0)
        error_prefix(error, "a part may have been written");
    if (file >= 0)
        close(file);
    return count >= 0;
}

static bool replace_text(const char *path, const char *text, size_t size, Error *error) {
    Draft *draft = draft_open(path, error);
    if (draft)
        fwrite(text, 1, size, draft_file(draft));
    return draft && draft_keep(draft, KEEP_QUICKLY, error);
}

/* A reload runs a script's top level again, which must not empty a file that its handlers have been adding to. */
int file_write(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    size_t size;
    const char *name = luaL_checkstring(lua, 1);
    const char *text = luaL_checklstring(lua, 2, &size);
    char path[PATH_MAX];
    find_output_path(lua, name, path);
    if (scripts->rehearsing)
        return give_text(lua, path);
    budget_charge(lua, WORK_PER_FILE + (int64_t)size / BYTES_PER_UNIT);
    Error error;
    if (!afford_output(scripts, path, size, &error) ||
        !(lua_toboolean(lua, 3) ? append_text : replace_text)(path, text, size, &error))
        raise_error(lua, "%s", error.message);
    return give_text(lua, path);
}

typedef struct {
    Scripts *scripts;
    char path[PATH_MAX];
    FileWriter *write;
    void *context;
} Output;

static bool write_within_allowance(void *context, FILE *file, Error *error) {
    const Output *output = context;
    return output->write(output->context, file, error) &&
           afford_output(output->scripts, output->path, (size_t)greater((double)ftell(file), 0), error);
}

void files_write_by(lua_State *lua, const char *name, FileWriter *write, void *context) {
    Output output = {scripts_of(lua), .write = write, .context = context};
    find_output_path(lua, name, output.path);
    budget_charge(lua, WORK_PER_REPLACEMENT);
    Error error = {""};
    if (output.scripts->rehearsing || replace_file_by(output.path, write_within_allowance, &output, &error))
        lua_pushstring(lua, output.path);
    else if (error.message[0])
        raise_error(lua, "%s", error.message);
    else
        lua_error(lua);
}

/* The file picker. It is drawn by stock scripts in a Lua state of its own, so that no mod can see the user's folders or
 * answer in the user's place. */
#include "api/interface.h"

#include "base/folders.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

enum { MOST_ENTRIES = 20000 };

typedef struct {
    const char *title, *name, *endings;
    bool writing, folders;
} Pick;

typedef struct Picker {
    Scripts *scripts;
    char title[NAME_MAX], name[NAME_MAX], endings[NAME_MAX];
    bool writing, folders;
    int callback; /* a reference among the scripts that asked */
    bool answered;
    char answer[PATH_MAX]; /* empty if it was cancelled */
} Picker;

const Record PICK_RECORD = {
    "byway.Pick", "",
    (const Field[]){{"title", AS_TEXT, offsetof(Pick, title), .about = "What the file is for."},
                    {"endings?", AS_TEXT, offsetof(Pick, endings),
                     .about = "Of the files to show, such as `.csv .tsv`. A name for writing is given the first."},
                    {"writing?", AS_BOOLEAN, offsetof(Pick, writing), .about = "It may be new, and will be written."},
                    {"name?", AS_TEXT, offsetof(Pick, name), .about = "To suggest."},
                    {"folders?", AS_BOOLEAN, offsetof(Pick, folders), .about = "A folder will do as well."},
                    {0}}};

Scripts *picker_scripts(const Screen *screen) {
    return screen->picker ? screen->picker->scripts : NULL;
}

void picker_close(Screen *screen) {
    if (screen->picker)
        scripts_free(screen->picker->scripts);
    free(screen->picker);
    screen->picker = NULL;
}

int picker_open(lua_State *lua) {
    Screen *screen = screen_of(lua);
    Pick pick = {.name = "", .endings = ""};
    record_read(lua, 1, &PICK_RECORD, &pick);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (!screen->window || !screen->interactive)
        raise_error(lua, "a file can be picked only in a window");
    if (screen->picker)
        return 0;
    lua_settop(lua, 2);
    int callback = luaL_ref(lua, LUA_REGISTRYINDEX);
    Error error;
    Scripts *scripts = scripts_create(
        &(ScriptsDef){.root = scripts_of(lua)->def.root, .first = "ui/picker.lua", .safe = true}, &error);
    if (!scripts)
        raise_error(lua, "%s", error.message);
    Picker *picker = NEW(Picker);
    *picker = (Picker){.scripts = scripts, .writing = pick.writing, .folders = pick.folders, .callback = callback};
    snprintf(picker->title, sizeof picker->title, "%s", pick.title);
    snprintf(picker->name, sizeof picker->name, "%s", pick.name);
    snprintf(picker->endings, sizeof picker->endings, "%s", pick.endings);
    screen->picker = picker;
    return 0;
}

static Picker *own_picker(lua_State *lua) {
    Screen *screen = screen_of(lua);
    if (picker_scripts(screen) != scripts_of(lua))
        raise_error(lua, "only the file picker can do this; ask the user with byway.window.pick");
    return screen->picker;
}

int picker_request(lua_State *lua) {
    const Picker *picker = own_picker(lua);
    lua_newtable(lua);
    set_text(lua, "title", picker->title);
    set_text(lua, "name", picker->name);
    set_text(lua, "endings", picker->endings);
    set_boolean(lua, "writing", picker->writing);
    set_boolean(lua, "folders", picker->folders);
    return 1;
}

typedef struct {
    char name[NAME_MAX + 1];
    bool is_folder;
    off_t bytes;
} FolderEntry;

/* Into room for MOST_ENTRIES, leaving out what is neither a file nor a folder. Negative on failure. */
static int read_folder(const char *path, FolderEntry *entries) {
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    int count = 0;
    for (struct dirent *entry = readdir(folder); entry && count < MOST_ENTRIES; entry = readdir(folder)) {
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, 0) != 0 ||
            !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
            continue;
        entries[count] = (FolderEntry){.is_folder = S_ISDIR(status.st_mode), .bytes = status.st_size};
        snprintf(entries[count++].name, sizeof entries->name, "%s", entry->d_name);
    }
    closedir(folder);
    return count;
}

/* `~` is the home folder, and `~saves` that of the user's saves. */
static void expand(const char *given, char *path) {
    char home[PATH_MAX];
    folder_of_home(home);
    if (strcmp(given, "~saves") == 0) {
        folder_of_user(path, "saves");
        folder_make(path, NULL);
    } else if (given[0] == '~' && (given[1] == '/' || !given[1])) {
        path_compose(path, "%s%s", home, given + 1);
    } else {
        path_compose(path, "%s", given);
    }
}

int picker_list(lua_State *lua) {
    own_picker(lua);
    char path[PATH_MAX];
    char whole[PATH_MAX];
    expand(luaL_checkstring(lua, 1), path);
    FolderEntry *entries = lua_newuserdatauv(lua, MOST_ENTRIES * sizeof *entries, 0);
    int count = realpath(path, whole) ? read_folder(whole, entries) : -1;
    if (count < 0)
        return give_failure(lua, strerror(errno));
    lua_createtable(lua, count, 0);
    for (const FolderEntry *entry = entries; entry < entries + count; entry++) {
        lua_createtable(lua, 0, 3);
        set_text(lua, "name", entry->name);
        set_boolean(lua, "folder", entry->is_folder);
        set_integer(lua, "bytes", entry->bytes);
        append_to_list(lua);
    }
    lua_pushstring(lua, whole);
    return 2;
}

int picker_answer(lua_State *lua) {
    Picker *picker = own_picker(lua);
    path_compose(picker->answer, "%s", luaL_optstring(lua, 1, ""));
    picker->answered = true;
    return 0;
}

static int call_back(lua_State *lua) {
    const Picker *picker = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, picker->callback);
    luaL_unref(lua, LUA_REGISTRYINDEX, picker->callback);
    lua_pushstring(lua, picker->answer);
    if (picker->answer[0])
        lua_call(lua, 1, 0);
    return 0;
}

/* A picker whose own script has failed could never be closed otherwise. */
void picker_deliver(Screen *screen, Scripts *scripts) {
    if (!screen->picker || !(screen->picker->answered || scripts_error_count(screen->picker->scripts) > 0))
        return;
    Picker picker = *screen->picker;
    picker_close(screen);
    if (picker.answer[0])
        screen_offer(screen, scripts, picker.answer, picker.writing);
    Screen *outer = scripts->screen;
    scripts->screen = screen;
    Error error;
    if (!scripts_protect(scripts, call_back, &picker, &error))
        scripts_report(scripts, "what asked for the file", error.message);
    scripts->screen = outer;
}

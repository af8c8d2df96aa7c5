/* byway.saves, and what tests can do of the same. */
#include "api/saves.h"

#include "api/autosaves.h"
#include "api/budget.h"
#include "api/trial.h"
#include "map/history.h"

#include <dirent.h>
#include <sys/stat.h>
#include <time.h>

#define SAVES_FOLDER "saves"

static const Record SAVE_RECORD = {
    "byway.Save", "",
    (const Field[]){{"path", AS_TEXT, .about = "Which opens as any world does."},
                    {"name", AS_TEXT, .about = "Of the file, without its folder and its extension."},
                    {"title?", AS_TEXT, .about = "Of its world."},
                    {"time", AS_NUMBER, .about = "Simulated seconds."},
                    {"age", AS_NUMBER, .about = "Real seconds since it was written."},
                    {0}}};

static const Record STATUS_RECORD = {
    "byway.SaveStatus", "",
    (const Field[]){{"path?", AS_TEXT, .about = "That the world was last saved to or opened from."},
                    {"unsaved", AS_BOOLEAN, .about = "The user has changed it since."},
                    {"folder", AS_TEXT, .about = "The user's folder of saves."},
                    {0}}};

static const Record TIMELINE_RECORD = {
    "byway.History", "Times are simulated seconds.",
    (const Field[]){{"from", AS_NUMBER, .about = "The earliest that can be gone back to."},
                    {"to", AS_NUMBER, .about = "The latest that has been reached."},
                    {"edits", AS_TABLE, 0, "When the user changed the world.", .type = "number[]"},
                    {0}}};

static void check_user_asks(lua_State *lua, const char *what) {
    const Scripts *scripts = scripts_of(lua);
    if (scripts->world->map->history->depth > 0)
        raise_error(lua, "%s only once an edit is over", what);
    if (scripts_in_rule(scripts) || scripts->budget->in_step || scripts->rehearsing)
        raise_error(lua, "%s only between steps, as from a command or a panel", what);
}

static bool is_trusted(lua_State *lua) {
    ModKind kind = responsible_mod(lua)->kind;
    return kind == MOD_STOCK || kind == MOD_CONSOLE;
}

/* A mod could otherwise write over the user's saves. */
static void choose_path(lua_State *lua, const char *given, char *path) {
    const Scripts *scripts = scripts_of(lua);
    bool is_own = scripts->saves->path && strcmp(given, scripts->saves->path) == 0;
    path_compose(path, "%s", given);
    if (texts_contain(&scripts->mods->writable, given) || (is_own && is_trusted(lua)))
        return;
    if (!is_trusted(lua))
        raise_error(lua, "cannot write %s: a mod saves only to a file that the user has picked", given);
    if (!given[0] || given[0] == '.' || strchr(given, '/'))
        raise_error(lua, "cannot write %s: give a plain name, or a file that the user has picked", given);
    char folder[PATH_MAX];
    Error error;
    folder_of_user(folder, SAVES_FOLDER);
    if (!folder_make(folder, &error))
        raise_error(lua, "%s", error.message);
    const char *extension = strrchr(given, '.');
    path_compose(path, "%s/%s%s", folder, given,
                 extension && strcmp(extension, SAVE_EXTENSION) == 0 ? "" : SAVE_EXTENSION);
}

static int save(lua_State *lua) {
    char path[PATH_MAX];
    Error error;
    check_user_asks(lua, "a world is saved");
    choose_path(lua, luaL_checkstring(lua, 1), path);
    if (!scripts_save(scripts_of(lua), path, &error))
        raise_error(lua, "%s", error.message);
    return give_text(lua, path);
}

/* Pushes nothing for a file that is no sound save. */
static bool push_save(lua_State *lua, const char *path) {
    SaveFile file;
    SaveLabel label = {0};
    struct stat status;
    bool sound =
        save_file_read(&file, path, false, NULL) && label_read(&label, &file, NULL) && stat(path, &status) == 0;
    Error title;
    error_set(&title, "%s", label.title ? label.title : "");
    save_file_free(&file);
    label_free(&label);
    if (!sound)
        return false;
    const char *name = basename(path);
    lua_newtable(lua);
    set_text(lua, "path", path);
    lua_pushlstring(lua, name, strlen(name) - strlen(SAVE_EXTENSION));
    lua_setfield(lua, -2, "name");
    set_text(lua, "title", title.message[0] ? title.message : NULL);
    set_number(lua, "time", label.time);
    set_number(lua, "age", greater(difftime(time(NULL), status.st_mtime), 0));
    return true;
}

static int is_save(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension && strcasecmp(extension, SAVE_EXTENSION) == 0;
}

static int list(lua_State *lua) {
    char folder[PATH_MAX];
    char path[PATH_MAX];
    struct dirent **entries;
    folder_of_user(folder, SAVES_FOLDER);
    lua_newtable(lua);
    int count = is_trusted(lua) ? scandir(folder, &entries, is_save, versionsort) : -1;
    for (int i = 0; i < count; i++) {
        path_compose(path, "%s/%s", folder, entries[i]->d_name);
        free(entries[i]);
        if (push_save(lua, path))
            append_to_list(lua);
    }
    if (count >= 0)
        free((void *)entries);
    return 1;
}

static bool push_recovery(lua_State *lua, char *path) {
    path[0] = '\0';
    while (is_trusted(lua) && autosave_find_left(path))
        if (push_save(lua, path))
            return true;
    return false;
}

static int recovery(lua_State *lua) {
    char path[PATH_MAX];
    return push_recovery(lua, path) ? 1 : give_nil(lua);
}

static int discard_recovery(lua_State *lua) {
    char path[PATH_MAX];
    if (push_recovery(lua, path))
        autosave_discard(path);
    return 0;
}

static int status(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    char folder[PATH_MAX];
    folder_of_user(folder, SAVES_FOLDER);
    lua_newtable(lua);
    set_text(lua, "path", scripts_save_path(scripts));
    set_boolean(lua, "unsaved", scripts_are_unsaved(scripts));
    set_text(lua, "folder", folder);
    return 1;
}

static int history(lua_State *lua) {
    Span span = history_span(scripts_of(lua));
    lua_newtable(lua);
    set_number(lua, "from", span.from);
    set_number(lua, "to", span.to);
    history_push_times(lua);
    lua_setfield(lua, -2, "edits");
    return 1;
}

static int rewind_world(lua_State *lua) {
    double time = finite_argument(lua, 1);
    check_user_asks(lua, "a world is rewound");
    history_ask(scripts_of(lua), time);
    return 0;
}

const Module SAVES_MODULE = {
    .name = "saves",
    .about = "For the interface. The user's saves and autosaves are shown only to the stock game and the console.",
    .entries =
        (const Entry[]){
            {"save", save, "file: string", "string",
             "Saves the world to a file that the user has picked, or by a plain name in their folder. Gives the path."},
            {"status", status, "", "byway.SaveStatus", ""},
            {"list", list, "", "byway.Save[]", "Those in the user's folder, by name."},
            {"recovery", recovery, "", "byway.Save?", "The newest autosave that a crash or unsaved changes have left."},
            {"discard_recovery", discard_recovery, "", "", "Has that one no longer offered."},
            {"history", history, "", "byway.History", "What the window can rewind."},
            {"act", history_act, "action: function; ...: any", "any",
             "Calls it with plain arguments, as one thing that the user does: a rewind does it again, and the world "
             "counts as changed. For a tool that changes a script's storage. It cannot use the interface."},
            {"rewind", rewind_world, "time: number", "",
             "Goes back or forward to that time, after this frame. What the user did later is done again as it runs."},
            {0}},
    .records = (const Record *const[]){&SAVE_RECORD, &STATUS_RECORD, &TIMELINE_RECORD, NULL},
};

static int push_bytes(lua_State *lua) {
    const Bytes *bytes = lua_touserdata(lua, 1);
    lua_pushlstring(lua, (const char *)bytes->items, (size_t)bytes->count);
    return 1;
}

int sim_save(lua_State *lua) {
    trial_idle_world(lua);
    SaveFile file;
    Bytes packed = {0};
    Error error;
    int lost_values;
    bool sound = save_make(scripts_of(lua), &file, &lost_values, &error) && save_file_pack(&file, &packed, &error);
    save_file_free(&file);
    lua_pushcfunction(lua, push_bytes);
    lua_pushlightuserdata(lua, &packed);
    bool is_pushed = lua_pcall(lua, 1, 1, 0) == LUA_OK;
    array_free(&packed);
    if (!sound || !is_pushed)
        raise_error(lua, "cannot save: %s", sound ? "there is no room for it" : error.message);
    if (lost_values > 0)
        raise_error(lua,
                    "a save would lack %d of the scripts' values: it keeps no coroutine, and no function that was "
                    "made while the world ran",
                    lost_values);
    return 1;
}

int sim_load(lua_State *lua) {
    size_t size;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    RestoreDef def = {.afresh = lua_toboolean(lua, 2)};
    trial_leave_world(lua);
    SaveFile file;
    Restoration outcome;
    Error error;
    bool sound = save_file_unpack(&file, &(Bytes){(uint8_t *)bytes, (int)size, 0}, &error);
    def.format = file.format;
    sound = sound && snapshot_restore(scripts_of(lua), &file.state, &def, &outcome, &error);
    save_file_free(&file);
    if (!sound)
        raise_error(lua, "cannot load the save: %s", error.message);
    history_end(scripts_of(lua));
    if (outcome.afresh && !def.afresh)
        raise_error(lua, "the save's tracks could not be used: %s", outcome.why_afresh.message);
    return 0;
}

int sim_record(lua_State *lua) {
    trial_idle_world(lua);
    history_begin(scripts_of(lua), false);
    return 0;
}

int sim_rewind(lua_State *lua) {
    double time = finite_argument(lua, 1);
    Error error;
    trial_leave_world(lua);
    struct Screen *screen = scripts_swap_screen(scripts_of(lua), NULL);
    bool sound = history_seek(scripts_of(lua), time, &error);
    scripts_swap_screen(scripts_of(lua), screen);
    if (!sound)
        raise_error(lua, "%s", error.message);
    return 0;
}

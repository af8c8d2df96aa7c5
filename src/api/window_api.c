/* byway.window: opening worlds, picking files, and what is remembered from one run to the next. */
#include "api/interface.h"

#include "base/folders.h"
#include "base/listing.h"
#include "render/pictures.h"

#include <unistd.h>

#define RECENT "recent."
#define POSTCARD_ROUNDING 6.0 /* logical pixels */

enum { MOST_RECENT = 8, KEY_SIZE = 24 };

static const char *recent_key(int index, char key[KEY_SIZE]) {
    snprintf(key, KEY_SIZE, RECENT "%d", index + 1);
    return key;
}

static const char *recent_path(const Screen *screen, int index) {
    char key[KEY_SIZE];
    return preference_get(&screen->preferences, recent_key(index, key));
}

void screen_note_recent(Screen *screen, const char *path) {
    char whole[PATH_MAX];
    char key[KEY_SIZE];
    if (!realpath(path, whole))
        return;
    int index = 0;
    while (index < MOST_RECENT - 1 && recent_path(screen, index) && strcmp(recent_path(screen, index), whole) != 0)
        index++;
    for (; index > 0; index--)
        preference_set(&screen->preferences, recent_key(index, key), recent_path(screen, index - 1), NULL);
    preference_set(&screen->preferences, recent_key(0, key), whole, NULL);
}

static int list_recent(lua_State *lua) {
    const Screen *screen = screen_of(lua);
    lua_newtable(lua);
    for (int i = 0; i < MOST_RECENT; i++) {
        if (!recent_path(screen, i) || access(recent_path(screen, i), R_OK) != 0)
            continue;
        lua_pushstring(lua, recent_path(screen, i));
        append_to_list(lua);
    }
    return 1;
}

/* The first sentence of the comment that a script opens with. */
static void read_about(const char *path, Postcard *postcard) {
    char line[sizeof postcard->about] = "";
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    if (fgets(line, sizeof line, file) && strncmp(line, "-- ", strlen("-- ")) == 0) {
        const char *start = line + strlen("-- ");
        const char *stop = strstr(start, ". ");
        snprintf(postcard->about, sizeof postcard->about, "%.*s",
                 (int)(stop ? stop + 1 - start : (int)strcspn(start, "\r\n")), start);
    }
    fclose(file);
}

static Screen *screen_with_postcards(lua_State *lua) {
    Screen *screen = screen_of(lua);
    if (screen->postcards.count > 0)
        return screen;
    glob_t found = listing_find(scripts_of(lua)->def.root, "scripts/worlds/*.lua");
    for (size_t i = 0; i < found.gl_pathc && i < MOST_PICTURES; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        Postcard postcard = {0};
        snprintf(postcard.name, sizeof postcard.name, "%.*s", (int)strcspn(file, "."), file);
        read_about(found.gl_pathv[i], &postcard);
        array_push(&screen->postcards, postcard);
    }
    globfree(&found);
    return screen;
}

static Postcard *find_postcard(const Screen *screen, const char *name) {
    array_each(postcard, &screen->postcards)
        if (strcmp(postcard->name, name) == 0)
            return postcard;
    return NULL;
}

static int list_worlds(lua_State *lua) {
    const Screen *screen = screen_with_postcards(lua);
    lua_newtable(lua);
    array_each(postcard, &screen->postcards) {
        lua_newtable(lua);
        set_text(lua, "name", postcard->name);
        set_text(lua, "title", postcard->title[0] ? postcard->title : NULL);
        set_text(lua, "about", postcard->about);
        append_to_list(lua);
    }
    return 1;
}

/* One is wanted at a time, so that they are made in the order in which they are shown. */
static bool any_is_wanted(const Screen *screen) {
    array_each(postcard, &screen->postcards)
        if (postcard->state == POSTCARD_WANTED)
            return true;
    return false;
}

int draw_postcard(lua_State *lua) {
    Screen *screen = drawn_screen(lua);
    Postcard *postcard = find_postcard(screen_with_postcards(lua), luaL_checkstring(lua, 1));
    luaL_argcheck(lua, postcard, 1, "no bundled world is called that");
    Vec2 corner = point_arguments(lua, 2);
    Box box = {corner, vec2_add(corner, point_arguments(lua, 4))};
    if (postcard->state == POSTCARD_UNSEEN && !any_is_wanted(screen))
        postcard->state = POSTCARD_WANTED;
    if (postcard->state == POSTCARD_READY && !screen->unseen)
        picture_draw(&screen->canvas, (int)(postcard - screen->postcards.items), box, POSTCARD_ROUNDING);
    return give_boolean(lua, postcard->state == POSTCARD_READY);
}

void screen_offer(Screen *screen, Scripts *scripts, const char *path, bool for_writing) {
    texts_add(&screen->offered, path);
    scripts_pick_file(scripts, path, for_writing);
}

static bool may_open(const Screen *screen, const char *path) {
    char saves[PATH_MAX];
    folder_of_user(saves, "");
    bool is_own_save = strrchr(path, '.') && strcmp(strrchr(path, '.'), ".byway") == 0 && folder_holds(saves, path);
    for (int i = 0; i < MOST_RECENT; i++)
        if (recent_path(screen, i) && strcmp(recent_path(screen, i), path) == 0)
            return true;
    return is_own_save || texts_contain(&screen->offered, path) || find_postcard(screen, path);
}

static int open_world(lua_State *lua) {
    Screen *screen = screen_with_postcards(lua);
    const char *path = luaL_checkstring(lua, 1);
    if (screen->window && !may_open(screen, path))
        raise_error(lua, "%s is not a bundled world, one of the user's saves, or a file that the user has picked",
                    path);
    path_compose(screen->requests.world, "%s", path);
    return 0;
}

static int open_blank(lua_State *lua) {
    path_compose(screen_of(lua)->requests.world, "%s/scripts/ui/blank_world.lua", scripts_of(lua)->def.root);
    return 0;
}

static int restart(lua_State *lua) {
    screen_of(lua)->requests.restart = true;
    return 0;
}

static int add_mod(lua_State *lua) {
    Screen *screen = screen_of(lua);
    const char *path = luaL_checkstring(lua, 1);
    if (screen->window && !texts_contain(&screen->offered, path))
        raise_error(lua, "%s is not a file that the user has picked", path);
    path_compose(screen->requests.mod, "%s", path);
    return 0;
}

static int list_requests(lua_State *lua) {
    const ScreenRequests *requests = &screen_of(lua)->requests;
    lua_newtable(lua);
    set_text(lua, "world", requests->world[0] ? requests->world : NULL);
    set_text(lua, "mod", requests->mod[0] ? requests->mod : NULL);
    set_boolean(lua, "restart", requests->restart);
    return 1;
}

static int toggle_full_screen(lua_State *lua) {
    screen_of(lua)->requests.full_screen ^= true;
    return 0;
}

static int recall(lua_State *lua) {
    return give_text(lua, preference_get(&screen_of(lua)->preferences, luaL_checkstring(lua, 1)));
}

static int remember(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, strncmp(name, RECENT, strlen(RECENT)) != 0, 1, "the window itself keeps the recent files");
    Error error;
    if (!preference_set(&screen_of(lua)->preferences, name, luaL_optstring(lua, 2, NULL), &error))
        raise_error(lua, "%s", error.message);
    return 0;
}

const Module WINDOW_MODULE = {
    .name = "window",
    .about = "For the interface. Worlds and mods are opened between two frames; in a test nothing is.",
    .entries =
        (const Entry[]){
            {"open", open_world, "world: string", "",
             "Opens a bundled world, a save, a recent file, or a file that the user has picked or dropped."},
            {"new", open_blank, "", "", "Opens an empty world."},
            {"restart", restart, "", "",
             "Opens this world afresh, with the same seed and the settings as they are now."},
            {"add_mod", add_mod, "path: string", "", "Loads a mod that the user has picked or dropped."},
            {"pending", list_requests, "", "{world: string?, mod: string?, restart: boolean}",
             "Which of those have been asked for and not yet done."},
            {"worlds", list_worlds, "", "{name: string, title: string?, about: string}[]",
             "The bundled ones. A title is known once `draw.world` has a picture."},
            {"recent", list_recent, "", "string[]", "The files last opened or saved, newest first."},
            {"pick", picker_open, "request: byway.Pick; picked: fun(path: string)", "",
             "Asks the user for a file, which the scripts may then read, or write. Nothing is called if none is "
             "picked."},
            {"recall", recall, "name: string", "string?", "A preference. The window reads `scale` and `quality`."},
            {"remember", remember, "name: string; value?: string|number", "",
             "Sets a preference, for this run and later ones."},
            {"toggle_full_screen", toggle_full_screen, "", "", ""},
            {"pick_request", picker_request, "", "byway.Pick",
             "This and the next two are for the file picker alone, which runs apart from all mods."},
            {"pick_list", picker_list, "folder: string", "{name: string, folder: boolean, bytes: integer}[]?; string",
             "What a folder holds and its whole path, or nil and why not."},
            {"pick_answer", picker_answer, "path?: string", "", "Closes the picker."},
            {0}},
    .records = (const Record *const[]){&PICK_RECORD, NULL},
};

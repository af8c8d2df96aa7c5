#include "api/state.h"

#include "api/handles.h"

#include <assert.h>
#include <glob.h>
#include <sys/stat.h>

enum { LOADING_BUDGET = 20000, DEEPEST_SEARCH = 100 };

const Module *const API_MODULES[] = {&ROOT_MODULE, &DEFINE_MODULE, &MAP_MODULE,    &TRAFFIC_MODULE, &STATS_MODULE,
                                     &VIEW_MODULE, &DRAW_MODULE,   &SKETCH_MODULE, &SIM_MODULE,     NULL};

/* A script's line, or that of a file that a script reads, as in "counts.csv:12: ". */
static bool names_place(const char *message) {
    const char *end = strstr(message, ": ");
    const char *digits = end;
    while (digits && digits > message && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    return strstr(message, ".lua:") || (digits != end && digits > message && digits[-1] == ':');
}

/* Finds the innermost line of Lua that is running, leaving out files whose path begins with `ignored`, if given. */
static bool find_line(lua_State *lua, const char *ignored, lua_Debug *frame) {
    for (int level = 1; level < DEEPEST_SEARCH && lua_getstack(lua, level, frame); level++) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline >= 0 && (!ignored || strncmp(frame->source + 1, ignored, strlen(ignored)) != 0))
            return true;
    }
    return false;
}

/* An error that is not text, or that names no place, is given the line that raised it. One from within the stock
 * scripts is also given the line of the mod or the world that led there. */
static int describe_error(lua_State *lua) {
    const char *stock = lua_pushfstring(lua, "%s/scripts/", scripts_of(lua)->def.root);
    const char *message = luaL_tolstring(lua, 1, NULL);
    if (message[0] == NO_PLACE[0])
        return give_text(lua, message + 1);
    lua_Debug frame;
    if (!names_place(message) && find_line(lua, NULL, &frame) && !strstr(message, frame.short_src))
        message = lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
    if (find_line(lua, stock, &frame) && !strstr(message, frame.short_src))
        lua_pushfstring(lua, "%s (by way of %s:%d)", message, frame.short_src, frame.currentline);
    return 1;
}

bool scripts_protect(Scripts *scripts, lua_CFunction function, void *argument, Error *error) {
    lua_State *lua = scripts->lua;
    if (!lua_checkstack(lua, LUA_MINSTACK))
        return error_set(error, "the scripts are nested too deeply");
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, describe_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    bool sound = lua_pcall(lua, 1, 0, top + 1) == LUA_OK;
    if (!sound)
        error_set(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "a script failed");
    lua_settop(lua, top);
    return sound;
}

bool scripts_protect_rule(Scripts *scripts, lua_CFunction function, void *argument, Error *error) {
    scripts->rules_running++;
    bool sound = scripts_protect(scripts, function, argument, error);
    scripts->rules_running--;
    return sound;
}

void scripts_report(Scripts *scripts, const char *what, const char *message) {
    scripts->error_count++;
    error_set(&scripts->last_error, "%s (%s is switched off)", message, what);
    if (!scripts->def.quiet)
        fprintf(stderr, "byway: %s\n", scripts->last_error.message);
}

static void renew_shelves(Scripts *scripts, Shelf first, Shelf end) {
    for (Shelf shelf = first; shelf < end; shelf++) {
        lua_newtable(scripts->lua);
        scripts->shelves[shelf] = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    }
}

static void drop_shelves(const Scripts *scripts, const int *shelves, Shelf first, Shelf end) {
    for (Shelf shelf = first; shelf < end; shelf++)
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, shelves[shelf]);
}

/* The caller has dealt with the world before. */
static void start_world(Scripts *scripts, uint64_t seed) {
    scripts->world = world_create(seed);
    scripts->random = random_stream(seed, "scripts");
    memset(&scripts->kinds, 0, sizeof scripts->kinds);
    renew_shelves(scripts, SHELF_CONTROLS, SHELF_COUNT);
    handles_start(scripts->lua);
    drivers_attach(scripts);
    junction_rules_attach(scripts);
}

static void end_world(Scripts *scripts) {
    array_each(kind, &scripts->kinds) {
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, kind->accelerate);
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, kind->change);
    }
    array_free(&scripts->kinds);
    drop_shelves(scripts, scripts->shelves, SHELF_CONTROLS, SHELF_COUNT);
    world_free(scripts->world);
}

void scripts_renew_world(Scripts *scripts, uint64_t seed) {
    bool left_hand = scripts->side_is_final && scripts->world->map->left_hand;
    end_world(scripts);
    start_world(scripts, seed);
    scripts->world_number++;
    scripts->world->map->left_hand = left_hand;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int load_game(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    loader_open_globals(lua);
    loader_run(lua, lua_pushfstring(lua, "%s/scripts/init.lua", scripts->def.root));
    for (int i = 0; i < scripts->def.mod_count; i++) {
        const char *path = scripts->def.mods[i];
        loader_run(lua, is_folder(path) ? lua_pushfstring(lua, "%s/init.lua", path) : path);
        lua_settop(lua, 1);
    }
    return 0;
}

static const char *const *keep_texts(TextArray *kept, const char *const *texts, int count) {
    for (int i = 0; i < count; i++)
        array_push(kept, memory_copy_text(texts[i]));
    return (const char *const *)kept->items;
}

Scripts *scripts_create(const ScriptsDef *def, Error *error) {
    Scripts *scripts = NEW(Scripts);
    scripts->def = *def;
    scripts->def.mods = keep_texts(&scripts->given_mods, def->mods, def->mod_count);
    scripts->def.settings = keep_texts(&scripts->given_settings, def->settings, def->setting_count);
    scripts->lua = luaL_newstate();
    *(Scripts **)lua_getextraspace(scripts->lua) = scripts;
    lua_newtable(scripts->lua);
    scripts->offer = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    renew_shelves(scripts, 0, SHELF_CONTROLS);
    handles_register(scripts->lua);
    start_world(scripts, def->seed);
    if (scripts_protect(scripts, load_game, NULL, error))
        return scripts;
    scripts_free(scripts);
    return NULL;
}

static void free_texts(TextArray *texts) {
    array_each(text, texts)
        free(*text);
    array_free(texts);
}

void scripts_free(Scripts *scripts) {
    lua_close(scripts->lua);
    world_free(scripts->world);
    array_free(&scripts->kinds);
    free(scripts->world_script);
    free_texts(&scripts->files);
    free_texts(&scripts->user_groups);
    free_texts(&scripts->names);
    free_texts(&scripts->given_mods);
    free_texts(&scripts->given_settings);
    free(scripts);
}

static int raise_no_world(lua_State *lua, const char *name) {
    glob_t found = {0};
    glob(lua_pushfstring(lua, "%s/scripts/worlds/*.lua", scripts_of(lua)->def.root), 0, NULL, &found);
    char names[ERROR_LENGTH / 2] = "";
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *file = strrchr(found.gl_pathv[i], '/') + 1;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%.*s", i ? ", " : "", (int)strcspn(file, "."), file);
    }
    globfree(&found);
    raise_error(lua, "there is no file or bundled world called '%s'; the bundled worlds are %s", name, names);
}

static bool is_script(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, ".lua") == 0;
}

void scripts_build_world(lua_State *lua, const char *name) {
    Scripts *scripts = scripts_of(lua);
    struct stat status;
    bool is_bare = !strpbrk(name, "/.");
    const char *bundled = lua_pushfstring(lua, "%s/scripts/worlds/%s.lua", scripts->def.root, name);
    const char *path = is_bare && stat(bundled, &status) == 0 ? bundled : loader_resolve(lua, name);
    if (is_bare && stat(path, &status) != 0)
        raise_no_world(lua, name);
    free(scripts->world_script);
    scripts->world_script = is_script(path) ? memory_copy_text(path) : NULL;
    if (is_script(path)) {
        loader_run(lua, path);
        return;
    }
    definition_push(lua, "importer", default_id(lua, "importer"));
    lua_getfield(lua, -1, "open");
    lua_pushstring(lua, path);
    lua_call(lua, 1, 0);
}

Map *settled_map(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    World *world = scripts->world;
    int most_stale = 1;
    const CatchUp *before = NULL;
    while (!world->schedule.catching_up && !schedule_catch_up(&world->schedule, LOADING_BUDGET)) {
        const CatchUp *pending = schedule_pending(&world->schedule);
        assert(pending);
        if (pending != before || ecs_count(pending->stale) > most_stale)
            most_stale = ecs_count(pending->stale);
        before = pending;
        if (scripts->def.progress)
            scripts->def.progress(pending->name, 1 - (double)ecs_count(pending->stale) / most_stale);
    }
    if (before && scripts->def.progress)
        scripts->def.progress(NULL, 1);
    return world->map;
}

static int open_world(lua_State *lua) {
    scripts_build_world(lua, lua_touserdata(lua, 1));
    settings_check(lua);
    settled_map(lua);
    return 0;
}

bool scripts_open(Scripts *scripts, const char *name, Error *error) {
    return scripts_protect(scripts, open_world, (void *)name, error);
}

typedef struct {
    int count;
    const char *mix;
} Keeping;

static int keep_vehicles(lua_State *lua) {
    const Keeping *keeping = lua_touserdata(lua, 1);
    traffic_keep_from_text(lua, keeping->count, keeping->mix);
    return 0;
}

bool scripts_keep_vehicles(Scripts *scripts, int count, const char *mix, Error *error) {
    return scripts_protect(scripts, keep_vehicles, &(Keeping){count, mix}, error);
}

static int load_everything(lua_State *lua) {
    load_game(lua);
    if (scripts_of(lua)->world_script)
        loader_run(lua, scripts_of(lua)->world_script);
    return 0;
}

static int take_new_definitions(lua_State *lua) {
    drivers_refresh(lua);
    junction_rules_refresh(lua);
    return 0;
}

/* Whatever the scripts build on the way goes into a scratch world, so only their definitions are left. */
static bool rehearse(Scripts *scripts, Error *error) {
    Scripts real = *scripts;
    scripts->rehearsing = true;
    start_world(scripts, real.def.seed);
    bool sound = scripts_protect(scripts, load_everything, NULL, error);
    end_world(scripts);
    scripts->rehearsing = false;
    scripts->world = real.world;
    scripts->random = real.random;
    memcpy(&scripts->kinds, &real.kinds, sizeof real.kinds);
    memcpy(scripts->shelves + SHELF_CONTROLS, real.shelves + SHELF_CONTROLS,
           (SHELF_COUNT - SHELF_CONTROLS) * sizeof(int));
    return sound;
}

bool scripts_reload(Scripts *scripts, Error *error) {
    int old[SHELF_COUNT];
    memcpy(old, scripts->shelves, sizeof old);
    renew_shelves(scripts, 0, SHELF_CONTROLS);
    bool sound = rehearse(scripts, error) && scripts_protect(scripts, take_new_definitions, NULL, error);
    drop_shelves(scripts, sound ? old : scripts->shelves, 0, SHELF_CONTROLS);
    if (!sound) {
        memcpy(scripts->shelves, old, sizeof old);
        scripts_protect(scripts, take_new_definitions, NULL, NULL);
    }
    scripts->revision++;
    return sound;
}

World *scripts_world(const Scripts *scripts) {
    return scripts->world;
}

int scripts_revision(const Scripts *scripts) {
    return scripts->revision;
}

const char *scripts_file(const Scripts *scripts, int index) {
    return index < scripts->files.count ? scripts->files.items[index] : NULL;
}

int scripts_error_count(const Scripts *scripts) {
    return scripts->error_count;
}

const char *scripts_last_error(const Scripts *scripts) {
    return scripts->last_error.message;
}

int scripts_name_number(Scripts *scripts, const char *name) {
    for (int i = 0; i < scripts->names.count; i++)
        if (strcmp(scripts->names.items[i], name) == 0)
            return i + 1;
    array_push(&scripts->names, memory_copy_text(name));
    return scripts->names.count;
}

const char *scripts_number_name(const Scripts *scripts, int number) {
    return scripts->names.items[number - 1];
}

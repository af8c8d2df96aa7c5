#include "api/state.h"

#include "api/asking.h"
#include "api/birds_api.h"
#include "api/budget.h"
#include "api/components.h"
#include "api/errors.h"
#include "api/events.h"
#include "api/fluid_api.h"
#include "api/geo_api.h"
#include "api/handles.h"
#include "api/interface.h"
#include "api/parking_api.h"
#include "api/physics_api.h"
#include "api/reload.h"
#include "api/routing.h"
#include "api/saves.h"
#include "api/sound_api.h"
#include "api/storage.h"
#include "api/walking_api.h"
#include "api/ways_api.h"
#include "base/listing.h"
#include "traffic/demand.h"

#include <assert.h>
#include <unistd.h>

enum { LOADING_BUDGET = 20000, WORK_PER_SETTLING = 20000 };

const Module *const API_MODULES[] = {
    &ROOT_MODULE,    &DEFINE_MODULE, &MAP_MODULE,     &TRAFFIC_MODULE, &ROUTING_MODULE, &PHYSICS_MODULE,
    &WALKING_MODULE, &WAYS_MODULE,   &PARKING_MODULE, &BIRDS_MODULE,   &FLUID_MODULE,   &GROUND_MODULE,
    &GEO_MODULE,     &STATS_MODULE,  &ECS_MODULE,     &VIEW_MODULE,    &DRAW_MODULE,    &SKETCH_MODULE,
    &WATCH_MODULE,   &WINDOW_MODULE, &SOUND_MODULE,   &SAVES_MODULE,   &SIM_MODULE,     NULL};

void scripts_renew_shelves(Scripts *scripts, Shelf first, Shelf end) {
    for (Shelf shelf = first; shelf < end; shelf++) {
        lua_newtable(scripts->lua);
        scripts->shelves[shelf] = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    }
}

void scripts_drop_shelves(const Scripts *scripts, const int *shelves, Shelf first, Shelf end) {
    for (Shelf shelf = first; shelf < end; shelf++)
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, shelves[shelf]);
}

void scripts_start_world(Scripts *scripts, uint64_t seed) {
    scripts->world = world_create(seed);
    scripts->random = random_stream(seed, "scripts");
    memset(&scripts->kinds, 0, sizeof scripts->kinds);
    scripts_renew_shelves(scripts, SHELF_CONTROLS, SHELF_COUNT);
    handles_start(scripts->lua);
    drivers_attach(scripts);
    junction_rules_attach(scripts);
    events_attach(scripts);
    mod_state_start(scripts->lua);
    pilots_attach(scripts);
    walkers_attach(scripts);
    parking_attach(scripts);
}

void scripts_end_world(Scripts *scripts) {
    array_each(kind, &scripts->kinds)
        asking_free(scripts->lua, kind);
    array_free(&scripts->kinds);
    scripts_drop_shelves(scripts, scripts->shelves, SHELF_CONTROLS, SHELF_COUNT);
    world_free(scripts->world);
}

static int forget_world(lua_State *lua) {
    mod_state_take_first(lua);
    handlers_forget_world(lua);
    return 0;
}

void scripts_renew_world(Scripts *scripts, uint64_t seed) {
    bool left_hand = scripts->side_is_final && scripts->world->map->left_hand;
    scripts_end_world(scripts);
    scripts_start_world(scripts, seed);
    scripts->world_number++;
    scripts->world->map->left_hand = left_hand;
    scripts_protect(scripts, forget_world, NULL, NULL);
    scripts->mods->migrations_due = true;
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
    mods_create(scripts);
    scripts->saves = NEW(Saves);
    budget_create(scripts);
    *(Scripts **)lua_getextraspace(scripts->lua) = scripts;
    lua_newtable(scripts->lua);
    scripts->offer = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    scripts_renew_shelves(scripts, 0, SHELF_CONTROLS);
    handles_register(scripts->lua);
    scripts_start_world(scripts, def->seed);
    if (reload_first(scripts, error))
        return scripts;
    errors_add_traceback(scripts, error);
    scripts_free(scripts);
    return NULL;
}

void scripts_free(Scripts *scripts) {
    saves_free(scripts->saves);
    array_each(kind, &scripts->kinds)
        asking_free(scripts->lua, kind);
    lua_close(scripts->lua);
    world_free(scripts->world);
    array_free(&scripts->chosen_turns);
    array_free(&scripts->kinds);
    free(scripts->world_script);
    texts_free(&scripts->files);
    texts_free(&scripts->user_groups);
    texts_free(&scripts->names);
    texts_free(&scripts->given_mods);
    texts_free(&scripts->given_settings);
    mods_free(scripts->mods);
    free(scripts->budget);
    free(scripts);
}

static int raise_no_world(lua_State *lua, const char *name) {
    glob_t found = listing_find(scripts_of(lua)->def.root, "scripts/worlds/*.lua");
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

bool scripts_bundle_world(const char *root, const char *name) {
    char path[PATH_MAX];
    path_compose(path, "%s/scripts/worlds/%s.lua", root, name);
    return !strpbrk(name, "/.") && access(path, F_OK) == 0;
}

void scripts_build_world(lua_State *lua, const char *name) {
    Scripts *scripts = scripts_of(lua);
    bool is_bare = !strpbrk(name, "/.");
    const char *bundled = lua_pushfstring(lua, "%s/scripts/worlds/%s.lua", scripts->def.root, name);
    const char *path = is_bare && loader_is_file(scripts, bundled) ? bundled : loader_resolve(lua, name);
    if (is_bare && !loader_is_file(scripts, path) && !folder_exists(path))
        raise_no_world(lua, name);
    free(scripts->world_script);
    scripts->world_script = is_script(path) ? memory_copy_text(path) : NULL;
    if (is_script(path)) {
        mod_run_script(lua, path, MOD_WORLD);
        return;
    }
    definition_push(lua, "importer", default_id(lua, "importer"));
    lua_getfield(lua, -1, "open");
    lua_pushstring(lua, path);
    lua_call(lua, 1, 0);
}

void scripts_reseed(Scripts *scripts, uint64_t seed) {
    scripts->random = random_stream(seed, "reseeded scripts");
    demand_reseed(scripts->world->traffic, seed);
}

Map *settled_map(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    World *world = scripts->world;
    if (world->schedule.catching_up || !schedule_pending(&world->schedule))
        return world->map;
    int most_stale = 1;
    const CatchUp *before = NULL;
    budget_note_errand(scripts, WORK_PER_SETTLING);
    while (!schedule_catch_up(&world->schedule, LOADING_BUDGET)) {
        const CatchUp *pending = schedule_pending(&world->schedule);
        assert(pending);
        if (pending != before || ecs_count(pending->stale) > most_stale)
            most_stale = ecs_count(pending->stale);
        before = pending;
        progress_report(scripts->def.progress, pending->name, 1 - (double)ecs_count(pending->stale) / most_stale);
    }
    if (before)
        progress_report(scripts->def.progress, NULL, 1);
    return world->map;
}

static int open_world(lua_State *lua) {
    scripts_build_world(lua, lua_touserdata(lua, 1));
    settings_check(lua);
    settled_map(lua);
    return 0;
}

bool scripts_open(Scripts *scripts, const char *name, Error *error) {
    bool sound = scripts_protect(scripts, open_world, (void *)name, error);
    if (!sound)
        errors_add_traceback(scripts, error);
    return sound;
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
    scripts->def.replaces_demand = false;
    return scripts_protect(scripts, keep_vehicles, &(Keeping){count, mix}, error);
}

void scripts_set_progress(Scripts *scripts, Progress progress) {
    scripts->def.progress = progress;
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

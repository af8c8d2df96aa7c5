/* Loading the scripts, and loading them again under a running world. */
#include "api/reload.h"

#include "api/birds_api.h"
#include "api/errors.h"
#include "api/events.h"
#include "api/physics_api.h"
#include "api/plain.h"
#include "api/storage.h"

static int load_everything(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    mods_load(lua);
    if (!scripts->rehearsing)
        mod_state_keep_first(lua);
    if (scripts->world_script)
        mod_run_script(lua, scripts->world_script, MOD_WORLD);
    return 0;
}

static int remember_storage(lua_State *lua) {
    mod_state_push_part(lua, "storage");
    plain_remember(lua, -1);
    *(int *)lua_touserdata(lua, 1) = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

static int recall_storage(lua_State *lua) {
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, *(int *)lua_touserdata(lua, 1)) == LUA_TTABLE)
        plain_recall(lua, -1);
    return 0;
}

/* An installed mod that fails must not keep the game from starting, but one that is running keeps its old code. */
static bool leave_out_failed_mod(Scripts *scripts, const Error *error) {
    Mod *mod = scripts->mods->running > STOCK_MOD ? mod_numbered(scripts, scripts->mods->running) : NULL;
    if (!mod || mod->needed || mod->runs)
        return false;
    mod_break(scripts, mod, error->message);
    return true;
}

static void note_running_mods(Scripts *scripts) {
    array_each(mod, &scripts->mods->known)
        (*mod)->runs = mod_loaded(scripts, (*mod)->manifest.name) == *mod;
}

bool reload_first(Scripts *scripts, Error *error) {
    int blank = LUA_NOREF;
    Error failure;
    scripts_protect(scripts, remember_storage, &blank, NULL);
    bool sound = scripts_protect(scripts, load_everything, NULL, &failure);
    while (!sound && leave_out_failed_mod(scripts, &failure)) {
        scripts_protect(scripts, recall_storage, &blank, NULL);
        scripts_drop_shelves(scripts, scripts->shelves, 0, SHELF_CONTROLS);
        scripts_renew_shelves(scripts, 0, SHELF_CONTROLS);
        scripts_end_world(scripts);
        scripts_start_world(scripts, scripts->def.seed);
        sound = scripts_protect(scripts, load_everything, NULL, &failure);
    }
    luaL_unref(scripts->lua, LUA_REGISTRYINDEX, blank);
    note_running_mods(scripts);
    return sound || error_set(error, "%s", failure.message);
}

/* Whatever the scripts build on the way goes into a scratch world, so only their definitions are left. The two worlds
 * share their handles, so that those which a world's script keeps stand for the same things as before. */
static bool rehearse(Scripts *scripts, Error *error) {
    Scripts real = *scripts;
    scripts->rehearsing = true;
    scripts_start_world(scripts, real.def.seed);
    lua_rawgeti(scripts->lua, LUA_REGISTRYINDEX, real.shelves[SHELF_HANDLES]);
    lua_rawseti(scripts->lua, LUA_REGISTRYINDEX, scripts->shelves[SHELF_HANDLES]);
    bool sound = scripts_protect(scripts, load_everything, NULL, error) &&
                 scripts_protect(scripts, relayout_note_rehearsal, real.world->map, error);
    scripts_end_world(scripts);
    scripts->rehearsing = false;
    scripts->world = real.world;
    scripts->random = real.random;
    memcpy(&scripts->kinds, &real.kinds, sizeof real.kinds);
    memcpy(scripts->shelves + SHELF_CONTROLS, real.shelves + SHELF_CONTROLS,
           (SHELF_COUNT - SHELF_CONTROLS) * sizeof(int));
    return sound;
}

int reload_take_definitions(lua_State *lua) {
    drivers_refresh(lua);
    junction_rules_refresh(lua);
    props_refresh(lua);
    birds_refresh(lua);
    restyle_map(lua);
    return 0;
}

static bool try_reload(Scripts *scripts, Error *error) {
    int old[SHELF_COUNT];
    int storage = LUA_NOREF;
    memcpy(old, scripts->shelves, sizeof old);
    scripts_protect(scripts, remember_storage, &storage, NULL);
    scripts_protect(scripts, restyle_prepare, NULL, NULL);
    scripts_protect(scripts, relayout_prepare, NULL, NULL);
    scripts_renew_shelves(scripts, 0, SHELF_CONTROLS);
    bool rehearsed = rehearse(scripts, error);
    bool sound = rehearsed && scripts_protect(scripts, relayout_swap_controls, NULL, error) &&
                 scripts_protect(scripts, relayout_map, NULL, error) &&
                 scripts_protect(scripts, reload_take_definitions, NULL, error);
    scripts_drop_shelves(scripts, sound ? old : scripts->shelves, 0, SHELF_CONTROLS);
    if (!sound) {
        memcpy(scripts->shelves, old, sizeof old);
        scripts_protect(scripts, recall_storage, &storage, NULL);
    }
    if (!sound && rehearsed) {
        scripts_protect(scripts, relayout_swap_controls, NULL, NULL);
        scripts_protect(scripts, reload_take_definitions, NULL, NULL);
    }
    luaL_unref(scripts->lua, LUA_REGISTRYINDEX, storage);
    return sound;
}

static int announce_reload(lua_State *lua) {
    lua_newtable(lua);
    event_raise(lua, "reload");
    return 0;
}

/* The mod that was at fault shows the error, and one that was only just added is dropped. */
static void undo_failed_reload(Scripts *scripts, const IntArray *order, const Error *failure) {
    Mods *mods = scripts->mods;
    int blamed = mods->running != NO_MOD ? mods->running : mods->culprit;
    if (blamed != NO_MOD) {
        mod_numbered(scripts, blamed)->errors++;
        mod_numbered(scripts, blamed)->last_error = *failure;
    }
    mods->culprit = NO_MOD;
    scripts->error_count++;
    scripts->last_error = *failure;
    array_clear(&mods->order);
    array_each(number, order)
        array_push(&mods->order, *number);
    while (mods->added.count > mods->accepted)
        free(mods->added.items[--mods->added.count]);
}

bool scripts_reload(Scripts *scripts, Error *error) {
    Mods *mods = scripts->mods;
    IntArray order = mods->order;
    mods->order = (IntArray){0};
    array_each(mod, &mods->known) {
        (*mod)->broken = false;
        (*mod)->last_error.message[0] = '\0';
    }
    Error failure;
    bool sound = try_reload(scripts, &failure);
    while (!sound && leave_out_failed_mod(scripts, &failure))
        sound = try_reload(scripts, &failure);
    if (!sound)
        undo_failed_reload(scripts, &order, &failure);
    array_free(&order);
    note_running_mods(scripts);
    mods->accepted = mods->added.count;
    mods->reload_wanted = false;
    scripts->revision++;
    if (!sound)
        return error_set(error, "%s", failure.message);
    migrations_run(scripts);
    scripts_protect(scripts, announce_reload, NULL, NULL);
    return true;
}

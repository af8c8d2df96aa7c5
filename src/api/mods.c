#include "api/mods.h"

#include "api/libraries.h"
#include "api/screen.h"

static const char *const KIND_NAMES[] = {"stock", "mod", "world", "test", "console"};

const Record MOD_RECORD = {
    "byway.Mod", "",
    (const Field[]){{"name", AS_TEXT, .about = ""},
                    {"version", AS_TEXT, .about = ""},
                    {"about", AS_TEXT, .about = ""},
                    {"path", AS_TEXT, .about = ""},
                    {"kind", AS_TEXT, 0, "", .type = "\"stock\"|\"mod\"|\"world\"|\"test\""},
                    {"loaded", AS_BOOLEAN, .about = ""},
                    {"needed", AS_BOOLEAN, .about = "It was named, as by `--mod`, or one that was depends on it."},
                    {"enabled", AS_BOOLEAN, .about = "It is installed, and loads unasked."},
                    {"errors", AS_INTEGER, .about = "So far."},
                    {"last_error?", AS_TEXT, .about = ""},
                    {"work", AS_INTEGER, .about = "So far; some 200 million take a second."},
                    {"memory", AS_INTEGER, .about = "In bytes, with garbage."},
                    {0}}};

static Mod *add_record(Mods *mods, const char *name, ModKind kind) {
    Mod *mod = NEW(Mod);
    mod->number = mod->home = mods->known.count;
    mod->kind = kind;
    snprintf(mod->manifest.name, sizeof mod->manifest.name, "%s", name);
    array_push(&mods->known, mod);
    return mod;
}

void mods_create(Scripts *scripts) {
    Mods *mods = scripts->mods = NEW(Mods);
    mods->running = mods->culprit = NO_MOD;
    mods->screen_random = random_stream(scripts->def.seed, "screen");
    Manifest *stock = &add_record(mods, "byway", MOD_STOCK)->manifest;
    path_compose(stock->folder, "%s/scripts", scripts->def.root);
    path_compose(stock->path, "%s", stock->folder);
    path_compose(stock->entry, "%s/%s", stock->folder, scripts->def.first ? scripts->def.first : "init.lua");
    snprintf(stock->about, sizeof stock->about, "The stock game.");
    add_record(mods, "console", MOD_CONSOLE);
    for (int i = 0; i < scripts->def.typed_count; i++)
        scripts_pick_file(scripts, strchr(scripts->def.typed[i], '=') + 1, false);
}

void mods_free(Mods *mods) {
    array_each(mod, &mods->known)
        free(*mod);
    array_free(&mods->known);
    array_free(&mods->order);
    TextArray *lists[] = {&mods->candidates, &mods->added, &mods->settings, &mods->readable, &mods->writable};
    for (int i = 0; i < COUNT_OF(lists); i++)
        texts_free(lists[i]);
    free(mods);
}

Mod *mod_register(lua_State *lua, const Manifest *manifest, ModKind kind) {
    Mods *mods = scripts_of(lua)->mods;
    Mod *mod = NULL;
    array_each(each, &mods->known) {
        const Manifest *known = &(*each)->manifest;
        bool is_same = strcmp(kind == MOD_ADDED ? known->name : known->folder,
                              kind == MOD_ADDED ? manifest->name : manifest->folder) == 0;
        mod = (*each)->kind == kind && is_same ? *each : mod;
    }
    if (!mod && mods->known.count == MOST_MODS)
        raise_error(lua, "there can be no more than %d mods, with the stock game, the world and those installed",
                    MOST_MODS);
    mod = mod ? mod : add_record(mods, manifest->name, kind);
    mod->manifest = *manifest;
    return mod;
}

Mod *mod_find(lua_State *lua, const Manifest *manifest) {
    Manifest own = *manifest;
    const char *const kept[] = {"byway", KIND_NAMES[MOD_WORLD], KIND_NAMES[MOD_TEST], KIND_NAMES[MOD_CONSOLE]};
    for (int i = 0; i < COUNT_OF(kept); i++)
        if (strcmp(manifest->name, kept[i]) == 0)
            snprintf(own.name, sizeof own.name, "%s_mod", kept[i]);
    Mod *mod = mod_register(lua, &own, MOD_ADDED);
    mod->found = ++scripts_of(lua)->mods->found;
    return mod;
}

Mod *mod_found(const Scripts *scripts, const char *name) {
    array_each(mod, &scripts->mods->known)
        if ((*mod)->found && strcmp((*mod)->manifest.name, name) == 0)
            return *mod;
    return NULL;
}

const Mod *scripts_mod(const Scripts *scripts, int index) {
    return index < scripts->mods->order.count ? mod_numbered(scripts, scripts->mods->order.items[index]) : NULL;
}

Mod *mod_loaded(const Scripts *scripts, const char *name) {
    array_each(number, &scripts->mods->order)
        if (strcmp(mod_numbered(scripts, *number)->manifest.name, name) == 0)
            return mod_numbered(scripts, *number);
    return NULL;
}

void mod_break(Scripts *scripts, Mod *mod, const char *message) {
    if (mod->broken)
        return;
    mod->broken = true;
    mod->errors++;
    error_set(&mod->last_error, "%s (the mod '%s' is left out)", message, mod->manifest.name);
    scripts->error_count++;
    scripts->last_error = mod->last_error;
    scripts->mods->culprit = NO_MOD;
    if (!scripts->def.quiet)
        fprintf(stderr, "byway: %s\n", mod->last_error.message);
}

/* Each has a whole budget to load with. */
static void run_entry(lua_State *lua, const Mod *mod) {
    Scripts *scripts = scripts_of(lua);
    scripts->mods->running = mod->number;
    loader_require(lua, mod->manifest.entry, mod);
    lua_pop(lua, 1);
    scripts->mods->running = NO_MOD;
    scripts->budget->payer = STOCK_MOD;
    scripts->budget->call_work = 0;
}

int mods_load(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    scripts->mods->running = NO_MOD;
    libraries_open(lua);
    load_order_make(lua);
    run_entry(lua, mod_numbered(scripts, STOCK_MOD));
    for (int i = 0; scripts_mod(scripts, i); i++)
        run_entry(lua, scripts_mod(scripts, i));
    return 0;
}

void scripts_add_mod(Scripts *scripts, const char *path) {
    texts_add(&scripts->mods->added, path);
    scripts->mods->reload_wanted = true;
}

bool scripts_reload_wanted(const Scripts *scripts) {
    return scripts->mods->reload_wanted;
}

void mod_run_script(lua_State *lua, const char *path, ModKind kind) {
    Scripts *scripts = scripts_of(lua);
    Manifest manifest = {0};
    snprintf(manifest.name, sizeof manifest.name, "%s", KIND_NAMES[kind]);
    path_compose(manifest.path, "%s", path);
    path_compose(manifest.entry, "%s", path);
    folder_of_target(manifest.folder, path);
    Mod *mod = mod_register(lua, &manifest, kind);
    mod->home = mod->number;
    for (int i = 0; scripts_mod(scripts, i); i++) {
        const Manifest *other = &scripts_mod(scripts, i)->manifest;
        if (strcmp(other->path, other->entry) != 0 && folder_holds(other->folder, path))
            mod->home = scripts_mod(scripts, i)->number;
    }
    environment_forget(lua, mod);
    loader_forget(lua, mod);
    loader_require(lua, path, mod);
    lua_pop(lua, 1);
}

static void list_mod(lua_State *lua, const Mod *mod, bool loaded) {
    const Meter *meter = &scripts_of(lua)->budget->meters[mod->number];
    lua_newtable(lua);
    set_text(lua, "name", mod->manifest.name);
    set_text(lua, "version", mod->manifest.version);
    set_text(lua, "about", mod->manifest.about);
    set_text(lua, "path", mod->manifest.path);
    set_text(lua, "kind", KIND_NAMES[mod->kind]);
    set_boolean(lua, "loaded", loaded);
    set_boolean(lua, "needed", mod->needed);
    set_boolean(lua, "enabled", mod->enabled);
    set_integer(lua, "errors", mod->errors);
    set_text(lua, "last_error", mod->last_error.message[0] ? mod->last_error.message : NULL);
    set_integer(lua, "work", meter->work);
    set_integer(lua, "memory", meter->memory);
    append_to_list(lua);
}

int mods_list(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    lua_newtable(lua);
    list_mod(lua, mod_numbered(scripts, STOCK_MOD), true);
    for (int i = 0; scripts_mod(scripts, i); i++)
        list_mod(lua, scripts_mod(scripts, i), true);
    array_each(mod, &scripts->mods->known)
        if ((*mod)->kind == MOD_WORLD || (*mod)->kind == MOD_TEST)
            list_mod(lua, *mod, true);
    array_each(mod, &scripts->mods->known)
        if ((*mod)->found && !mod_loaded(scripts, (*mod)->manifest.name))
            list_mod(lua, *mod, false);
    return 1;
}

bool scripts_enable_mod(Scripts *scripts, const char *name, bool enabled, Error *error) {
    if (!mod_found(scripts, name))
        return error_set(error, "there is no installed mod called '%s'", name);
    scripts->mods->reload_wanted = true;
    return installed_choose(name, enabled, error);
}

int mods_enable(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TBOOLEAN);
    Error error;
    const Screen *screen = scripts_of(lua)->screen;
    if (responsible_mod(lua)->number != STOCK_MOD || calling_mod(lua)->number != STOCK_MOD || !screen ||
        !screen->window)
        raise_error(lua, "only the user chooses mods, through the stock interface");
    if (!scripts_enable_mod(scripts_of(lua), name, lua_toboolean(lua, 2), &error))
        raise_error(lua, "%s", error.message);
    return 0;
}

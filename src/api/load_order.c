/* Which mods load, and in what order: the installed ones that are enabled, then those that the user names, each after
 * the mods that it depends on. */
#include "api/mods.h"

#include "base/spelling.h"

static bool is_placed(const Scripts *scripts, const Mod *mod) {
    return mod_loaded(scripts, mod->manifest.name) == mod;
}

/* One that is neither installed nor named may lie beside the mod that needs it. */
static Mod *find_dependency(lua_State *lua, const Mod *mod, const Dependency *dependency) {
    Scripts *scripts = scripts_of(lua);
    Mod *known = mod_found(scripts, dependency->name);
    char entry[PATH_MAX];
    char real[PATH_MAX];
    if (known || dependency->optional || !realpath(mod->manifest.folder, real))
        return known;
    path_compose(entry, "%.*s/%s/init.lua", (int)(strrchr(real, '/') - real), real, dependency->name);
    if (!loader_is_file(scripts, entry))
        return NULL;
    Manifest manifest;
    manifest_read(lua, entry, &manifest);
    return strcmp(manifest.name, dependency->name) == 0 ? mod_find(lua, &manifest) : NULL;
}

static bool place(lua_State *lua, Mod *mod, Error *error);

static bool place_dependency(lua_State *lua, const Mod *mod, const Dependency *dependency, Error *error) {
    const char *name = mod->manifest.name;
    Mod *other = find_dependency(lua, mod, dependency);
    bool is_wanted = other && (other->needed || (other->enabled && scripts_of(lua)->def.installed));
    if (dependency->optional && (!is_wanted || other->broken))
        return true;
    if (!other)
        return error_set(error, "the mod '%s' needs the mod '%s': install it, or name it with --mod", name,
                         dependency->name);
    if (other->placing)
        return error_set(error, "the mods '%s' and '%s' depend on each other, by way of others or not", name,
                         dependency->name);
    if (!other->broken && versions_compare(other->manifest.version, dependency->least_version) < 0)
        return error_set(error, "the mod '%s' needs '%s' %s or later, but %s is %s", name, dependency->name,
                         dependency->least_version, other->manifest.path, other->manifest.version);
    other->needed |= mod->needed && !dependency->optional;
    if (other->broken)
        return error_set(error, "the mod '%s' needs '%s', which fails: %s", name, dependency->name,
                         other->last_error.message);
    return place(lua, other, error);
}

static bool place(lua_State *lua, Mod *mod, Error *error) {
    Scripts *scripts = scripts_of(lua);
    bool sound = true;
    if (is_placed(scripts, mod))
        return true;
    mod->placing = true;
    for (int i = 0; sound && i < mod->manifest.dependency_count; i++)
        sound = place_dependency(lua, mod, &mod->manifest.dependencies[i], error);
    mod->placing = false;
    if (sound)
        array_push(&scripts->mods->order, mod->number);
    return sound;
}

static Mod *find_by_name(lua_State *lua, const char *name) {
    const Scripts *scripts = scripts_of(lua);
    Mod *mod = mod_found(scripts, name);
    Guess guess = {.word = name};
    array_each(each, &scripts->mods->known)
        if ((*each)->found)
            guess_offer(&guess, (*each)->manifest.name);
    if (!mod && guess.nearest)
        raise_error(lua, "there is no folder, file or installed mod called '%s' (did you mean '%s'?)", name,
                    guess.nearest);
    if (!mod)
        raise_error(lua, "there is no folder, file or installed mod called '%s'", name);
    if (mod->broken)
        raise_error(lua, NO_PLACE "%s", mod->last_error.message);
    return mod;
}

static Mod *find_by_path(lua_State *lua, const char *path) {
    const Scripts *scripts = scripts_of(lua);
    Manifest manifest;
    manifest_read(lua, path, &manifest);
    Mod *rival = mod_found(scripts, manifest.name);
    if (rival && rival->needed && folder_holds(rival->manifest.entry, manifest.entry))
        return rival;
    if (rival && rival->needed)
        raise_error(lua, "%s and %s are both called '%s'; give one another name", rival->manifest.path, path,
                    manifest.name);
    Mod *mod = mod_find(lua, &manifest);
    mod->broken = false;
    return mod;
}

static void find_named(lua_State *lua, const char *word) {
    Scripts *scripts = scripts_of(lua);
    bool is_name = mod_name_is_sound(word) && !loader_is_file(scripts, word) && !folder_exists(word);
    Mod *mod = is_name ? find_by_name(lua, word) : find_by_path(lua, word);
    if (!mod->needed)
        mod->found = ++scripts->mods->found;
    mod->needed = true;
}

static void place_all(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    Mods *mods = scripts->mods;
    int last = mods->found;
    for (int position = 1; position <= last; position++) {
        for (int i = 0; i < mods->known.count; i++) {
            Mod *mod = mods->known.items[i];
            Error error;
            bool is_wanted = mod->needed || (mod->enabled && scripts->def.installed && !mod->broken);
            if (mod->found != position || !is_wanted || place(lua, mod, &error))
                continue;
            if (mod->needed || mod->runs)
                raise_error(lua, NO_PLACE "%s", error.message);
            mod_break(scripts, mod, error.message);
        }
    }
}

void load_order_make(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    Mods *mods = scripts->mods;
    array_clear(&mods->order);
    mods->found = 0;
    array_each(mod, &mods->known) {
        (*mod)->found = 0;
        (*mod)->enabled = (*mod)->needed = (*mod)->placing = false;
    }
    if (scripts->def.safe)
        return;
    if (scripts->def.installed || scripts->def.mod_count + mods->added.count > 0)
        installed_find(lua);
    for (int i = 0; i < scripts->def.mod_count; i++)
        find_named(lua, scripts->def.mods[i]);
    array_each(path, &mods->added)
        find_named(lua, *path);
    place_all(lua);
}

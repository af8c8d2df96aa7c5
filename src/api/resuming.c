/* Opening a save: loading its mods, running its world's script for what that defines, and then restoring its state. */
#include "api/saves.h"

#include "api/mods.h"

typedef struct {
    const char *path;
    SaveFile file;
    SaveLabel label;
    Error script_error; /* empty if the world's script ran to its end */
} Opening;

static bool opening_begin(Opening *opening, const char *path, Error *error) {
    *opening = (Opening){.path = path};
    return save_file_read(&opening->file, path, true, error) &&
           (label_read(&opening->label, &opening->file, error) || error_prefix(error, "cannot open %s", path));
}

static void opening_end(Opening *opening) {
    save_file_free(&opening->file);
    label_free(&opening->label);
}

static bool stands_for(const char *word, const SavedMod *mod) {
    Manifest given;
    manifest_guess(word, &given);
    return strcmp(given.name, mod->name) == 0 || strcmp(basename(given.path), basename(mod->path)) == 0;
}

/* As the user names it, where it was, beside the save, or else by its name among those that are installed. */
static void add_saved_mod(TextArray *words, const ScriptsDef *def, const Opening *opening, const SavedMod *mod) {
    char folder[PATH_MAX];
    char beside[PATH_MAX];
    folder_of_file(folder, opening->path);
    path_compose(beside, "%s/%s", folder, basename(mod->path));
    const char *word = folder_holds("/", mod->path) ? mod->path : folder_holds("/", beside) ? beside : mod->name;
    for (int i = 0; i < def->mod_count; i++)
        word = stands_for(def->mods[i], mod) ? def->mods[i] : word;
    texts_add(words, word);
}

static bool refuse_for_mod(const SavedMod *mod, Error *error) {
    bool has_version = strcmp(mod->version, "0") != 0;
    return error_set(error,
                     "it needs the mod '%s'%s%s, which is missing: it was at %s; install it, or name it with --mod",
                     mod->name, has_version ? " " : "", has_version ? mod->version : "", mod->path);
}

static bool check_mods(const Scripts *scripts, const Opening *opening, Error *error) {
    array_each(saved, &opening->label.mods) {
        const Mod *mod = mod_loaded(scripts, saved->name);
        if (!mod && !scripts->def.safe)
            return refuse_for_mod(saved, error);
        if (mod && versions_compare(mod->manifest.version, saved->version) < 0)
            fprintf(stderr, "warning: %s was saved with %s %s, and this is only %s\n", opening->path, saved->name,
                    saved->version, mod->manifest.version);
    }
    return true;
}

/* Of a failure to load the mods: says so if the cause is one of the save's that is nowhere. */
static void blame_missing_mod(const Opening *opening, Error *error) {
    array_each(mod, &opening->label.mods) {
        Error phrase;
        error_set(&phrase, "installed mod called '%s'", mod->name);
        if (strstr(error->message, phrase.message))
            refuse_for_mod(mod, error);
    }
}

static Scripts *create_scripts(const ScriptsDef *given, const Opening *opening, Error *error) {
    TextArray mods = {0};
    ARRAY(const char *) settings = {0};
    array_each(mod, &opening->label.mods)
        add_saved_mod(&mods, given, opening, mod);
    for (int i = 0; i < given->mod_count; i++)
        texts_add(&mods, given->mods[i]);
    array_each(setting, &opening->label.settings)
        array_push(&settings, *setting);
    for (int i = 0; i < given->setting_count; i++)
        array_push(&settings, given->settings[i]);
    ScriptsDef def = *given;
    def.mods = (const char *const *)mods.items;
    def.mod_count = mods.count;
    def.settings = settings.items;
    def.setting_count = settings.count;
    def.seed = opening->label.seed;
    Scripts *scripts = scripts_create(&def, error);
    if (!scripts)
        blame_missing_mod(opening, error);
    texts_free(&mods);
    array_free(&settings);
    return scripts;
}

static int run_world_script(lua_State *lua) {
    mod_run_script(lua, scripts_of(lua)->world_script, MOD_WORLD);
    return 0;
}

/* What it builds is dropped when the saved world takes its place. */
static bool rehearse_script(Scripts *scripts, const char *path, Error *error) {
    free(scripts->world_script);
    scripts->world_script = memory_copy_text(path);
    scripts->rehearsing = true;
    bool sound = scripts_protect(scripts, run_world_script, NULL, error);
    scripts->rehearsing = false;
    scripts->mods->culprit = NO_MOD;
    return sound;
}

static void rehearse_copy(Scripts *scripts, Opening *opening) {
    char path[PATH_MAX];
    opening->script_error = (Error){0};
    if (opening->label.script && carried_unpack(&opening->label, scripts->saves, path, &opening->script_error))
        rehearse_script(scripts, path, &opening->script_error);
}

/* A saved setting that nothing declares any more is no mistake of the user's. */
static int check_typed_settings(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    push_shelf(lua, SHELF_SETTINGS);
    for (int i = 0; i < scripts->def.typed_count; i++, lua_settop(lua, 2)) {
        const char *name = lua_pushlstring(lua, scripts->def.typed[i], strcspn(scripts->def.typed[i], "="));
        if (lua_getfield(lua, 2, name) == LUA_TNIL)
            raise_unknown(lua, "setting", name, 2);
    }
    return 0;
}

static bool restore(Scripts *scripts, const Opening *opening, Error *error) {
    const char *path = opening->path;
    RestoreDef def = {opening->file.format, .rules_changed = label_is_outdated(&opening->label, scripts)};
    Restoration outcome;
    bool sound = check_mods(scripts, opening, error) && scripts_protect(scripts, check_typed_settings, NULL, error) &&
                 snapshot_restore(scripts, &opening->file.state, &def, &outcome, error);
    if (opening->script_error.message[0])
        fprintf(stderr, "warning: the script of the world in %s did not run to its end: %s\n", path,
                opening->script_error.message);
    if (!sound)
        return false;
    if (outcome.afresh)
        fprintf(stderr, "warning: the lanes of %s were laid out again, and its vehicles put back on them (%s)\n", path,
                outcome.why_afresh.message);
    if (outcome.lost_values > 0)
        fprintf(stderr, "warning: the scripts no longer have %d of the functions that %s names\n", outcome.lost_values,
                path);
    saves_note_file(scripts->saves, path);
    return true;
}

/* The world's own script comes first, so that changes to it count. If it will not do, the save's copy may. */
static Scripts *resume(const ScriptsDef *def, Opening *opening, Error *error) {
    char path[PATH_MAX];
    Scripts *scripts = create_scripts(def, opening, error);
    if (scripts && opening->label.script && carried_find_original(&opening->label, def->root, opening->path, path)) {
        bool has_changed = !carried_is_same(&opening->label, path);
        bool ran = rehearse_script(scripts, path, &opening->script_error);
        if ((ran || !has_changed) && restore(scripts, opening, error))
            return scripts;
        scripts_free(scripts);
        if (!has_changed)
            return NULL;
        fprintf(stderr, "warning: %s has changed and will not do, so the save's copy of it is tried: %s\n", path,
                ran ? error->message : opening->script_error.message);
        scripts = create_scripts(def, opening, error);
    }
    if (!scripts)
        return NULL;
    rehearse_copy(scripts, opening);
    if (restore(scripts, opening, error))
        return scripts;
    scripts_free(scripts);
    return NULL;
}

Scripts *scripts_resume(const ScriptsDef *def, const char *path, Error *error) {
    Opening opening;
    bool is_read = opening_begin(&opening, path, error);
    Scripts *scripts = is_read ? resume(def, &opening, error) : NULL;
    if (is_read && !scripts)
        error_prefix(error, "cannot open %s", path);
    opening_end(&opening);
    return scripts;
}

bool save_open_here(Scripts *scripts, const char *path, Error *error) {
    Opening opening;
    bool sound = opening_begin(&opening, path, error);
    if (sound) {
        rehearse_copy(scripts, &opening);
        sound = restore(scripts, &opening, error) || error_prefix(error, "cannot open %s", path);
    }
    opening_end(&opening);
    return sound;
}

#include "api/saves.h"

#include "api/mods.h"
#include "sim/schemas.h"

static void write_bytes(Writer *writer, const Schema *schema, const void *value) {
    (void)schema;
    const Bytes *bytes = value;
    put_slice(writer, (Slice){(const char *)bytes->items, (size_t)bytes->count});
}

static void read_bytes(Reader *reader, const Schema *schema, void *value) {
    (void)schema;
    Slice text = take_slice(reader);
    array_resize((Bytes *)value, (int)text.length);
    memcpy(((Bytes *)value)->items, text.bytes, text.length);
}

static const Schema BYTES = {.kind = SCHEMA_CUSTOM, .size = sizeof(Bytes), .write = write_bytes, .read = read_bytes};

static bool check_mod(Checker *checker, const void *value) {
    const SavedMod *mod = value;
    return checker_expect(checker, mod->name && mod->version && mod->path && mod_name_is_sound(mod->name),
                          "a mod has no name");
}

static const SchemaField SAVED_MOD_FIELDS[] = {FIELD(SavedMod, name), FIELD(SavedMod, version), FIELD(SavedMod, path)};
DEFINE_SCHEMA(SAVED_MOD, SavedMod, .check = check_mod);

/* Its name must not lead out of the folder that it is unpacked in. */
static bool check_file(Checker *checker, const void *value) {
    const char *name = ((const CarriedFile *)value)->name;
    return checker_expect(checker, name && name[0] && name[0] != '/' && name[0] != '.' && !strstr(name, "/."),
                          "a file's name is not allowed");
}

static const SchemaField CARRIED_FILE_FIELDS[] = {FIELD(CarriedFile, name), FIELD_AS(CarriedFile, contents, &BYTES)};
DEFINE_SCHEMA(CARRIED_FILE, CarriedFile, .check = check_file);

static bool check_label(Checker *checker, const void *value) {
    const SaveLabel *label = value;
    bool sound = label->mods.count < MOST_MODS && label->files.count <= MOST_CARRIED_FILES &&
                 label->settings.count <= MOST_SAVED_SETTINGS;
    array_each(setting, &label->settings)
        sound = sound && *setting && strchr(*setting, '=');
    return checker_expect(checker, sound, "it has too many mods, files or settings, or a setting with no value");
}

static const SchemaField SAVE_LABEL_FIELDS[] = {
    FIELD(SaveLabel, title),
    FIELD(SaveLabel, time, AT_MOST(LONGEST_TIME)),
    FIELD(SaveLabel, seed),
    LIST(SaveLabel, mods, &SAVED_MOD_SCHEMA),
    LIST(SaveLabel, settings, &TEXT_SCHEMA),
    LIST(SaveLabel, code, &UINT64_SCHEMA),
    FIELD(SaveLabel, script),
    FIELD(SaveLabel, is_bundled),
    LIST(SaveLabel, files, &CARRIED_FILE_SCHEMA),
};
DEFINE_SCHEMA(SAVE_LABEL, SaveLabel, .check = check_label);

/* Beside each mod's modules, the shelf has the digest of each script by its chunk's name. */
static void note_code(SaveLabel *label, const Scripts *scripts) {
    lua_State *lua = scripts->lua;
    push_shelf(lua, SHELF_MODULES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (lua_isinteger(lua, -1) && strcmp(basename(lua_tostring(lua, -2)), MANIFEST_FILE) != 0)
            array_push(&label->code, (uint64_t)lua_tointeger(lua, -1));
    lua_pop(lua, 1);
}

static bool sets_same(const char *one, const char *other) {
    return strncmp(one, other, strcspn(one, "=") + 1) == 0;
}

/* Of each setting, the last value that it was given. */
static void note_settings(SaveLabel *label, const Scripts *scripts) {
    for (int i = 0; scripts_setting(scripts, i); i++) {
        bool is_last = true;
        for (int later = i + 1; is_last && scripts_setting(scripts, later); later++)
            is_last = !sets_same(scripts_setting(scripts, i), scripts_setting(scripts, later));
        if (is_last)
            array_push(&label->settings, memory_copy_text(scripts_setting(scripts, i)));
    }
}

static int in_order(const void *first, const void *second) {
    return (*(const uint64_t *)first > *(const uint64_t *)second) -
           (*(const uint64_t *)first < *(const uint64_t *)second);
}

void label_make(SaveLabel *label, Scripts *scripts) {
    const World *world = scripts->world;
    *label = (SaveLabel){.title = world->title ? memory_copy_text(world->title) : NULL,
                         .time = world_time(world),
                         .seed = world->traffic->seed};
    for (int i = 0; scripts_mod(scripts, i); i++) {
        const Manifest *mod = &scripts_mod(scripts, i)->manifest;
        char real[PATH_MAX];
        array_push(&label->mods, (SavedMod){memory_copy_text(mod->name), memory_copy_text(mod->version),
                                            memory_copy_text(realpath(mod->path, real) ? real : mod->path)});
    }
    note_settings(label, scripts);
    note_code(label, scripts);
    array_sort(&label->code, in_order);
    carried_gather(label, scripts);
}

bool label_read(SaveLabel *label, const SaveFile *save, Error *error) {
    *label = (SaveLabel){0};
    Reader reader;
    Checker checker = {0};
    reader_open(&reader, &save->about);
    reader.refuses_strangers = save->format == SAVE_FORMAT;
    schema_read(&reader, &SAVE_LABEL_SCHEMA, label);
    if (!reader.failed && !schema_check(&checker, &SAVE_LABEL_SCHEMA, label))
        reader_fail(&reader, "%s", checker.error.message);
    reader_free(&reader);
    array_sort(&label->code, in_order);
    return !reader.failed || reader_explain(&reader, error);
}

void label_free(SaveLabel *label) {
    array_each(mod, &label->mods) {
        free(mod->name);
        free(mod->version);
        free(mod->path);
    }
    array_each(file, &label->files) {
        free(file->name);
        array_free(&file->contents);
    }
    array_free(&label->mods);
    array_free(&label->files);
    array_free(&label->code);
    texts_free(&label->settings);
    free(label->title);
    free(label->script);
}

/* A script that had run then and has not run now may yet be required, so it makes no difference. */
bool label_is_outdated(const SaveLabel *label, Scripts *scripts) {
    SaveLabel now = {0};
    note_code(&now, scripts);
    note_settings(&now, scripts);
    bool outdated = label->code.count == 0 || (label->mods.count > 0 && !scripts_mod(scripts, label->mods.count - 1));
    array_each(digest, &now.code)
        outdated = outdated || !bsearch(digest, label->code.items, (size_t)label->code.count, sizeof *digest, in_order);
    array_each(setting, &now.settings)
        outdated = outdated || !texts_contain(&label->settings, *setting);
    label_free(&now);
    return outdated;
}

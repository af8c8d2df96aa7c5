/* A mod's manifest, mod.lua: a script that sees no globals and returns a table. */
#include "api/budget.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define ENTRY_FILE "init.lua"

typedef struct {
    const char *name, *version, *about;
    bool autoload;
} ManifestDef;

const Record MANIFEST_RECORD = {
    "byway.Manifest", "What a mod's `mod.lua` returns.",
    (const Field[]){
        {"name", AS_TEXT, offsetof(ManifestDef, name), .about = "Letters, digits and `_`; the prefix of its ids."},
        {"version", AS_TEXT, offsetof(ManifestDef, version), .about = "Such as `1.2.0`."},
        {"about?", AS_TEXT, offsetof(ManifestDef, about), .about = "What it does, in a line."},
        {"dependencies?", AS_TABLE, 0, "Each like `other`, `other >= 1.2`, or `? other` for one that may be absent.",
         .type = "string[]"},
        {"autoload?", AS_BOOLEAN, offsetof(ManifestDef, autoload),
         .about = "If false, being installed is not enough: the user must enable it."},
        {0}}};

static bool is_version(const char *text) {
    size_t length = strlen(text);
    return length > 0 && length < VERSION_SIZE && !text[strspn(text, "0123456789.")] && text[0] != '.' &&
           text[length - 1] != '.' && !strstr(text, "..");
}

int versions_compare(const char *first, const char *second) {
    while (*first || *second) {
        char *first_end;
        char *second_end;
        unsigned long one = strtoul(first, &first_end, 10);
        unsigned long other = strtoul(second, &second_end, 10);
        if (one != other)
            return one < other ? -1 : 1;
        first = first_end + (*first_end != '\0');
        second = second_end + (*second_end != '\0');
    }
    return 0;
}

bool mod_name_is_sound(const char *name) {
    return name[0] && strlen(name) < NAME_SIZE && !name[strspn(name, NAME_LETTERS)];
}

static void name_after_path(const char *path, char *name) {
    char real[PATH_MAX];
    const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (base[0] == '.' && realpath(path, real))
        base = strrchr(real, '/') + 1;
    size_t length = strlen(base);
    if (length > strlen(".lua") && strcasecmp(base + length - strlen(".lua"), ".lua") == 0)
        length -= strlen(".lua");
    snprintf(name, NAME_SIZE, "%.*s", (int)length, length ? base : "mod");
    for (char *letter = name; *letter; letter++)
        if (!strchr(NAME_LETTERS, *letter))
            *letter = '_';
}

void manifest_guess(const char *path, Manifest *manifest) {
    *manifest = (Manifest){.version = "0", .autoload = true};
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    path_compose(manifest->path, "%.*s", (int)length, path);
    const char *base = strrchr(manifest->path, '/') ? strrchr(manifest->path, '/') + 1 : manifest->path;
    bool stands_for_folder = strcmp(base, ENTRY_FILE) == 0 || strcmp(base, MANIFEST_FILE) == 0;
    path_compose(manifest->entry, "%s", manifest->path);
    folder_of_file(manifest->folder, manifest->path);
    if (folder_exists(manifest->path))
        path_compose(manifest->folder, "%s", manifest->path);
    /* A lone file may be called mod.lua too. */
    char entry[PATH_MAX];
    path_compose(entry, "%s/" ENTRY_FILE, manifest->folder);
    if (folder_exists(manifest->path) || (stands_for_folder && folder_holds("/", entry))) {
        path_compose(manifest->path, "%s", manifest->folder);
        path_compose(manifest->entry, "%s", entry);
    } else {
        folder_of_target(manifest->folder, manifest->path);
    }
    name_after_path(manifest->path, manifest->name);
}

static Dependency dependency_read(lua_State *lua, const char *text) {
    Dependency dependency = {.least_version = "0"};
    const char *rest = text + strspn(text, " ");
    dependency.optional = *rest == '?';
    rest += dependency.optional;
    rest += strspn(rest, " ");
    int length = (int)strspn(rest, NAME_LETTERS);
    snprintf(dependency.name, sizeof dependency.name, "%.*s", length, rest);
    rest += length + (int)strspn(rest + length, " ");
    const char *version = strncmp(rest, ">=", 2) == 0 ? rest + 2 + strspn(rest + 2, " ") : NULL;
    if (length == 0 || length >= NAME_SIZE || (version ? !is_version(version) : *rest != '\0'))
        raise_error(lua, "a dependency is like \"other\", \"other >= 1.2\" or \"? other\", not '%s'", text);
    if (version)
        snprintf(dependency.least_version, sizeof dependency.least_version, "%s", version);
    return dependency;
}

static void dependencies_read(lua_State *lua, int table, Manifest *manifest) {
    lua_pushliteral(lua, "dependencies");
    if (lua_rawget(lua, table) == LUA_TNIL)
        return;
    int list = lua_gettop(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, list); lua_pop(lua, 1))
        count++;
    if (count > MOST_DEPENDENCIES)
        raise_error(lua, "a mod can have no more than %d dependencies", MOST_DEPENDENCIES);
    for (int i = 0; i < count; i++) {
        if (lua_rawgeti(lua, list, i + 1) != LUA_TSTRING)
            raise_error(lua, "'dependencies' is a list, such as { \"other >= 1.2\" }");
        manifest->dependencies[manifest->dependency_count++] = dependency_read(lua, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
}

/* Its arguments are the table and the manifest. */
static int take_fields(lua_State *lua) {
    Manifest *manifest = lua_touserdata(lua, 2);
    ManifestDef def = {.about = "", .autoload = true};
    if (!lua_istable(lua, 1))
        raise_error(lua, "it must be like: return { name = \"%s\", version = \"1.0.0\" }", manifest->name);
    record_read(lua, 1, &MANIFEST_RECORD, &def);
    if (!mod_name_is_sound(def.name))
        raise_error(lua, "a name is made of up to %d letters, digits and _, unlike '%s'", NAME_SIZE - 1, def.name);
    if (!is_version(def.version))
        raise_error(lua, "a version is like \"1.2.0\", not '%s'", def.version);
    snprintf(manifest->name, sizeof manifest->name, "%s", def.name);
    snprintf(manifest->version, sizeof manifest->version, "%s", def.version);
    snprintf(manifest->about, sizeof manifest->about, "%s", def.about);
    manifest->autoload = def.autoload;
    dependencies_read(lua, 1, manifest);
    return 0;
}

void manifest_read(lua_State *lua, const char *path, Manifest *manifest) {
    manifest_guess(path, manifest);
    if (strcmp(manifest->path, manifest->entry) == 0)
        return;
    int top = lua_gettop(lua);
    const char *file = lua_pushfstring(lua, "%s/" MANIFEST_FILE, manifest->folder);
    loader_note_file(scripts_of(lua), file);
    char misnamed[PATH_MAX];
    if (loader_is_file(scripts_of(lua), file) || path_find_misnamed(file, misnamed)) {
        lua_pushcfunction(lua, take_fields);
        size_t size;
        const char *text = loader_read_source(lua, file, &size);
        const char *name = lua_pushfstring(lua, "@%s", file);
        lua_newtable(lua);
        if (metering_load(lua, text, size, name, UNKNOWN_MOD, -1) != LUA_OK)
            lua_error(lua);
        lua_call(lua, 0, 1);
        lua_copy(lua, -1, top + 3);
        lua_settop(lua, top + 3);
        lua_pushlightuserdata(lua, manifest);
        if (lua_pcall(lua, 2, 0, 0) != LUA_OK)
            raise_error(lua, NO_PLACE "%s: %s", file, lua_tostring(lua, -1));
    }
    lua_settop(lua, top);
}

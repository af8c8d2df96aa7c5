/* Declared settings, and the values that the command line and the interface give them. Their shelf has each by its
 * name and by MOD:NAME, and lists the latter in order. */
#include "api/mods.h"

#include "api/plain.h"

typedef struct {
    double low, high, step;
    const char *about, *file;
} Setting;

const Record SETTING_RECORD = {
    "byway.Setting", "Its type is that of its default.",
    (const Field[]){{"default", AS_ANYTHING, 0, "Its value unless it is set.", .type = "number|string|boolean"},
                    {"min?", AS_NUMBER, offsetof(Setting, low), "For a number.", -INFINITY, INFINITY, NULL},
                    {"max?", AS_NUMBER, offsetof(Setting, high), "For a number.", -INFINITY, INFINITY, NULL},
                    {"step?", AS_NUMBER, offsetof(Setting, step), "Of its slider.", 0, INFINITY, NULL},
                    {"choices?", AS_TABLE, 0, "For a string.", .type = "string[]"},
                    {"file?", AS_TEXT, offsetof(Setting, file),
                     "With `output`, the script may write to the path that `--set` gives. It may always read one.",
                     .type = "\"input\"|\"output\""},
                    {"about?", AS_TEXT, offsetof(Setting, about), .about = "What it does."},
                    {0}}};

const char *scripts_setting(const Scripts *scripts, int index) {
    const TextArray *later = &scripts->mods->settings;
    if (index < scripts->def.setting_count)
        return scripts->def.settings[index];
    return index - scripts->def.setting_count < later->count ? later->items[index - scripts->def.setting_count] : NULL;
}

static const char *value_if_named(const char *assignment, const char *name) {
    size_t length = strlen(name);
    return strncmp(assignment, name, length) == 0 && assignment[length] == '=' ? assignment + length + 1 : NULL;
}

/* The last one given wins, whether it names the mod or not. */
static const char *given_value(const Scripts *scripts, const char *name, const char *full_name) {
    const char *value = NULL;
    for (int i = 0; scripts_setting(scripts, i); i++) {
        const char *bare = value_if_named(scripts_setting(scripts, i), name);
        const char *full = value_if_named(scripts_setting(scripts, i), full_name);
        value = bare ? bare : full ? full : value;
    }
    return value;
}

/* A wrong value is the user's mistake and not the script's, so the error names no line. */
static int refuse(lua_State *lua, const char *name, const char *text, const char *wanted) {
    lua_pushfstring(lua, NO_PLACE "--set %s=%s: the value must be %s", name, text, wanted);
    return lua_error(lua);
}

static void push_number(lua_State *lua, const char *name, const char *text, const Setting *setting) {
    char wanted[ERROR_LENGTH / 8];
    bool is_bounded = isfinite(setting->low) || isfinite(setting->high);
    snprintf(wanted, sizeof wanted, is_bounded ? "a number from %g to %g" : "a number", setting->low, setting->high);
    bool parsed = lua_stringtonumber(lua, text) > 0;
    double value = parsed ? lua_tonumber(lua, -1) : NAN;
    if (!isfinite(value) || value < setting->low || value > setting->high)
        refuse(lua, name, text, wanted);
}

static void push_choice(lua_State *lua, int declared, const char *name, const char *text) {
    if (lua_getfield(lua, declared, "choices") == LUA_TTABLE) {
        int choices = lua_gettop(lua);
        bool listed = false;
        lua_pushstring(lua, "one of");
        for (int i = 1; lua_rawgeti(lua, choices, i) == LUA_TSTRING; i++) {
            listed = listed || strcmp(lua_tostring(lua, -1), text) == 0;
            lua_pushfstring(lua, "%s%s %s", lua_tostring(lua, -2), i > 1 ? "," : "", lua_tostring(lua, -1));
            lua_replace(lua, -3);
            lua_pop(lua, 1);
        }
        if (!listed)
            refuse(lua, name, text, lua_tostring(lua, -2));
    }
    lua_pushstring(lua, text);
}

/* Pushes what the text means for the setting at `declared`. */
static void push_value(lua_State *lua, int declared, const char *name, const char *text) {
    Setting setting = {.low = -INFINITY, .high = INFINITY};
    if (lua_getfield(lua, declared, "min") == LUA_TNUMBER)
        setting.low = lua_tonumber(lua, -1);
    if (lua_getfield(lua, declared, "max") == LUA_TNUMBER)
        setting.high = lua_tonumber(lua, -1);
    int type = lua_getfield(lua, declared, "default");
    if (type == LUA_TNUMBER) {
        push_number(lua, name, text, &setting);
    } else if (type == LUA_TBOOLEAN) {
        if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
            refuse(lua, name, text, "true or false");
        lua_pushboolean(lua, strcmp(text, "true") == 0);
    } else {
        push_choice(lua, declared, name, text);
    }
}

static bool is_choice(lua_State *lua, int index) {
    if (lua_getfield(lua, 2, "choices") != LUA_TTABLE)
        return true;
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        if (lua_rawequal(lua, -1, index))
            return true;
        lua_pop(lua, 1);
    }
    return false;
}

/* The default is on top. */
static void check_default(lua_State *lua, const Setting *setting) {
    int index = lua_gettop(lua);
    int type = lua_type(lua, index);
    double number = lua_tonumber(lua, index);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN)
        raise_error(lua, "'default' must be a number, a string or a boolean, not a %s", lua_typename(lua, type));
    if (type == LUA_TNUMBER && !(number >= setting->low && number <= setting->high))
        raise_error(lua, "'default' must be from %g to %g, not %g", setting->low, setting->high, number);
    if (type == LUA_TSTRING && !is_choice(lua, index))
        raise_error(lua, "'default' must be one of the 'choices'");
    lua_settop(lua, index);
}

/* Pushes the record of the setting that is being declared, which is filed under both of its names. */
static void push_declared(lua_State *lua, const char *name, const char *owner, const char *full_name) {
    push_shelf(lua, SHELF_SETTINGS);
    int shelf = lua_gettop(lua);
    if (lua_getfield(lua, shelf, full_name) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushstring(lua, full_name);
        lua_rawseti(lua, shelf, (lua_Integer)lua_rawlen(lua, shelf) + 1);
    }
    table_overlay(lua, -1, 2);
    set_text(lua, "name", name);
    set_text(lua, "mod", owner);
    const char *keys[] = {name, full_name};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        lua_pushvalue(lua, -1);
        lua_setfield(lua, shelf, keys[i]);
    }
}

/* Only a path that the user typed counts as picked: a script can give a setting any value, and so can a save. */
static void allow_output(Scripts *scripts, const char *name, const char *full_name) {
    for (int i = 0; i < scripts->def.typed_count; i++) {
        const char *bare = value_if_named(scripts->def.typed[i], name);
        const char *path = bare ? bare : value_if_named(scripts->def.typed[i], full_name);
        if (path)
            scripts_pick_file(scripts, path, true);
    }
}

int setting_declare(lua_State *lua) {
    static const char *const uses[] = {"input", "output", NULL};
    Scripts *scripts = scripts_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, name[0] && !strchr(name, '='), 1, "it must have some letters, and no =");
    Setting setting = {.low = -INFINITY, .high = INFINITY, .file = uses[0]};
    record_read(lua, 2, &SETTING_RECORD, &setting);
    lua_getfield(lua, 2, "default");
    check_default(lua, &setting);
    int usual = lua_gettop(lua);
    const char *owner = mod_numbered(scripts, responsible_mod(lua)->home)->manifest.name;
    const char *full_name = lua_pushfstring(lua, "%s:%s", owner, name);
    if (choice_read(lua, "'file'", setting.file, uses) > 0)
        allow_output(scripts, name, full_name);
    push_declared(lua, name, owner, full_name);
    int declared = lua_gettop(lua);
    const char *text = given_value(scripts, name, full_name);
    if (text)
        push_value(lua, declared, name, text);
    else
        lua_pushvalue(lua, usual);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, declared, "value");
    return 1;
}

int settings_list(lua_State *lua) {
    lua_settop(lua, 0);
    push_shelf(lua, SHELF_SETTINGS);
    lua_newtable(lua);
    for (int i = 1; lua_rawgeti(lua, 1, i) == LUA_TSTRING; i++) {
        lua_rawget(lua, 1);
        plain_copy(lua, -1, "a setting");
        lua_rawseti(lua, 2, i);
        lua_pop(lua, 1);
    }
    lua_settop(lua, 2);
    return 1;
}

int setting_change(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checkany(lua, 2);
    push_shelf(lua, SHELF_SETTINGS);
    if (lua_getfield(lua, -1, name) != LUA_TTABLE)
        raise_unknown(lua, "setting", name, -2);
    int declared = lua_gettop(lua);
    const char *text = luaL_tolstring(lua, 2, NULL);
    push_value(lua, declared, name, text);
    lua_getfield(lua, declared, "value");
    bool is_same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 1);
    lua_setfield(lua, declared, "value");
    const char *assignment = lua_pushfstring(lua, "%s=%s", name, text);
    luaL_argcheck(lua, strlen(assignment) < PATH_MAX, 2, "it is too long");
    Mods *mods = scripts_of(lua)->mods;
    if (is_same || scripts_of(lua)->rehearsing)
        return 0;
    for (int i = mods->settings.count - 1; i >= 0; i--) {
        if (!value_if_named(mods->settings.items[i], name))
            continue;
        free(mods->settings.items[i]);
        array_remove(&mods->settings, i);
    }
    texts_add(&mods->settings, assignment);
    mods->reload_wanted = true;
    return 0;
}

void settings_check(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    push_shelf(lua, SHELF_SETTINGS);
    for (int i = 0; i < scripts->def.setting_count; i++) {
        const char *assignment = scripts->def.settings[i];
        const char *name = lua_pushlstring(lua, assignment, strcspn(assignment, "="));
        if (lua_getfield(lua, -2, name) == LUA_TNIL)
            raise_unknown(lua, "setting", name, -3);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

/* Declared settings, and the values that the command line gives them. */
#include "api/state.h"

typedef struct {
    double low, high;
    const char *about;
} Setting;

const Record SETTING_RECORD = {
    "byway.Setting", "Its type is that of its default.",
    (const Field[]){{"default", AS_ANYTHING, 0, "Its value unless it is set.", .type = "number|string|boolean"},
                    {"min?", AS_NUMBER, offsetof(Setting, low), "For a number.", -INFINITY, INFINITY, NULL},
                    {"max?", AS_NUMBER, offsetof(Setting, high), "For a number.", -INFINITY, INFINITY, NULL},
                    {"choices?", AS_TABLE, 0, "For a string.", .type = "string[]"},
                    {"about?", AS_TEXT, offsetof(Setting, about), .about = "What it does."},
                    {0}}};

/* The last one given wins. */
static const char *given_value(const Scripts *scripts, const char *name) {
    size_t length = strlen(name);
    for (int i = scripts->def.setting_count - 1; i >= 0; i--) {
        const char *assignment = scripts->def.settings[i];
        if (strncmp(assignment, name, length) == 0 && assignment[length] == '=')
            return assignment + length + 1;
    }
    return NULL;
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

static void push_choice(lua_State *lua, const char *name, const char *text) {
    if (lua_getfield(lua, 2, "choices") == LUA_TTABLE) {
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

int setting_declare(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    Setting setting = {-INFINITY, INFINITY, NULL};
    record_read(lua, 2, &SETTING_RECORD, &setting);
    push_shelf(lua, SHELF_SETTINGS);
    set_boolean(lua, name, true);
    int type = lua_getfield(lua, 2, "default");
    check_default(lua, &setting);
    const char *text = given_value(scripts_of(lua), name);
    if (!text)
        return 1;
    if (type == LUA_TNUMBER) {
        push_number(lua, name, text, &setting);
    } else if (type == LUA_TBOOLEAN) {
        if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
            refuse(lua, name, text, "true or false");
        lua_pushboolean(lua, strcmp(text, "true") == 0);
    } else {
        push_choice(lua, name, text);
    }
    return 1;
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

/* Running a line that the user has typed. It is sandboxed as a mod is, and keeps its globals until the next reload. */
#include "api/errors.h"
#include "api/libraries.h"

enum { MOST_ITEMS_SHOWN = 24, DEEPEST_SHOWN = 2 };

typedef struct {
    const char *line;
    const Mod *mod;
    char shown[4 * ERROR_LENGTH];
} Evaluation;

static void add_text(Evaluation *evaluation, const char *text) {
    size_t used = strlen(evaluation->shown);
    snprintf(evaluation->shown + used, sizeof evaluation->shown - used, "%s", text);
}

static void show_value(lua_State *lua, Evaluation *evaluation, int index, int depth);

static void show_table(lua_State *lua, Evaluation *evaluation, int table, int depth) {
    int count = ordered_keys_push(lua, table);
    int keys = lua_gettop(lua);
    add_text(evaluation, count > 0 ? "{ " : "{");
    for (int i = 1; i <= count && i <= MOST_ITEMS_SHOWN; i++) {
        add_text(evaluation, i > 1 ? ", " : "");
        lua_rawgeti(lua, keys, i);
        if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i) {
            add_text(evaluation, luaL_tolstring(lua, -1, NULL));
            add_text(evaluation, " = ");
            lua_pop(lua, 1);
        }
        lua_rawget(lua, table);
        show_value(lua, evaluation, keys + 1, depth + 1);
        lua_settop(lua, keys);
    }
    add_text(evaluation, count > MOST_ITEMS_SHOWN ? ", ... }" : count > 0 ? " }" : "}");
}

static void show_value(lua_State *lua, Evaluation *evaluation, int index, int depth) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    const char *quote = depth > 0 && lua_type(lua, index) == LUA_TSTRING ? "\"" : "";
    if (!lua_istable(lua, index) || luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL)
        add_text(evaluation, lua_pushfstring(lua, "%s%s%s", quote, luaL_tolstring(lua, index, NULL), quote));
    else if (depth < DEEPEST_SHOWN)
        show_table(lua, evaluation, index, depth);
    else
        add_text(evaluation, "{...}");
    lua_settop(lua, top);
}

static int evaluate_line(lua_State *lua) {
    Evaluation *evaluation = lua_touserdata(lua, 1);
    const char *line = evaluation->line;
    const char *expression = lua_pushfstring(lua, "return %s", line);
    const char *name = lua_pushfstring(lua, "=%s", evaluation->mod->manifest.name);
    loader_note_owner(lua, name, evaluation->mod);
    environment_push(lua, evaluation->mod);
    int environment = lua_gettop(lua);
    if (metering_load(lua, expression, strlen(expression), name, evaluation->mod->number, environment) != LUA_OK &&
        metering_load(lua, line, strlen(line), name, evaluation->mod->number, environment) != LUA_OK)
        return lua_error(lua);
    int first = lua_gettop(lua);
    lua_call(lua, 0, LUA_MULTRET);
    for (int index = first; index <= lua_gettop(lua); index++) {
        add_text(evaluation, index > first ? ", " : "");
        show_value(lua, evaluation, index, 0);
    }
    return 0;
}

/* A mod's lines run as that mod, even by way of a stock module. */
int console_evaluate(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    const Mod *mod = responsible_mod(lua);
    Evaluation evaluation = {luaL_checkstring(lua, 1),
                             mod->number == STOCK_MOD ? mod_numbered(scripts, UNKNOWN_MOD) : mod, ""};
    Error error;
    bool sound = scripts_protect(scripts, evaluate_line, &evaluation, &error);
    scripts->mods->culprit = NO_MOD;
    lua_pushboolean(lua, sound);
    lua_pushstring(lua, sound ? evaluation.shown : error.message);
    return 2;
}

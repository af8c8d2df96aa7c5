#include "api/errors.h"

#include "api/budget.h"
#include "api/halting.h"

enum { DEEPEST_SEARCH = 100, MOST_FRAMES_SHOWN = 12 };

/* A script's line, or that of a file that a script reads, as in "counts.csv:12: ". */
static bool names_place(const char *message) {
    const char *end = strstr(message, ": ");
    const char *digits = end;
    while (digits && digits > message && digits[-1] >= '0' && digits[-1] <= '9')
        digits--;
    return strstr(message, ".lua:") || (digits != end && digits > message && digits[-1] == ':');
}

/* Finds the innermost line of Lua that is running, leaving out files whose path begins with `ignored`, if given. */
static bool find_line(lua_State *lua, const char *ignored, lua_Debug *frame) {
    for (int level = 1; level < DEEPEST_SEARCH && lua_getstack(lua, level, frame); level++) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->currentline >= 0 && (!ignored || strncmp(frame->source + 1, ignored, strlen(ignored)) != 0))
            return true;
    }
    return false;
}

/* The name of a parameter, counted from 1, with its length; NULL if there is none. */
static const char *parameter_name(const Entry *entry, long position, int *length) {
    const char *name = entry->parameters;
    for (; name && position > 1; position--)
        name = strchr(name, ';') ? strchr(name, ';') + strlen("; ") : NULL;
    *length = name ? (int)strcspn(name, "?:") : 0;
    return position == 1 && *length > 0 ? name : NULL;
}

int errors_name_argument(lua_State *lua) {
    lua_settop(lua, 1);
    const Entry *entry = lua_type(lua, 1) == LUA_TSTRING ? running_entry(lua, 1) : NULL;
    const char *message = entry ? lua_tostring(lua, 1) : "";
    const char *number = strstr(message, "bad argument #");
    const char *cause = number ? strstr(number, "' (") : NULL;
    if (!entry || !cause)
        return 1;
    char *after;
    int length;
    const char *name = parameter_name(entry, strtol(number + strlen("bad argument #"), &after, 10), &length);
    if (!name)
        return 1;
    lua_pushlstring(lua, message, (size_t)(after - message));
    lua_pushfstring(lua, " to '%s' (", entry->name);
    lua_pushlstring(lua, name, (size_t)length);
    lua_pushfstring(lua, ": %s", cause + strlen("' ("));
    lua_concat(lua, 4);
    lua_replace(lua, 1);
    return 1;
}

int raise_argument(lua_State *lua, int index, const char *message) {
    const Entry *entry = running_entry(lua, 0);
    lua_Debug frame;
    int length;
    if (entry && index > 0 && lua_getstack(lua, 0, &frame) && lua_getinfo(lua, "n", &frame) &&
        parameter_name(entry, index - (strcmp(frame.namewhat, "method") == 0), &length))
        luaL_argerror(lua, index, message);
    raise_error(lua, "%s", message);
}

static void keep_traceback(lua_State *lua, char *text, size_t size) {
    lua_Debug frame;
    int shown = 0;
    text[0] = '\0';
    for (int level = 1; level < DEEPEST_SEARCH && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sln", &frame);
        size_t used = strlen(text);
        if (frame.currentline < 0 || shown++ > MOST_FRAMES_SHOWN)
            continue;
        if (shown > MOST_FRAMES_SHOWN)
            snprintf(text + used, size - used, "    and more\n");
        else
            snprintf(text + used, size - used, "    %s %s:%d%s%s\n", shown == 1 ? "traceback:" : "called from",
                     frame.source + 1, frame.currentline, frame.name ? ", in " : "", frame.name ? frame.name : "");
    }
}

/* An error that is not text, or that names no place, is given the line that raised it. One from within the stock
 * scripts is also given the line of the mod or the world that led there. */
int errors_describe(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    errors_name_argument(lua);
    scripts->mods->culprit = responsible_mod(lua)->number;
    const char *stock = lua_pushfstring(lua, "%s/scripts/", scripts->def.root);
    const char *message = luaL_tolstring(lua, 1, NULL);
    scripts->mods->traceback[0] = '\0';
    if (message[0] == NO_PLACE[0])
        return give_text(lua, message + 1);
    keep_traceback(lua, scripts->mods->traceback, sizeof scripts->mods->traceback);
    lua_Debug frame;
    if (!names_place(message) && find_line(lua, NULL, &frame) && !strstr(message, frame.short_src))
        message = lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, message);
    if (find_line(lua, stock, &frame) && !strstr(message, frame.short_src))
        lua_pushfstring(lua, "%s (by way of %s:%d)", message, frame.short_src, frame.currentline);
    return 1;
}

void errors_add_traceback(const Scripts *scripts, Error *error) {
    const char *traceback = scripts_traceback(scripts);
    size_t used = error ? strlen(error->message) : 0;
    if (error && traceback[0])
        snprintf(error->message + used, sizeof error->message - used, "\n%.*s", (int)strlen(traceback) - 1, traceback);
}

const char *scripts_traceback(const Scripts *scripts) {
    return scripts->mods->traceback;
}

/* Lua calls no handler when memory runs out, and names no line. */
static void tell_failure(Scripts *scripts, int status, Error *error) {
    lua_State *lua = scripts->lua;
    error_set(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "a script failed");
    if (status != LUA_ERRMEM)
        return;
    scripts->mods->culprit = scripts->budget->payer;
    scripts->mods->traceback[0] = '\0';
    error_set(error, "%s: " TOO_MUCH_MEMORY, mod_numbered(scripts, scripts->budget->payer)->manifest.entry);
}

static bool protect(Scripts *scripts, lua_CFunction function, void *argument, bool afresh, Error *error) {
    halting_note_callback(scripts);
    lua_State *lua = scripts->lua;
    if (!lua_checkstack(lua, LUA_MINSTACK))
        return error_set(error, "the scripts are nested too deeply");
    int top = lua_gettop(lua);
    int loading = scripts->mods->loading;
    BudgetMark mark = budget_enter(scripts, afresh);
    lua_pushcfunction(lua, errors_describe);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    scripts->mods->loading = 0;
    int status = lua_pcall(lua, 1, 0, top + 1);
    scripts->mods->loading = loading;
    if (status != LUA_OK)
        tell_failure(scripts, status, error);
    budget_leave(scripts, mark);
    lua_settop(lua, top);
    return status == LUA_OK;
}

bool scripts_protect(Scripts *scripts, lua_CFunction function, void *argument, Error *error) {
    return protect(scripts, function, argument, false, error);
}

bool scripts_protect_rule(Scripts *scripts, lua_CFunction function, void *argument, Error *error) {
    scripts->rules_running++;
    bool sound = protect(scripts, function, argument, true, error);
    scripts->rules_running--;
    return sound;
}

/* Where nothing was raised, as when a driver returns nonsense, the mod at fault is the one whose code ran last. */
void scripts_report(Scripts *scripts, const char *what, const char *message) {
    Mods *mods = scripts->mods;
    Mod *mod = mod_numbered(scripts, mods->culprit != NO_MOD ? mods->culprit : scripts->budget->payer);
    if (mods->culprit == NO_MOD)
        mods->traceback[0] = '\0';
    scripts->error_count++;
    if (mod->kind == MOD_ADDED)
        error_set(&scripts->last_error, "%s (%s is switched off, in the mod '%s')", message, what, mod->manifest.name);
    else
        error_set(&scripts->last_error, "%s (%s is switched off)", message, what);
    mod->errors++;
    mod->last_error = scripts->last_error;
    if (!scripts->def.quiet)
        fprintf(stderr, "byway: %s\n%s", scripts->last_error.message, mods->traceback);
    mods->culprit = NO_MOD;
    budget_pardon(scripts);
}

/* What scripts add to the summary of a run. */
#include "api/budget.h"
#include "api/events.h"
#include "api/libraries.h"
#include "base/quoting.h"

enum { DEEPEST_TABLE = 8, WORK_PER_MEMBER = 10, LONGEST_SUMMARY = 16 << 20 /* bytes */ };

typedef struct {
    FILE *file;
    const char *const *taken;
    bool json;
} Summary;

/* The value on top, which is no table. */
static void write_scalar(lua_State *lua, const Summary *summary) {
    if (lua_isinteger(lua, -1))
        fprintf(summary->file, "%lld", (long long)lua_tointeger(lua, -1));
    else if (lua_type(lua, -1) == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
        fprintf(summary->file, summary->json ? "%.9g" : "%.4g", lua_tonumber(lua, -1));
    else if (lua_type(lua, -1) == LUA_TSTRING)
        quote_json(summary->file, lua_tostring(lua, -1));
    else if (lua_isboolean(lua, -1))
        fputs(lua_toboolean(lua, -1) ? "true" : "false", summary->file);
    else if (lua_type(lua, -1) == LUA_TNUMBER)
        fputs("null", summary->file);
    else
        raise_error(lua, "a summary cannot hold a %s", luaL_typename(lua, -1));
}

/* Pushes that key of the list of keys at `keys` as text, and its value in the table beneath the list. */
static const char *push_member(lua_State *lua, int keys, int number, int depth, const Summary *summary) {
    if (depth > DEEPEST_TABLE || ftell(summary->file) > LONGEST_SUMMARY)
        raise_error(lua, "the summary is too deep or too long");
    budget_charge(lua, WORK_PER_MEMBER);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_rawgeti(lua, keys, number);
    lua_rawgeti(lua, keys, number);
    lua_rawget(lua, keys - 1);
    if (!lua_isstring(lua, -2))
        raise_error(lua, "a summary's keys must be names or numbers");
    return lua_tostring(lua, -2);
}

/* The value on top. The members of the outermost table go among the core's own. */
static void write_json(lua_State *lua, const Summary *summary, int depth) {
    if (!lua_istable(lua, -1)) {
        write_scalar(lua, summary);
        return;
    }
    int count = ordered_keys_push(lua, -1);
    int keys = lua_gettop(lua);
    bool is_list = depth > 0 && (int)lua_rawlen(lua, -2) == count;
    fputs(depth == 0 ? "" : is_list ? "[" : "{", summary->file);
    for (int number = 1; number <= count; number++) {
        const char *key = push_member(lua, keys, number, depth, summary);
        if (!is_list) {
            quote_json(summary->file, key);
            fputc(':', summary->file);
        }
        write_json(lua, summary, depth + 1);
        fputs(number < count || depth == 0 ? "," : "", summary->file);
        lua_settop(lua, keys);
    }
    fputs(depth == 0 ? "" : is_list ? "]" : "}", summary->file);
    lua_pop(lua, 1);
}

/* The table on top: a line for its own values, and then one for each table within it. */
static void write_words(lua_State *lua, const Summary *summary, const char *path, int depth) {
    int count = ordered_keys_push(lua, -1);
    int keys = lua_gettop(lua);
    int written = 0;
    for (int number = 1; number <= count; number++, lua_settop(lua, keys)) {
        const char *key = push_member(lua, keys, number, depth, summary);
        if (lua_istable(lua, -1))
            continue;
        fprintf(summary->file, "%s%s%s ", written ? "" : path, written ? ", " : path[0] ? ": " : "", key);
        write_scalar(lua, summary);
        written++;
    }
    fputs(written ? "\n" : "", summary->file);
    for (int number = 1; number <= count; number++, lua_settop(lua, keys)) {
        Error inner;
        error_set(&inner, "%s%s%s", path, path[0] ? " " : "", push_member(lua, keys, number, depth, summary));
        if (lua_istable(lua, -1))
            write_words(lua, summary, inner.message, depth + 1);
    }
    lua_pop(lua, 1);
}

/* Of the table on top. Whoever reads an object that has a key twice sees only one of its values. */
static void check_keys_are_free(lua_State *lua, const Summary *summary) {
    for (const char *const *key = summary->taken; *key; key++) {
        lua_pushstring(lua, *key);
        if (lua_rawget(lua, -2) != LUA_TNIL)
            raise_error(lua, "'%s' is one of byway's own keys; choose another", *key);
        lua_pop(lua, 1);
    }
}

static int gather(lua_State *lua) {
    const Summary *summary = lua_touserdata(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    event_raise(lua, "summary");
    check_keys_are_free(lua, summary);
    if (summary->json)
        write_json(lua, summary, 0);
    else
        write_words(lua, summary, "", 0);
    return 0;
}

char *scripts_summary(Scripts *scripts, const char *const *taken, bool json) {
    char *text = NULL;
    size_t length = 0;
    Summary summary = {open_memstream(&text, &length), taken, json};
    Error error = {"there is no memory for it"};
    bool sound = summary.file && scripts_protect(scripts, gather, &summary, &error);
    if (summary.file)
        fclose(summary.file);
    if (sound && text)
        return text;
    free(text);
    scripts_report(scripts, "what the scripts add to the summary", error.message);
    return memory_copy_text("");
}

/* The comparisons that tests make. One that fails says what was expected and what was found. */
#include "api/budget.h"
#include "api/trial.h"

enum { DEEPEST_COMPARISON = 64, PHRASE_LENGTH = 128, WORK_PER_MEMBER = 40 };

static int fail(lua_State *lua, const char *what, const char *actual, const char *expected) {
    Trial *trial = trial_of(lua);
    error_set(&trial->sentence, "%s is %s, not %s", what, actual, expected);
    error_set(&trial->expected, "%s", expected);
    error_set(&trial->actual, "%s", actual);
    trial->elsewhere = (Error){0};
    raise_error(lua, "%s", trial->sentence.message);
}

/* A value that is no number, such as the position of a vehicle that has left, is in no range. */
static double actual_number(lua_State *lua) {
    luaL_checkany(lua, 1);
    return lua_type(lua, 1) == LUA_TNUMBER ? lua_tonumber(lua, 1) : NAN;
}

static const char *describe(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING)
        return lua_pushfstring(lua, "\"%s\"", lua_tostring(lua, index));
    return lua_istable(lua, index) ? "a table" : luaL_tolstring(lua, index, NULL);
}

static int fail_number(lua_State *lua, int what, const char *expected) {
    char actual[PHRASE_LENGTH];
    snprintf(actual, sizeof actual, "%.9g", actual_number(lua));
    const char *subject = luaL_optstring(lua, what, "the value");
    return fail(lua, subject, lua_type(lua, 1) == LUA_TNUMBER ? actual : describe(lua, 1), expected);
}

static double tolerance_read(lua_State *lua, double expected) {
    if (lua_type(lua, 3) != LUA_TSTRING)
        return luaL_checknumber(lua, 3);
    char *end;
    double percent = strtod(lua_tostring(lua, 3), &end);
    luaL_argcheck(lua, end != lua_tostring(lua, 3) && strcmp(end + strspn(end, " "), "%") == 0, 3,
                  "must be a number, or a share such as \"5%\"");
    return fabs(expected) * percent / 100;
}

int expect_near(lua_State *lua) {
    double expected = luaL_checknumber(lua, 2);
    double tolerance = tolerance_read(lua, expected);
    if (fabs(actual_number(lua) - expected) <= tolerance)
        return 0;
    char phrase[PHRASE_LENGTH];
    snprintf(phrase, sizeof phrase, "within %g of %.9g", tolerance, expected);
    return fail_number(lua, 4, phrase);
}

static int expect_beyond(lua_State *lua, const char *side, double sign) {
    double limit = luaL_checknumber(lua, 2);
    if (sign * actual_number(lua) > sign * limit)
        return 0;
    char phrase[PHRASE_LENGTH];
    snprintf(phrase, sizeof phrase, "%s %.9g", side, limit);
    return fail_number(lua, 3, phrase);
}

int expect_below(lua_State *lua) {
    return expect_beyond(lua, "below", -1);
}

int expect_above(lua_State *lua) {
    return expect_beyond(lua, "above", 1);
}

int expect_between(lua_State *lua) {
    double low = luaL_checknumber(lua, 2);
    double high = luaL_checknumber(lua, 3);
    if (actual_number(lua) >= low && actual_number(lua) <= high)
        return 0;
    char phrase[PHRASE_LENGTH];
    snprintf(phrase, sizeof phrase, "from %.9g to %.9g", low, high);
    return fail_number(lua, 4, phrase);
}

static void compare(lua_State *lua, int actual, int expected, const char *where, int depth);

/* Under the keys of one of the two. Those of the actual table matter only where the expected one lacks them. */
static void compare_members(lua_State *lua, int actual, int expected, int keys, const char *where, int depth) {
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, keys); lua_settop(lua, key)) {
        budget_charge(lua, WORK_PER_MEMBER);
        lua_pushvalue(lua, key);
        lua_rawget(lua, actual);
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, expected) != LUA_TNIL && keys == actual)
            continue;
        const char *form = lua_type(lua, key) == LUA_TSTRING ? "%s.%s" : "%s[%s]";
        const char *member = lua_pushfstring(lua, form, where, luaL_tolstring(lua, key, NULL));
        compare(lua, key + 2, key + 3, member, depth + 1);
    }
}

static void compare(lua_State *lua, int actual, int expected, const char *where, int depth) {
    if (lua_rawequal(lua, actual, expected))
        return;
    if (depth > DEEPEST_COMPARISON)
        raise_error(lua, "these tables hold themselves, or are nested too deeply to compare");
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_istable(lua, actual) || !lua_istable(lua, expected))
        fail(lua, where, describe(lua, actual), describe(lua, expected));
    compare_members(lua, actual, expected, expected, where, depth);
    compare_members(lua, actual, expected, actual, where, depth);
}

int expect_equal(lua_State *lua) {
    luaL_checkany(lua, 2);
    compare(lua, 1, 2, luaL_optstring(lua, 3, "the value"), 0);
    return 0;
}

int expect_refusal(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const char *text = luaL_optstring(lua, 2, "");
    const char *expected = text[0] ? lua_pushfstring(lua, "an error with '%s' in it", text) : "an error";
    lua_pushvalue(lua, 1);
    if (lua_pcall(lua, 0, 0, 0) == LUA_OK)
        fail(lua, "the outcome", "success", expected);
    const char *message = luaL_tolstring(lua, -1, NULL);
    message += message[0] == NO_PLACE[0];
    if (!strstr(message, text))
        fail(lua, "the outcome", lua_pushfstring(lua, "'%s'", message), expected);
    return give_text(lua, message);
}

/* The tests that a file declares. */
#include "api/testing.h"

#include "api/trial.h"

const Record TEST_RECORD = {
    "byway.TestOptions", "",
    (const Field[]){{"seeds?", AS_INTEGER, 0, "Runs it on so many seeds, counting up from `--seed`, each time afresh.",
                     1, MOST_TEST_SEEDS, NULL},
                    {"settings?", AS_TABLE, 0, "As `--set` gives them: of the game, a mod, or a world that it opens.",
                     .type = "table<string, number|string|boolean>"},
                    {0}}};

void settings_to_texts(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    int list = lua_gettop(lua);
    for (lua_pushnil(lua); lua_istable(lua, index) && lua_next(lua, index); lua_settop(lua, list + 1)) {
        int type = lua_type(lua, -1);
        if (lua_type(lua, -2) != LUA_TSTRING || (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN))
            raise_error(lua, "settings are like { rule = \"signals\", main_flow = 600 }");
        const char *value = luaL_tolstring(lua, -1, NULL);
        const char *text = lua_pushfstring(lua, "%s=%s", lua_tostring(lua, list + 1), value);
        lua_Integer slot = (lua_Integer)lua_rawlen(lua, list);
        for (; slot > 0 && lua_rawgeti(lua, list, slot) && strcmp(lua_tostring(lua, -1), text) > 0; slot--)
            lua_rawseti(lua, list, slot + 1);
        lua_pushstring(lua, text);
        lua_rawseti(lua, list, slot + 1);
    }
    lua_settop(lua, list);
    lua_replace(lua, index);
}

bool test_push(lua_State *lua, int index) {
    push_shelf(lua, SHELF_TESTS);
    return lua_rawgeti(lua, -1, index + 1) == LUA_TTABLE;
}

/* The shelf lists the tests, and has their names as keys too. */
static void claim_name(lua_State *lua, const char *name) {
    push_shelf(lua, SHELF_TESTS);
    if (lua_getfield(lua, -1, name) != LUA_TNIL)
        raise_error(lua, "there is already a test called '%s'", name);
    lua_pop(lua, 1);
    set_boolean(lua, name, true);
    lua_pop(lua, 1);
}

int test_declare(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 3);
    if (lua_istable(lua, 2))
        lua_insert(lua, 2);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    int seed_count = 0;
    record_read(lua, 3, &TEST_RECORD, &seed_count);
    if (scripts_of(lua)->rehearsing)
        return 0;
    claim_name(lua, name);
    push_shelf(lua, SHELF_TESTS);
    lua_newtable(lua);
    set_text(lua, "name", name);
    set_integer(lua, "seeds", seed_count);
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, "body");
    if (lua_istable(lua, 3))
        lua_getfield(lua, 3, "settings");
    else
        lua_pushnil(lua);
    settings_to_texts(lua, -1);
    lua_setfield(lua, -2, "settings");
    append_to_list(lua);
    return 0;
}

static int load_tests(lua_State *lua) {
    loader_run(lua, lua_touserdata(lua, 1));
    return 0;
}

bool testing_load(Scripts *scripts, const char *path, Error *error) {
    return scripts_protect(scripts, load_tests, (void *)path, error);
}

bool testing_case(Scripts *scripts, int index, TestCase *test) {
    lua_State *lua = scripts->lua;
    int top = lua_gettop(lua);
    *test = (TestCase){0};
    if (test_push(lua, index)) {
        lua_getfield(lua, top + 2, "name");
        lua_getfield(lua, top + 2, "seeds");
        *test = (TestCase){.name = lua_tostring(lua, -2), .seed_count = (int)lua_tointeger(lua, -1)};
        lua_getfield(lua, top + 2, "settings");
        for (int i = 1; lua_rawgeti(lua, -1, i) == LUA_TSTRING; i++, lua_pop(lua, 1))
            array_push(&test->settings, lua_tostring(lua, -1));
    }
    lua_settop(lua, top);
    return test->name;
}

/* Scenario tests, and the `sim` that each is given. An overlap or an error in any script fails the test. */
#include "api/state.h"

#include "traffic/contacts.h"

#include <inttypes.h>
#include <unistd.h>

#define LONGEST_RUN 1e7 /* s */

int test_declare(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (scripts_of(lua)->rehearsing)
        return 0;
    push_shelf(lua, SHELF_TESTS);
    lua_pushvalue(lua, 2);
    append_to_list(lua);
    array_push(&scripts_of(lua)->test_names, memory_copy_text(name));
    return 0;
}

static World *idle_world(lua_State *lua) {
    World *world = scripts_of(lua)->world;
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "sim cannot be used from within a rule");
    return world;
}

static void check_world(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    const Traffic *traffic = scripts->world->traffic;
    if (scripts->error_count > scripts->errors_expected)
        raise_error(lua, "%s", scripts->last_error.message);
    if (traffic->totals.collisions > 0)
        raise_error(lua, "vehicles %" PRIu64 " and %" PRIu64 " overlap", traffic->contacts->last_pair[0],
                    traffic->contacts->last_pair[1]);
}

/* Stops early, and returns true, once the function at `watcher`, if there is one, gives a true value. */
static bool run_for(lua_State *lua, double seconds, int watcher) {
    if (seconds < 0 || seconds > LONGEST_RUN)
        raise_error(lua, "the seconds must be from 0 to %g", LONGEST_RUN);
    world_start(idle_world(lua));
    for (long step = 0; step < steps_in(seconds); step++) {
        World *world = idle_world(lua);
        world->traffic->contacts->every_step = true;
        world_step(world);
        check_world(lua);
        if (lua_isnoneornil(lua, watcher))
            continue;
        lua_pushvalue(lua, watcher);
        lua_call(lua, 0, 1);
        if (lua_toboolean(lua, -1))
            return true;
        lua_pop(lua, 1);
    }
    return false;
}

static int run(lua_State *lua) {
    if (!lua_isnoneornil(lua, 2))
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    run_for(lua, finite_argument(lua, 1), 2);
    return 0;
}

static int run_until(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    double seconds = finite_argument(lua, 2);
    if (!run_for(lua, seconds, 1))
        raise_error(lua, "the condition did not come true within %g s", seconds);
    return give_number(lua, world_time(scripts_of(lua)->world));
}

static int reset(lua_State *lua) {
    idle_world(lua);
    Scripts *scripts = scripts_of(lua);
    scripts_renew_world(scripts, (uint64_t)luaL_optinteger(lua, 1, (lua_Integer)scripts->def.seed));
    return 0;
}

static int open_world(lua_State *lua) {
    editable_map(lua);
    scripts_build_world(lua, luaL_checkstring(lua, 1));
    return 0;
}

static int hash(lua_State *lua) {
    char digest[sizeof "0123456789abcdef"];
    snprintf(digest, sizeof digest, "%016" PRIx64, world_hash(idle_world(lua)));
    return give_text(lua, digest);
}

static int near(lua_State *lua) {
    double actual = luaL_checknumber(lua, 1);
    double expected = luaL_checknumber(lua, 2);
    double tolerance = luaL_checknumber(lua, 3);
    if (!(fabs(actual - expected) <= tolerance))
        raise_error(lua, "%s is %g, not within %g of %g", luaL_optstring(lua, 4, "the value"), actual, tolerance,
                    expected);
    return 0;
}

static int need_file(lua_State *lua) {
    const char *path = loader_resolve(lua, luaL_checkstring(lua, 1));
    if (access(path, R_OK) == 0)
        return 1;
    scripts_of(lua)->skipping = true;
    lua_pushfstring(lua, NO_PLACE "%s is not here", path);
    return lua_error(lua);
}

static int expect_errors(lua_State *lua) {
    Scripts *scripts = scripts_of(lua);
    scripts->errors_expected = (int)luaL_checkinteger(lua, 1);
    return 0;
}

static int errors(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    return give_integer(lua, scripts->error_count) + give_text(lua, scripts->last_error.message);
}

const Module SIM_MODULE = {
    .name = "sim",
    .about = "Not part of `byway`: each test is given it. An overlap, or an error in any script, fails the test.",
    .entries =
        (const Entry[]){
            {"run", run, "seconds: number; each_step?: fun(): any", "",
             "Runs the world, calling the function after each step; a true value from it stops the run."},
            {"run_until", run_until, "condition: fun(): any; seconds: number", "number",
             "Runs until the condition holds, and gives the time; fails after so many seconds."},
            {"open", open_world, "world: string", "", "Builds a bundled world, a world script or a map."},
            {"reset", reset, "seed?: integer", "", "Starts again with an empty world. Definitions stay."},
            {"hash", hash, "", "string", "A digest of the world's state."},
            {"near", near, "actual: number; expected: number; tolerance: number; what?: string", "",
             "Fails unless the two are that close."},
            {"need", need_file, "path: string", "string",
             "Gives the path of a file, or skips the test if it is absent."},
            {"expect_errors", expect_errors, "count: integer", "",
             "The test passes only if callbacks raise just so many errors."},
            {"errors", errors, "", "integer; string", "How many errors callbacks have raised, and the last."},
            {0}},
};

static int load_tests(lua_State *lua) {
    loader_run(lua, lua_touserdata(lua, 1));
    return 0;
}

bool scripts_load_tests(Scripts *scripts, const char *path, Error *error) {
    return scripts_protect(scripts, load_tests, (void *)path, error);
}

const char *scripts_test_name(const Scripts *scripts, int index) {
    return index < scripts->test_names.count ? scripts->test_names.items[index] : NULL;
}

static int run_test(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    push_shelf(lua, SHELF_TESTS);
    lua_rawgeti(lua, -1, *(int *)lua_touserdata(lua, 1) + 1);
    module_push(lua, &SIM_MODULE);
    lua_call(lua, 1, 0);
    check_world(lua);
    if (scripts->error_count < scripts->errors_expected)
        raise_error(lua, "expected %d errors from callbacks, but there were %d", scripts->errors_expected,
                    scripts->error_count);
    return 0;
}

TestResult scripts_run_test(Scripts *scripts, int index, Error *error) {
    if (scripts_protect(scripts, run_test, &index, error))
        return TEST_PASSED;
    return scripts->skipping ? TEST_SKIPPED : TEST_FAILED;
}

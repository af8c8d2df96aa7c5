/* Scenario tests, and the `sim` that each is given. An overlap or an error in any script fails the test. */
#include "api/testing.h"

#include "api/saves.h"
#include "api/trial.h"
#include "api/user.h"
#include "map/history.h"
#include "traffic/contacts.h"

#include <inttypes.h>
#include <unistd.h>

#define TRIAL_KEY "byway.trial"
#define INVARIANTS_KEY "byway.invariants"

Trial *trial_of(lua_State *lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, TRIAL_KEY);
    Trial *trial = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (!trial)
        raise_error(lua, "sim cannot be used once its test is over");
    return trial;
}

World *trial_idle_world(lua_State *lua) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "sim cannot be used from within a rule");
    if (map_of(lua)->history->depth > 0)
        raise_error(lua, "sim cannot be used from within an edit");
    return scripts_of(lua)->world;
}

static void check_world(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    const Contacts *contacts = scripts->world->traffic->contacts;
    if (scripts->error_count > trial_of(lua)->errors_expected)
        raise_error(lua, "%s", scripts->last_error.message);
    if (contacts->pairs.count > 0 && !trial_of(lua)->allows_overlaps)
        raise_error(lua, "vehicles %" PRIu64 " and %" PRIu64 " overlap", contacts->last_pair[0],
                    contacts->last_pair[1]);
}

static void check_invariants(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, INVARIANTS_KEY);
    for (int i = 1; lua_rawgeti(lua, top + 1, i) == LUA_TFUNCTION; i += 2, lua_settop(lua, top + 1)) {
        lua_call(lua, 0, 2);
        if (!lua_isboolean(lua, -2) || lua_toboolean(lua, -2))
            continue;
        const char *detail = lua_isnil(lua, -1) ? "" : lua_pushfstring(lua, " (%s)", luaL_tolstring(lua, -1, NULL));
        lua_rawgeti(lua, top + 1, i + 1);
        lua_pushstring(lua, detail);
        lua_concat(lua, 2);
        lua_error(lua);
    }
    lua_settop(lua, top);
}

static int always(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    const char *what = luaL_optstring(lua, 2, "this condition");
    lua_getfield(lua, LUA_REGISTRYINDEX, INVARIANTS_KEY);
    lua_pushvalue(lua, 1);
    append_to_list(lua);
    lua_pushfstring(lua, "%s: this no longer holds: %s", function_place(lua, 1), what);
    lua_remove(lua, -2);
    append_to_list(lua);
    return 0;
}

static void forget_invariants(lua_State *lua) {
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, INVARIANTS_KEY);
}

static void stop_if_due(lua_State *lua) {
    Trial *trial = trial_of(lua);
    trial->stopped = trial->steps >= trial->stop_at;
    if (trial->stopped)
        raise_error(lua, "the test was stopped here");
}

/* Stops early, and returns true, once the function at `watcher`, if there is one, gives a true value. */
static bool run_for(lua_State *lua, double seconds, int watcher) {
    if (seconds < 0 || seconds > LONGEST_TEST_RUN)
        raise_error(lua, "the seconds must be from 0 to %g", LONGEST_TEST_RUN);
    Trial *trial = trial_of(lua);
    trial->last_action = trial->steps;
    world_start(trial_idle_world(lua));
    for (long step = 0; step < steps_in(seconds); step++) {
        stop_if_due(lua);
        World *world = trial_idle_world(lua);
        world->traffic->contacts->every_step = true;
        /* As in a window, the step knows nothing of the interface that the test works. */
        struct Screen *screen = scripts_swap_screen(scripts_of(lua), NULL);
        world_step(world);
        scripts_swap_screen(scripts_of(lua), screen);
        trial->steps++;
        check_world(lua);
        check_invariants(lua);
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
    const char *what = luaL_optstring(lua, 3, NULL);
    if (!run_for(lua, seconds, 1))
        raise_error(lua, "the condition did not come true within %g s%s%s", seconds, what ? ": " : "",
                    what ? what : "");
    return give_number(lua, world_time(scripts_of(lua)->world));
}

void trial_leave_world(lua_State *lua) {
    trial_idle_world(lua);
    check_world(lua);
    Trial *trial = trial_of(lua);
    if (trial->stopped)
        stop_if_due(lua);
    trial->last_action = trial->steps;
}

void trial_reset(lua_State *lua, uint64_t seed) {
    trial_leave_world(lua);
    forget_invariants(lua);
    history_end(scripts_of(lua));
    scripts_renew_world(scripts_of(lua), seed);
}

static int reset(lua_State *lua) {
    trial_reset(lua, (uint64_t)luaL_optinteger(lua, 1, (lua_Integer)scripts_of(lua)->def.seed));
    return 0;
}

static int open_world(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const char *path = loader_resolve(lua, name);
    Error error;
    map_to_build_on(lua);
    if (scripts_bundle_world(scripts_of(lua)->def.root, name) || !save_file_is_one(path)) {
        scripts_build_world(lua, name);
        return 0;
    }
    trial_reset(lua, scripts_of(lua)->def.seed);
    if (!save_open_here(scripts_of(lua), path, &error))
        raise_error(lua, "%s", error.message);
    return 0;
}

static int seed(lua_State *lua) {
    return give_integer(lua, (lua_Integer)traffic_of(lua)->seed);
}

static int hash(lua_State *lua) {
    digest_push(lua, world_hash(trial_idle_world(lua)));
    return 1;
}

static int skip_because(lua_State *lua, const char *why) {
    trial_of(lua)->skipped = true;
    lua_pushfstring(lua, NO_PLACE "%s", why);
    return lua_error(lua);
}

static int skip(lua_State *lua) {
    return skip_because(lua, luaL_checkstring(lua, 1));
}

static int need_file(lua_State *lua) {
    const char *path = loader_resolve(lua, luaL_checkstring(lua, 1));
    return access(path, R_OK) == 0 ? 1 : skip_because(lua, lua_pushfstring(lua, "%s is not here", path));
}

static int expect_errors(lua_State *lua) {
    trial_of(lua)->errors_expected = (int)luaL_checkinteger(lua, 1);
    return 0;
}

static int allow_overlaps(lua_State *lua) {
    trial_of(lua)->allows_overlaps = true;
    return 0;
}

static int errors(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    lua_pushinteger(lua, scripts->error_count);
    lua_pushstring(lua, scripts->last_error.message);
    return 2;
}

const Module SIM_MODULE = {
    .name = "sim",
    .about = "Not part of `byway`: each test is given it. An overlap, or an error in any script, fails the test.",
    .entries =
        (const Entry[]){
            {"run", run, "seconds: number; each_step?: fun(): any", "",
             "Runs the world, calling the function after each step; a true value from it stops the run."},
            {"run_until", run_until, "condition: fun(): any; seconds: number; what?: string", "number",
             "Runs until the condition holds, and gives the time; fails after so many seconds."},
            {"always", always, "condition: fun(): boolean?, any; what?: string", "",
             "Fails if, after any later step of this world, the function gives false. Its second result is shown."},
            {"open", open_world, "world: string", "",
             "Builds a bundled world, a world script or a map, or opens a save."},
            {"save", sim_save, "", "string", "The world, as the bytes of a save. Fails if any of it would be lost."},
            {"load", sim_load, "save: string; afresh?: boolean", "",
             "Puts such a world in place of the present one; `afresh` lays out its lanes again, as a later release "
             "may."},
            {"record", sim_record, "", "", "Keeps the world's history from now on, as the window does."},
            {"rewind", sim_rewind, "time: number", "", "Goes back or forward within that history."},
            {"reset", reset, "seed?: integer", "", "Starts again with an empty world. Definitions stay."},
            {"seed", seed, "", "integer", "Of the present world."},
            USER_ENTRIES,
            {"hash", hash, "", "string", "A digest of the world's state."},
            {"measure", experiment_measure, "world: string; experiment: byway.Experiment", "byway.Findings",
             "Runs another world as `byway run` would, apart from this one and from what the test has defined."},
            {"over_seeds", experiment_over_seeds, "count: integer; trial: fun(seed: integer): number", "byway.Spread",
             "Calls the function in an empty world for each of so many seeds, and sums up what it gives."},
            {"equal", expect_equal, "actual: any; expected: any; what?: string", "",
             "Fails unless they are equal. Tables are compared by their contents."},
            {"near", expect_near, "actual: number; expected: number; tolerance: number|string; what?: string", "",
             "Fails unless the two are that close. The tolerance may be a share, such as \"5%\"."},
            {"below", expect_below, "actual: number; limit: number; what?: string", "", "Fails unless it is less."},
            {"above", expect_above, "actual: number; limit: number; what?: string", "", "Fails unless it is more."},
            {"between", expect_between, "actual: number; low: number; high: number; what?: string", "",
             "Fails unless it is from `low` to `high`."},
            {"fails", expect_refusal, "action: function; text?: string", "string",
             "Fails unless the function raises an error, with that text in it. Gives the error."},
            {"need", need_file, "path: string", "string",
             "Gives the path of a file, or skips the test if it is absent."},
            {"skip", skip, "why: string", "", "Ends the test, which counts as skipped."},
            {"expect_errors", expect_errors, "count: integer", "",
             "The test passes only if callbacks raise just so many errors."},
            {"allow_overlaps", allow_overlaps, "", "", "From now on, bodies that overlap do not fail the test."},
            {"errors", errors, "", "integer; string", "How many errors callbacks have raised, and the last."},
            {0}},
    .records = (const Record *const[]){&TEST_RECORD, &EXPERIMENT_RECORD, &FINDINGS_RECORD, &SPREAD_RECORD, NULL},
};

typedef struct {
    int index;
    Trial trial;
} Running;

static int run_test(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    Running *running = lua_touserdata(lua, 1);
    lua_pushlightuserdata(lua, &running->trial);
    lua_setfield(lua, LUA_REGISTRYINDEX, TRIAL_KEY);
    forget_invariants(lua);
    if (!test_push(lua, running->index))
        raise_error(lua, "the file does not declare the same tests each time");
    lua_getfield(lua, -1, "body");
    module_push(lua, &SIM_MODULE);
    lua_call(lua, 1, 0);
    check_world(lua);
    settings_check(lua);
    if (scripts->error_count < running->trial.errors_expected)
        raise_error(lua, "expected %d errors from callbacks, but there were %d", running->trial.errors_expected,
                    scripts->error_count);
    return 0;
}

static bool run_trial(Scripts *scripts, Running *running, Error *error) {
    bool passed = scripts_protect(scripts, run_test, running, error);
    lua_pushnil(scripts->lua);
    lua_setfield(scripts->lua, LUA_REGISTRYINDEX, TRIAL_KEY);
    return passed;
}

void testing_run(Scripts *scripts, int index, Verdict *verdict) {
    Running running = {index, {.stop_at = LONG_MAX}};
    const Trial *trial = &running.trial;
    *verdict = (Verdict){.result = TEST_PASSED};
    if (!run_trial(scripts, &running, &verdict->why))
        verdict->result = trial->skipped ? TEST_SKIPPED : TEST_FAILED;
    if (strstr(verdict->why.message, trial->sentence.message)) {
        verdict->expected = trial->expected;
        verdict->actual = trial->actual;
        verdict->elsewhere = trial->elsewhere;
    }
    verdict->time = world_time(scripts->world);
    verdict->seed = scripts->world->traffic->seed;
    verdict->lead_up = STEP_SECONDS * greater(trial->steps - steps_in(LEAD_UP), trial->last_action);
}

void testing_run_up_to(Scripts *scripts, int index, double seconds) {
    run_trial(scripts, &(Running){index, {.stop_at = steps_in(seconds)}}, NULL);
    scripts->def.quiet = false;
}

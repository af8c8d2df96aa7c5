/* The scripts that drive vehicles. Each vehicle has a table, `me`, of its driver's parameters. */
#include "api/handles.h"

#include "api/budget.h"
#include "api/choices.h"
#include "api/errors.h"
#include "api/events.h"
#include "api/steering.h"
#include "traffic/motion.h"

enum { ME_FIELDS = 16 };

const Record DRIVER_RECORD = {
    "byway.Driver",
    "`me` holds `speed`, `desired_speed`, and the params of the driver, its lane choice and its kind of vehicle. The "
    "core also plans with these, where they are given: `accel`, `brake`, `min_gap`, `bend_accel`, `speed_factor` (on "
    "the limit), `gap_factor` (on a junction's gap), `patience`, `side_gap`, `passing_gap`, `squeeze_speed` and "
    "`group_size`.",
    (const Field[]){{"accelerate", AS_FUNCTION, 0, "In m/s². `gap` is bumper to bumper, and 10 km on an open road.",
                     .type = "fun(me: table, gap: number, lead_speed: number): number"},
                    {"params?", AS_TABLE, 0, "What each driver starts with.", .type = "table<string, any>"},
                    {"vary?", AS_FUNCTION, 0, "Makes each driver an individual; `math.random` is its own here.",
                     .type = "fun(me: table)"},
                    {0}}};

int define_driver(lua_State *lua) {
    definition_store(lua, "driver", &DRIVER_RECORD, NULL);
    drivers_refresh(lua);
    return 0;
}

static double planning_value(lua_State *lua, const char *name, double usual, double low, double high) {
    double value = lua_getfield(lua, -1, name) == LUA_TNUMBER ? lua_tonumber(lua, -1) : usual;
    lua_pop(lua, 1);
    return isnan(value) ? usual : clamp(value, low, high);
}

/* From the table on top. */
static Manner manner_read(lua_State *lua) {
    return (Manner){.speed_factor = planning_value(lua, "speed_factor", 1, 0.05, 5),
                    .acceleration = planning_value(lua, "accel", 1.5, 0.1, 6),
                    .braking = planning_value(lua, "brake", 2, 0.5, 4.5),
                    .bend_acceleration = planning_value(lua, "bend_accel", 2.5, 0.3, 4.5),
                    .standing_gap = planning_value(lua, "min_gap", 2, 0.8, 20),
                    .gap_factor = planning_value(lua, "gap_factor", 1, 0, 10),
                    .patience = planning_value(lua, "patience", 30, 1, 1e6),
                    .side_gap = planning_value(lua, "side_gap", 0.5, 0.15, 3),
                    .passing_gap = planning_value(lua, "passing_gap", 0, 0, 3),
                    .squeeze_speed = planning_value(lua, "squeeze_speed", 4, 0.5, 100),
                    .group_size = (int)planning_value(lua, "group_size", 6, 1, 1000)};
}

static void add_params(lua_State *lua, int me, const char *category, const char *id) {
    definition_push(lua, category, id);
    lua_getfield(lua, -1, "params");
    table_overlay(lua, me, -1);
    lua_pop(lua, 2);
}

static void vary(lua_State *lua, int me, const char *driver, uint64_t luck) {
    Scripts *scripts = scripts_of(lua);
    definition_push(lua, "driver", driver);
    if (lua_getfield(lua, -1, "vary") == LUA_TNIL)
        return;
    Random shared = scripts->random;
    scripts->random = random_stream(luck, "driver");
    lua_pushcfunction(lua, errors_describe);
    lua_insert(lua, -2);
    lua_pushvalue(lua, me);
    if (lua_pcall(lua, 1, 0, -3) != LUA_OK) {
        scripts_report(scripts, "this driver's vary", lua_tostring(lua, -1));
        lua_pop(lua, 2);
        set_text(lua, "vary", NULL);
    }
    scripts->random = shared;
}

static int make_me(lua_State *lua) {
    Vehicle *vehicle = lua_touserdata(lua, 1);
    const char *kind = traffic_of(lua)->kinds.items[vehicle->trip.kind].name;
    definition_push(lua, "vehicle", kind);
    const char *driver = lua_getfield(lua, -1, "driver") ? lua_tostring(lua, -1) : default_id(lua, "driver");
    const char *choice = lua_getfield(lua, -2, "lane_choice") ? lua_tostring(lua, -1) : default_id(lua, "lane_choice");
    const char *passing = lua_getfield(lua, -3, "passing") ? lua_tostring(lua, -1) : default_id(lua, "passing");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script);
    int me = lua_gettop(lua);
    add_params(lua, me, "lane_choice", choice);
    add_params(lua, me, "passing", passing);
    add_params(lua, me, "driver", driver);
    add_params(lua, me, "vehicle", kind);
    vary(lua, me, driver, vehicle->trip.luck);
    tuning_push(lua, vehicle);
    table_overlay(lua, me, -1);
    return 0;
}

void driver_read_manner(Scripts *scripts, Vehicle *vehicle) {
    lua_State *lua = scripts->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    vehicle->manner = manner_read(lua);
    vehicle->manner.weaves =
        traveller_is_narrow(&vehicle->traveller) && scripts->kinds.items[vehicle->trip.kind].place >= 0;
    lua_pop(lua, 1);
}

static void hire(void *context, Vehicle *vehicle) {
    Scripts *scripts = context;
    lua_State *lua = scripts->lua;
    lua_createtable(lua, 0, ME_FIELDS);
    vehicle->script = luaL_ref(lua, LUA_REGISTRYINDEX);
    Error error;
    if (!scripts_protect_rule(scripts, make_me, vehicle, &error))
        scripts_report(scripts, "this driver", error.message);
    driver_read_manner(scripts, vehicle);
}

static void dismiss(void *context, const Vehicle *vehicle) {
    luaL_unref(((Scripts *)context)->lua, LUA_REGISTRYINDEX, vehicle->script);
}

static void finish(void *context, const Vehicle *vehicle, Outcome outcome) {
    Scripts *scripts = context;
    events_note_finish(scripts, vehicle);
    Handle *handle = handle_find(scripts->lua, HANDLE_VEHICLE, vehicle->entity, (int64_t)vehicle->trip.id);
    if (!handle)
        return;
    handle->finished = true;
    handle->outcome = outcome;
    handle->finish_time = world_time(scripts->world);
    handle->trip = vehicle->trip;
}

void drivers_refresh(lua_State *lua) {
    Traffic *traffic = traffic_of(lua);
    for (int i = 0; i < traffic->kinds.count; i++)
        kind_compile(lua, traffic->kinds.items[i].name);
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        dismiss(scripts_of(lua), vehicle);
        hire(scripts_of(lua), vehicle);
        motion_take_manner(vehicle);
    }
}

void driver_call_begin(lua_State *lua, int callback, const Vehicle *vehicle) {
    budget_enter_driver(scripts_of(lua)->budget);
    lua_pushcfunction(lua, errors_describe);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, callback);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script);
    set_number(lua, "speed", vehicle->speed);
    set_number(lua, "desired_speed", vehicle->desired_speed);
}

/* Its arguments are what the callback raised or returned, the callback, and whether it raised. */
static int describe_failure(lua_State *lua) {
    const char *place = function_place(lua, 2);
    if (lua_toboolean(lua, 3)) {
        const char *message = luaL_tolstring(lua, 1, NULL);
        if (!strstr(message, ".lua:"))
            lua_pushfstring(lua, "%s: %s", place, message);
        return 1;
    }
    const char *found = lua_type(lua, 1) == LUA_TNUMBER ? "NaN" : luaL_typename(lua, 1);
    lua_pushfstring(lua, "%s: this function must return a number, not %s", place, found);
    return 1;
}

/* Every kind that shares the callback loses it, so that its error is told once. */
static void switch_off(Scripts *scripts, int reference, bool raised) {
    lua_State *lua = scripts->lua;
    lua_pushcfunction(lua, describe_failure);
    lua_insert(lua, -2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    lua_pushboolean(lua, raised);
    lua_pcall(lua, 3, 1, 0);
    scripts_report(scripts, "this function", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "a driver failed");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    array_each(kind, &scripts->kinds) {
        int *callbacks[] = {&kind->accelerate, &kind->change, &kind->place, &kind->pass};
        for (int i = 0; i < COUNT_OF(callbacks); i++) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, *callbacks[i]);
            if (lua_rawequal(lua, -1, -2)) {
                luaL_unref(lua, LUA_REGISTRYINDEX, *callbacks[i]);
                *callbacks[i] = LUA_NOREF;
            }
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 2);
}

double driver_call_finish(Scripts *scripts, int callback, int arguments, bool is_question) {
    lua_State *lua = scripts->lua;
    bool raised = lua_pcall(lua, arguments, 1, -arguments - 2) != LUA_OK;
    double result = !raised && lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
    if (!raised && is_question)
        result = lua_toboolean(lua, -1);
    if (isnan(result))
        switch_off(scripts, callback, raised);
    lua_pop(lua, isnan(result) ? 1 : 2);
    return result;
}

static double accelerate(void *context, const Vehicle *vehicle, double gap, double lead_speed) {
    Scripts *scripts = context;
    int callback = scripts->kinds.items[vehicle->trip.kind].accelerate;
    if (callback == LUA_NOREF)
        return NAN;
    driver_call_begin(scripts->lua, callback, vehicle);
    lua_pushnumber(scripts->lua, gap);
    lua_pushnumber(scripts->lua, lead_speed);
    return driver_call_finish(scripts, callback, 3, false);
}

void drivers_attach(Scripts *scripts) {
    scripts->world->traffic->rules = (TrafficRules){.context = scripts,
                                                    .hire = hire,
                                                    .dismiss = dismiss,
                                                    .finish = finish,
                                                    .accelerate = accelerate,
                                                    .judge_change = choice_judge_change,
                                                    .rate_file = choice_rate_file,
                                                    .judge_pass = choice_judge_pass};
}

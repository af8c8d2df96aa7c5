/* The scripts that drive vehicles. Each vehicle has a table, `me`, of its driver's parameters. */
#include "api/handles.h"

#include "api/asking.h"
#include "api/choices.h"
#include "api/errors.h"
#include "api/events.h"
#include "api/me_tables.h"
#include "api/mods.h"
#include "api/polls.h"
#include "api/steering.h"
#include "traffic/motion.h"

typedef struct {
    Vehicle *vehicle;
    bool is_known_to_mod; /* which may have kept its `me` */
} Recruit;

const Record ME_RECORD = {
    "byway.Me", "One driver, with the params of its driver, its lane choice, its passing and its kind of vehicle.",
    (const Field[]){{"speed", AS_NUMBER, .about = "In m/s."},
                    {"desired_speed", AS_NUMBER, .about = "On this road."},
                    {"accel", AS_NUMBER, .about = "In m/s². The stock drivers have this and the next three."},
                    {"brake", AS_NUMBER, .about = "In comfort."},
                    {"headway", AS_NUMBER, .about = "Seconds."},
                    {"min_gap", AS_NUMBER, .about = "When standing."},
                    {"[string]", AS_ANYTHING, .about = "Any other param."},
                    {0}}};

const Record DRIVER_RECORD = {
    "byway.Driver",
    "The core also plans with these params, where they are given: `accel`, `brake`, `min_gap`, `bend_accel`, "
    "`speed_factor` (on the limit), `gap_factor` (on a junction's gap), `patience`, `side_gap`, `passing_gap`, "
    "`squeeze_speed` and `group_size`.",
    (const Field[]){{"accelerate", AS_FUNCTION, 0, "In m/s². `gap` is bumper to bumper, and 10 km on an open road.",
                     .type = "fun(me: byway.Me, gap: number, lead_speed: number): number"},
                    {"params?", AS_TABLE, 0, "What each driver starts with.", .type = "table<string, any>"},
                    {"vary?", AS_FUNCTION, 0, "Makes each driver an individual; `math.random` is its own here.",
                     .type = "fun(me: byway.Me)"},
                    {0}}};

int define_driver(lua_State *lua) {
    if (definition_store(lua, "driver", &DRIVER_RECORD, NULL))
        drivers_refresh(lua);
    return 0;
}

static float planning_value(lua_State *lua, const char *name, double usual, double low, double high) {
    double value = number_field(lua, -1, name, usual);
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

static void vary(lua_State *lua, int me, const char *driver, Recruit *recruit) {
    Scripts *scripts = scripts_of(lua);
    definition_push(lua, "driver", driver);
    if (lua_getfield(lua, -1, "vary") == LUA_TNIL)
        return;
    recruit->is_known_to_mod = !loader_is_stock_function(lua, -1);
    Random shared = scripts->random;
    scripts->random = random_stream(recruit->vehicle->trip.luck, "driver");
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
    Recruit *recruit = lua_touserdata(lua, 1);
    const Vehicle *vehicle = recruit->vehicle;
    const char *kind = traffic_of(lua)->kinds.items[vehicle->trip.kind].name;
    definition_push(lua, "vehicle", kind);
    const char *driver = lua_getfield(lua, -1, "driver") ? lua_tostring(lua, -1) : default_id(lua, "driver");
    const char *choice = lua_getfield(lua, -2, "lane_choice") ? lua_tostring(lua, -1) : default_id(lua, "lane_choice");
    const char *passing = lua_getfield(lua, -3, "passing") ? lua_tostring(lua, -1) : default_id(lua, "passing");
    me_push(lua, vehicle);
    int me = lua_gettop(lua);
    add_params(lua, me, "lane_choice", choice);
    add_params(lua, me, "passing", passing);
    add_params(lua, me, "driver", driver);
    add_params(lua, me, "vehicle", kind);
    vary(lua, me, driver, recruit);
    tuning_push(lua, vehicle);
    table_overlay(lua, me, -1);
    return 0;
}

void driver_read_manner(Scripts *scripts, Vehicle *vehicle) {
    lua_State *lua = scripts->lua;
    me_push(lua, vehicle);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    vehicle->manner = manner_read(lua);
    vehicle->manner.weaves = traveller_is_narrow(&vehicle->traveller) && asking_can(scripts, vehicle, QUESTION_PLACE);
    asking_forget_driver(scripts, vehicle);
    lua_pop(lua, 1);
    asking_meet_driver(scripts, vehicle);
}

static void hire(void *context, Vehicle *vehicle) {
    Scripts *scripts = context;
    lua_State *lua = scripts->lua;
    me_create(lua, vehicle);
    Recruit recruit = {.vehicle = vehicle};
    Error error;
    if (!scripts_protect_rule(scripts, make_me, &recruit, &error))
        scripts_report(scripts, "this driver", error.message);
    driver_read_manner(scripts, vehicle);
    if (!recruit.is_known_to_mod && !scripts->def.interprets)
        me_pack(lua, vehicle);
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

static double accelerate(void *context, const Vehicle *vehicle, double gap, double lead_speed) {
    return asking_ask(context, vehicle, QUESTION_ACCELERATE, (double[]){gap, lead_speed}, 2);
}

void drivers_attach(Scripts *scripts) {
    scripts->world->traffic->rules = (TrafficRules){.context = scripts,
                                                    .hire = hire,
                                                    .dismiss = dismiss,
                                                    .finish = finish,
                                                    .accelerate = accelerate,
                                                    .accelerate_all = poll_accelerations,
                                                    .ready_for_threads = asking_ready_for_threads,
                                                    .judge_changes = choice_judge_changes,
                                                    .rate_file = choice_rate_file,
                                                    .judge_pass = choice_judge_pass};
}

/* The scripts that drive vehicles. Each vehicle has a table, `me`, of its driver's parameters. */
#include "api/handles.h"

#include "api/errors.h"
#include "api/events.h"
#include "traffic/motion.h"

enum { ME_FIELDS = 16 };

const Record DRIVER_RECORD = {
    "byway.Driver",
    "`me` holds `speed`, `desired_speed`, and the params of the driver, its lane choice and its kind of vehicle. The "
    "core also plans with these, where they are given: `accel`, `brake`, `min_gap`, `bend_accel`, `speed_factor` (on "
    "the limit), `gap_factor` (on a junction's gap) and `patience`.",
    (const Field[]){{"accelerate", AS_FUNCTION, 0, "In m/s². `gap` is bumper to bumper, and 10 km on an open road.",
                     .type = "fun(me: table, gap: number, lead_speed: number): number"},
                    {"params?", AS_TABLE, 0, "What each driver starts with.", .type = "table<string, any>"},
                    {"vary?", AS_FUNCTION, 0, "Makes each driver an individual; `math.random` is its own here.",
                     .type = "fun(me: table)"},
                    {0}}};

const Record LANE_CHOICE_RECORD = {
    "byway.LaneChoice", "Asked about once a second, for each safe change.",
    (const Field[]){{"change", AS_FUNCTION, 0, "The change that scores most above 0 is made.",
                     .type = "fun(me: table, offer: byway.Offer): number"},
                    {"params?", AS_TABLE, 0, "Added to `me`.", .type = "table<string, any>"},
                    {0}}};

const Record OFFER_RECORD = {
    "byway.Offer", "What a lane change would do. A gain is acceleration after, less acceleration before.",
    (const Field[]){
        {"own_gain", AS_NUMBER, .about = "For this driver."},
        {"new_follower_gain", AS_NUMBER, .about = "For the one that would be behind."},
        {"old_follower_gain", AS_NUMBER, .about = "For the one that is behind."},
        {"own_acceleration", AS_NUMBER, .about = "After the change."},
        {"new_follower_acceleration", AS_NUMBER, .about = "After the change."},
        {"towards_kerb", AS_BOOLEAN, .about = "And not towards the middle of the road."},
        {"reserved", AS_INTEGER, .about = "1 into a lane kept for fewer users, -1 out of one, otherwise 0."},
        {"route_gain", AS_INTEGER,
         .about = "Later changes that it spares; 3 when the route needs it, -3 when it leads astray."},
        {"distance_left", AS_NUMBER, .about = "In which a change can still begin."},
        {0}}};

int define_driver(lua_State *lua) {
    definition_store(lua, "driver", &DRIVER_RECORD, NULL);
    drivers_refresh(lua);
    return 0;
}

int define_lane_choice(lua_State *lua) {
    definition_store(lua, "lane_choice", &LANE_CHOICE_RECORD, NULL);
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
                    .patience = planning_value(lua, "patience", 30, 1, 1e6)};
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
    lua_rawgeti(lua, LUA_REGISTRYINDEX, vehicle->script);
    int me = lua_gettop(lua);
    add_params(lua, me, "lane_choice", choice);
    add_params(lua, me, "driver", driver);
    add_params(lua, me, "vehicle", kind);
    vary(lua, me, driver, vehicle->trip.luck);
    return 0;
}

static void hire(void *context, Vehicle *vehicle) {
    Scripts *scripts = context;
    lua_State *lua = scripts->lua;
    lua_createtable(lua, 0, ME_FIELDS);
    lua_pushvalue(lua, -1);
    vehicle->script = luaL_ref(lua, LUA_REGISTRYINDEX);
    Error error;
    if (!scripts_protect_rule(scripts, make_me, vehicle, &error))
        scripts_report(scripts, "this driver", error.message);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    vehicle->manner = manner_read(lua);
    lua_pop(lua, 1);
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

static void push_call(lua_State *lua, int callback, const Vehicle *vehicle) {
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
        int *callbacks[] = {&kind->accelerate, &kind->change};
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

static double finish_call(Scripts *scripts, int callback, int arguments) {
    lua_State *lua = scripts->lua;
    bool raised = lua_pcall(lua, arguments, 1, -arguments - 2) != LUA_OK;
    double result = !raised && lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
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
    push_call(scripts->lua, callback, vehicle);
    lua_pushnumber(scripts->lua, gap);
    lua_pushnumber(scripts->lua, lead_speed);
    return finish_call(scripts, callback, 3);
}

/* With no script to ask, a driver changes lane only when its route gains by it. */
static double judge_change(void *context, const Vehicle *vehicle, const ChangeOffer *offer) {
    Scripts *scripts = context;
    lua_State *lua = scripts->lua;
    int callback = scripts->kinds.items[vehicle->trip.kind].change;
    if (callback == LUA_NOREF)
        return offer->route_gain;
    push_call(lua, callback, vehicle);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scripts->offer);
    set_number(lua, "own_gain", offer->own_gain);
    set_number(lua, "new_follower_gain", offer->new_follower_gain);
    set_number(lua, "old_follower_gain", offer->old_follower_gain);
    set_number(lua, "own_acceleration", offer->own_acceleration);
    set_number(lua, "new_follower_acceleration", offer->new_follower_acceleration);
    set_boolean(lua, "towards_kerb", offer->towards_kerb);
    set_integer(lua, "reserved", offer->lane_is_reserved - offer->leaves_reserved);
    set_integer(lua, "route_gain", offer->route_gain);
    set_number(lua, "distance_left", offer->distance_left);
    return finish_call(scripts, callback, 2);
}

void drivers_attach(Scripts *scripts) {
    scripts->world->traffic->rules = (TrafficRules){.context = scripts,
                                                    .hire = hire,
                                                    .dismiss = dismiss,
                                                    .finish = finish,
                                                    .accelerate = accelerate,
                                                    .judge_change = judge_change};
}

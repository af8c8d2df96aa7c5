/* Pilots, which steer free vehicles, and the events of crashes. */
#include "api/physics_api.h"

#include "api/events.h"
#include "physics/free_vehicles.h"

const Record PILOT_RECORD = {
    "byway.Pilot", "",
    (const Field[]){{"drive", AS_FUNCTION, 0,
                     "Called before each step; with no answer the controls stay as they are. It may use byway.physics.",
                     .type = "fun(vehicle: byway.Vehicle, body: byway.FreeBody): byway.Controls?"},
                    {0}}};

const Record CRASH_RECORD = {
    EVENT_PREFIX "crash", "A vehicle struck another, a building, or a prop that took 1.5 m/s off it.",
    (const Field[]){{"vehicle", AS_ANYTHING, 0, "The one that was coming on faster.", .type = "byway.Vehicle"},
                    {"other?", AS_ANYTHING, 0, "The vehicle that it struck.", .type = "byway.Vehicle"},
                    {"prop?", AS_ANYTHING, 0, "Or the prop.", .type = "byway.Prop"},
                    {"speed", AS_NUMBER, .about = "At which they closed."},
                    {"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {0}}};

const Record KNOCK_RECORD = {
    EVENT_PREFIX "knock", "A prop was struck where it had been placed.",
    (const Field[]){{"prop", AS_ANYTHING, 0, "", .type = "byway.Prop"},
                    {"vehicle?", AS_ANYTHING, 0, "That struck it, unless another prop did.", .type = "byway.Vehicle"},
                    {"speed", AS_NUMBER, .about = "At which they closed."},
                    {"x", AS_NUMBER, .about = ""},
                    {"y", AS_NUMBER, .about = ""},
                    {0}}};

int define_pilot(lua_State *lua) {
    definition_store(lua, "pilot", &PILOT_RECORD, NULL);
    return 0;
}

int body_push(lua_State *lua, Entity entity) {
    if (physics_prop(physics_of(lua), entity))
        return handle_push(lua, HANDLE_PROP, entity, 0);
    return vehicle_push(lua, physics_any_vehicle(physics_of(lua), entity));
}

void kind_build_compile(lua_State *lua, int index, int kind) {
    index = lua_absindex(lua, index);
    int top = lua_gettop(lua);
    Build build = {.masses = {number_field(lua, index, "mass", 0)},
                   .grip = number_field(lua, index, "grip", USUAL_GRIP)};
    const char *group = lua_getfield(lua, index, "group") == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    build.walks =
        strcmp(group, "pedestrian") == 0 || strcmp(traffic_of(lua)->kinds.items[kind].name, "pedestrian") == 0;
    if (lua_getfield(lua, index, "walks") == LUA_TBOOLEAN)
        build.walks = lua_toboolean(lua, -1);
    if (lua_getfield(lua, index, "pilot") == LUA_TSTRING)
        build.pilot = (char *)lua_tostring(lua, -1);
    if (lua_getfield(lua, index, "trailers") == LUA_TTABLE)
        for (int part = 1; part < MOST_BODIES && lua_rawgeti(lua, -1, part) == LUA_TTABLE; part++) {
            build.masses[part] = number_field(lua, -1, "mass", 0);
            lua_pop(lua, 1);
        }
    physics_set_build(physics_of(lua), kind, &build);
    lua_settop(lua, top);
}

static int give_default_pilot(lua_State *lua) {
    free_vehicle_set_pilot(physics_of(lua), *(Entity *)lua_touserdata(lua, 1), default_id(lua, "pilot"));
    return 0;
}

static void startle(void *context, Entity vehicle) {
    if (!scripts_protect(context, give_default_pilot, &vehicle, NULL))
        free_vehicle_set_pilot(((Scripts *)context)->world->physics, vehicle, NULL);
}

/* The name is a copy, for a pilot may hand its vehicle to another. */
typedef struct {
    Entity vehicle;
    char *pilot;
    Error place; /* of its function, once that has failed */
} Flight;

/* The vehicle of a pilot that has failed is brought to a stop. */
static int call_pilot(lua_State *lua) {
    const Flight *flight = lua_touserdata(lua, 1);
    Controls controls = {.brake = 1, .hazards = true};
    definition_push(lua, "pilot", flight->pilot);
    if (lua_getfield(lua, -1, "drive") != LUA_TNIL) {
        body_push(lua, flight->vehicle);
        free_body_push(lua, flight->vehicle);
        lua_call(lua, 2, 1);
        if (lua_isnil(lua, -1))
            return 0;
        controls = controls_read(lua, -1);
    }
    if (physics_vehicle(physics_of(lua), flight->vehicle))
        free_vehicle_control(physics_of(lua), flight->vehicle, controls);
    return 0;
}

static int switch_off(lua_State *lua) {
    Flight *flight = lua_touserdata(lua, 1);
    definition_push(lua, "pilot", flight->pilot);
    lua_getfield(lua, -1, "drive");
    error_set(&flight->place, "%s", function_place(lua, -1));
    lua_pop(lua, 2);
    set_text(lua, "drive", NULL);
    return 0;
}

/* One that cannot be switched off is no longer defined. */
static void report(Scripts *scripts, Flight *flight, Error *error) {
    if (!scripts_protect(scripts, switch_off, flight, NULL))
        startle(scripts, flight->vehicle);
    else if (!strstr(error->message, ".lua:"))
        error_prefix(error, "%s", flight->place.message);
    scripts_report(scripts, "this pilot", error->message);
}

static void pilot(void *context, Entity vehicle) {
    Scripts *scripts = context;
    Flight flight = {vehicle, .pilot = memory_copy_text(physics_vehicle(scripts->world->physics, vehicle)->pilot)};
    Error error;
    if (!scripts_protect_rule(scripts, call_pilot, &flight, &error))
        report(scripts, &flight, &error);
    free(flight.pilot);
}

static void set_body(lua_State *lua, const char *name, Entity entity) {
    body_push(lua, entity);
    lua_setfield(lua, -2, name);
}

static int raise_blow(lua_State *lua) {
    const Blow *blow = lua_touserdata(lua, 1);
    lua_newtable(lua);
    set_number(lua, "speed", blow->speed);
    set_number(lua, "x", blow->point.x);
    set_number(lua, "y", blow->point.y);
    if (!physics_prop(physics_of(lua), blow->striker))
        set_body(lua, "vehicle", blow->striker);
    set_body(lua, physics_prop(physics_of(lua), blow->struck) ? "prop" : "other", blow->struck);
    event_raise(lua, blow->is_crash ? "crash" : "knock");
    return 0;
}

static void tell(void *context, const Blow *blow) {
    Error error;
    if (event_wanted(context, blow->is_crash ? "crash" : "knock") &&
        !scripts_protect(context, raise_blow, (void *)blow, &error))
        scripts_report(context, "this event", error.message);
}

void pilots_attach(Scripts *scripts) {
    scripts->world->physics->rules =
        (PhysicsRules){.context = scripts, .pilot = pilot, .startle = startle, .tell = tell};
}

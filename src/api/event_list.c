/* The events that the core raises, and what scripts are called for around each step. */
#include "api/events.h"

#include "api/budget.h"
#include "api/components.h"
#include "api/parking_api.h"
#include "api/physics_api.h"
#include "api/saves.h"
#include "api/storage.h"
#include "api/walking_api.h"

#define VEHICLE_FIELD                                                                                                  \
    { "vehicle", AS_ANYTHING, 0, "", .type = "byway.Vehicle" }

const Record *const EVENT_RECORDS[] = {
    &(const Record){EVENT_PREFIX "start", "The world is built and its first vehicles are out. Once in its life.",
                    (const Field[]){{0}}},
    &(const Record){EVENT_PREFIX "reload", "The scripts have been reloaded.", (const Field[]){{0}}},
    &(const Record){EVENT_PREFIX "rewind", "The world has gone back or forward in its history.", (const Field[]){{0}}},
    &(const Record){EVENT_PREFIX "vehicle_started", "It has come onto the road.", (const Field[]){VEHICLE_FIELD, {0}}},
    &(const Record){EVENT_PREFIX "vehicle_entered", "It has come out of a junction onto a road.",
                    (const Field[]){VEHICLE_FIELD, {"lane", AS_ANYTHING, 0, "", .type = "byway.Lane"}, {0}}},
    &(const Record){
        EVENT_PREFIX "vehicle_finished",
        "It has left the road, and its `state` says how. `x` and `y` are where, if it was on its tracks.",
        (const Field[]){VEHICLE_FIELD, {"x?", AS_NUMBER, .about = ""}, {"y?", AS_NUMBER, .about = ""}, {0}}},
    &(const Record){EVENT_PREFIX "demand_cleared", "`traffic.clear` or `--vehicles` has ended the world's own demand.",
                    (const Field[]){{0}}},
    &(const Record){EVENT_PREFIX "aspect_changed", "A turn has opened or closed.",
                    (const Field[]){{"turn", AS_ANYTHING, 0, "", .type = "byway.Turn"},
                                    {"aspect", AS_TEXT, 0, "", .type = "\"open\"|\"closing\"|\"closed\""},
                                    {0}}},
    &(const Record){EVENT_PREFIX "edit", "The map has been edited, or an edit undone or redone.",
                    (const Field[]){{"name?", AS_TEXT, .about = "None for an undo or a redo."}, {0}}},
    &(const Record){
        EVENT_PREFIX "summary",
        "`byway run` is ending. The plain data that a handler puts in the table is added to what it prints.",
        (const Field[]){{0}}},
    &WALKER_ARRIVED_RECORD,
    &CRASH_RECORD,
    &KNOCK_RECORD,
    &PARKED_RECORD,
    &REPARKED_RECORD,
    NULL};

static void push_vehicle_event(lua_State *lua, const Vehicle *vehicle) {
    lua_createtable(lua, 0, 2);
    vehicle_push(lua, vehicle);
    lua_setfield(lua, -2, "vehicle");
}

void events_note_finish(Scripts *scripts, const Vehicle *vehicle) {
    lua_State *lua = scripts->lua;
    if (event_wanted(scripts, "vehicle_finished")) {
        push_vehicle_event(lua, vehicle);
        if (vehicle->legs.count > 0) {
            Vec2 position = vehicle_placement(vehicle).pose.position;
            set_number(lua, "x", position.x);
            set_number(lua, "y", position.y);
        }
        timer_add(lua, scripts->world->traffic->steps, "vehicle_finished");
    }
    components_note_finish(lua, vehicle);
}

/* Queued, for a handler may change the vehicles. */
static void note_vehicles(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    const Traffic *traffic = traffic_of(lua);
    bool starts = event_wanted(scripts, "vehicle_started");
    bool entries = event_wanted(scripts, "vehicle_entered");
    if (!starts && !entries)
        return;
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        bool is_new = vehicle->trip.started == traffic_time(traffic);
        const Track *track = vehicle_track(vehicle);
        if (is_new ? !starts : !entries || track->is_turn || vehicle_distance(vehicle) >= vehicle->last_move)
            continue;
        push_vehicle_event(lua, vehicle);
        if (!is_new) {
            track_push(lua, track);
            lua_setfield(lua, -2, "lane");
        }
        timer_add(lua, traffic->steps, is_new ? "vehicle_started" : "vehicle_entered");
    }
}

static int start_scripts(lua_State *lua) {
    note_vehicles(lua);
    lua_newtable(lua);
    event_raise(lua, "start");
    timers_fire(lua);
    return 0;
}

static int follow_step(lua_State *lua) {
    note_vehicles(lua);
    timers_fire(lua);
    systems_run(lua);
    components_tidy(lua);
    return 0;
}

static void run_guarded(Scripts *scripts, lua_CFunction function) {
    Error error;
    if (!scripts_protect(scripts, function, NULL, &error))
        scripts_report(scripts, "the rest of this step's events", error.message);
}

/* Building a city leaves as much as it keeps, and traffic can use the room. */
static int clear_away_garbage(lua_State *lua) {
    lua_gc(lua, LUA_GCCOLLECT);
    handles_shed_room(lua);
    lua_gc(lua, LUA_GCCOLLECT);
    return 0;
}

static void prepare(void *context) {
    migrations_run(context);
    history_prepare(context);
    Scripts *scripts = context;
    if (!scripts->world->started)
        scripts_protect(scripts, clear_away_garbage, NULL, NULL);
}

static void start(void *context) {
    run_guarded(context, start_scripts);
}

static void before_step(void *context) {
    Scripts *scripts = context;
    scripts->mods->culprit = NO_MOD;
    budget_begin_step(scripts);
}

static void after_step(void *context) {
    run_guarded(context, follow_step);
    history_catch_up(context);
    budget_end_step(context);
}

void events_attach(Scripts *scripts) {
    scripts->world->rules = (WorldRules){scripts, prepare, start, before_step, after_step, snapshot_digest};
}

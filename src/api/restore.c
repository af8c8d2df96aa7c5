/* Putting a saved world in place of the present one. All that can fail is done before the present one is let go. */
#include "api/snapshot_state.h"

#include "api/asking.h"
#include "api/code_names.h"
#include "api/handles.h"
#include "api/reload.h"
#include "api/save_values.h"
#include "api/storage.h"
#include "save/file.h"
#include "sim/save.h"
#include "traffic/demand.h"

#define PASSENGER " saved" /* in the mods' state, where no part can have that name */

typedef struct {
    const RestoreDef *def;
    Restoration *outcome;
    Scripts before;
    Reader reader;
    ScriptNotes notes;
    Journeys journeys;
    int values; /* a reference to the table of Lua's values */
} Restoring;

static int read_values(lua_State *lua) {
    Restoring *restoring = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, restoring->before.shelves[SHELF_CONTROLS]);
    code_roots_push(lua, -1);
    values_read(lua, -1, &restoring->reader, &restoring->outcome->lost_values);
    int values = lua_gettop(lua);
    if (restoring->reader.failed) {
        lua_pushfstring(lua, NO_PLACE "it is damaged: %s", restoring->reader.error.message);
        return lua_error(lua);
    }
    restore_shelves(lua, values);
    lua_settop(lua, values);
    restoring->values = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

static void swap_texts(TextArray *one, TextArray *other) {
    TextArray first = *one;
    *one = *other;
    *other = first;
}

/* The new world shares the old one's handles, so that those which scripts hold name the same things in it. */
static void begin_world(Scripts *scripts, const Restoring *restoring) {
    scripts_start_world(scripts, restoring->before.def.seed);
    lua_rawgeti(scripts->lua, LUA_REGISTRYINDEX, restoring->before.shelves[SHELF_HANDLES]);
    lua_rawseti(scripts->lua, LUA_REGISTRYINDEX, scripts->shelves[SHELF_HANDLES]);
}

/* Has the scripts hold the world of `other` in place of their own, and `other` theirs. */
static void swap_worlds(Scripts *scripts, Scripts *other) {
    Scripts own = *scripts;
    Scripts *pairs[][2] = {{scripts, other}, {other, &own}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        Scripts *into = pairs[i][0];
        const Scripts *from = pairs[i][1];
        into->world = from->world;
        into->random = from->random;
        memcpy(&into->kinds, &from->kinds, sizeof from->kinds);
        memcpy(into->shelves + SHELF_CONTROLS, from->shelves + SHELF_CONTROLS,
               (SHELF_COUNT - SHELF_CONTROLS) * sizeof(int));
    }
}

static bool read_world(Scripts *scripts, Restoring *restoring, const Bytes *state) {
    Reader *reader = &restoring->reader;
    reader_free(reader);
    reader_open(reader, state);
    reader->refuses_strangers = restoring->def->format == SAVE_FORMAT;
    reader->skipped_traits = restoring->def->is_rewind ? 0 : FLEETING;
    if (take_list(reader) != SNAPSHOT_PARTS)
        reader_fail(reader, "it holds no world");
    return world_read(scripts->world, reader, restoring->outcome->afresh ? &restoring->journeys : NULL);
}

static bool read_core(Scripts *scripts, Restoring *restoring, const Bytes *state, Error *error) {
    Reader *reader = &restoring->reader;
    Restoration *outcome = restoring->outcome;
    if (!read_world(scripts, restoring, state) && !outcome->afresh && !reader->met_stranger) {
        *outcome = (Restoration){.afresh = true, .why_afresh = reader->error};
        scripts_end_world(scripts);
        begin_world(scripts, restoring);
        read_world(scripts, restoring, state);
    }
    schema_read(reader, &SCRIPT_NOTES_SCHEMA, &restoring->notes);
    Checker checker = {.context = scripts->world};
    if (!reader->failed && !schema_check(&checker, &SCRIPT_NOTES_SCHEMA, &restoring->notes))
        reader_fail(reader, "%s", checker.error.message);
    return !reader->failed || reader_explain(reader, error);
}

static bool read_all(Scripts *scripts, Restoring *restoring, const Bytes *state, Error *error) {
    if (!read_core(scripts, restoring, state, error))
        return false;
    swap_texts(&scripts->user_groups, &restoring->notes.user_groups);
    if (scripts_protect(scripts, read_values, restoring, error))
        return true;
    swap_texts(&scripts->user_groups, &restoring->notes.user_groups);
    return false;
}

typedef struct {
    lua_State *lua;
    int drivers; /* on the stack */
    int taken;
} Hiring;

static void take_driver(void *context, Vehicle *vehicle) {
    Hiring *hiring = context;
    const TrafficRules *rules = &traffic_of(hiring->lua)->rules;
    if (lua_rawgeti(hiring->lua, hiring->drivers, ++hiring->taken) == LUA_TTABLE) {
        vehicle->script = luaL_ref(hiring->lua, LUA_REGISTRYINDEX);
        asking_forget_driver(scripts_of(hiring->lua), vehicle);
        return;
    }
    lua_pop(hiring->lua, 1);
    rules->hire(rules->context, vehicle);
}

static void dismiss_driver(void *context, Vehicle *vehicle) {
    luaL_unref(context, LUA_REGISTRYINDEX, vehicle->script);
}

static void note_trip(void *context, Vehicle *vehicle) {
    table_set(context, vehicle->trip.id, 1);
}

static void note_waiting(Table *trips, const Source *source) {
    array_each(trip, &source->waiting)
        table_set(trips, trip->id, 1);
}

/* A vehicle that has not finished by this world's time has not finished, whatever its handle has seen. */
static void mend_vehicle_handle(const Scripts *scripts, const Table *trips, Handle *handle) {
    const Traffic *traffic = scripts->world->traffic;
    bool is_to_come = (uint64_t)handle->index > traffic->demand->last_id;
    handle->finished = !is_to_come && table_get(trips, (uint64_t)handle->index) == TABLE_MISSING;
    handle->entity = (Entity){0};
    if (handle->trip.kind >= traffic->kinds.count)
        handle->trip.kind = 0;
}

static void mend_vehicle_handles(lua_State *lua) {
    const Scripts *scripts = scripts_of(lua);
    Table trips = {0};
    push_shelf(lua, SHELF_HANDLES);
    world_each_driven(scripts->world, note_trip, &trips);
    array_each(source, &scripts->world->traffic->demand->flows)
        note_waiting(&trips, source);
    array_each(source, &scripts->world->traffic->demand->orders)
        note_waiting(&trips, source);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (handle_any(lua, -1)->type == HANDLE_VEHICLE)
            mend_vehicle_handle(scripts, &trips, lua_touserdata(lua, -1));
    table_free(&trips);
    lua_pop(lua, 1);
}

/* The junction that has taken a saved one's place takes its state and its handles, and its rule prepares it again. */
static void inherit_junction(lua_State *lua, const JunctionNote *note) {
    int top = lua_gettop(lua);
    Map *map = map_of(lua);
    Entity heir = map_node(map, note->node)->junction;
    const Junction *junction = map_junction(map, heir);
    if (!junction || map_junction(map, note->junction))
        return;
    handle_move(lua, HANDLE_JUNCTION, note->junction, heir, 1);
    handle_move(lua, HANDLE_ARM, note->junction, heir, junction->arms.count);
    handle_move(lua, HANDLE_TURN, note->junction, heir, junction->turns.count);
    junction_record_push(lua, heir);
    junction_record_push(lua, note->junction);
    if (lua_istable(lua, -2) && lua_istable(lua, -1) && lua_getfield(lua, -1, "state") == LUA_TTABLE)
        lua_setfield(lua, top + 1, "state");
    lua_settop(lua, top);
}

static void derive_afresh(lua_State *lua, const Restoring *restoring) {
    World *world = scripts_of(lua)->world;
    world_derive_afresh(world);
    array_each(note, &restoring->notes.junctions)
        inherit_junction(lua, note);
    junction_rules_refresh(lua);
    world->stepping = true;
    journeys_resume(world->traffic, &restoring->journeys);
    journeys_resume_parking(world->parking, &restoring->journeys);
    world->stepping = false;
}

/* The other values go along for the ride, so that a table which they share with a mod's storage stays shared. */
static void restore_mod_state(lua_State *lua, int values) {
    lua_getfield(lua, values, "state");
    lua_pushnil(lua);
    lua_setfield(lua, values, "state");
    lua_pushvalue(lua, values);
    lua_setfield(lua, -2, PASSENGER);
    mod_state_restore(lua, -1);
    mod_state_push(lua);
    set_text(lua, PASSENGER, NULL);
    lua_settop(lua, values);
}

static int settle_in(lua_State *lua) {
    const Restoring *restoring = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, restoring->values);
    restore_mod_state(lua, lua_gettop(lua));
    lua_getfield(lua, -1, "drivers");
    world_each_driven(scripts_of(lua)->world, take_driver, &(Hiring){lua, lua_gettop(lua), 0});
    if (restoring->outcome->afresh)
        derive_afresh(lua, restoring);
    mend_vehicle_handles(lua);
    if (!restoring->def->rules_changed)
        return 0;
    relayout_swap_controls(lua);
    relayout_map(lua);
    return reload_take_definitions(lua);
}

static void take_notes(Scripts *scripts, ScriptNotes *notes) {
    swap_texts(&scripts->names, &notes->names);
    scripts->random = notes->random;
    scripts->side_is_final = notes->side_is_final;
    scripts->has_projection = notes->has_projection;
    scripts->projection = osm_projection(notes->projection.centre);
}

/* One that is being replaced has its junctions as the scripts now give them, as a reload's rehearsal has. */
static void drop_other_world(Scripts *scripts, Scripts *other, bool is_replaced) {
    swap_worlds(scripts, other);
    if (is_replaced) {
        scripts_protect(scripts, relayout_note_rehearsal, other->world->map, NULL);
        world_each_driven(scripts->world, dismiss_driver, scripts->lua);
    }
    scripts_end_world(scripts);
    swap_worlds(scripts, other);
}

static int mend_handles(lua_State *lua) {
    mend_vehicle_handles(lua);
    return 0;
}

bool snapshot_restore(Scripts *scripts, const Bytes *state, const RestoreDef *def, Restoration *outcome, Error *error) {
    *outcome = (Restoration){.afresh = def->afresh};
    Restoring restoring = {.def = def, .outcome = outcome, .before = *scripts, .values = LUA_NOREF};
    begin_world(scripts, &restoring);
    bool sound = read_all(scripts, &restoring, state, error);
    if (!sound)
        swap_worlds(scripts, &restoring.before);
    drop_other_world(scripts, &restoring.before, sound);
    Error failure;
    if (sound)
        take_notes(scripts, &restoring.notes);
    if (!scripts_protect(scripts, sound ? settle_in : mend_handles, &restoring, &failure))
        scripts_report(scripts, "part of the saved world", failure.message);
    luaL_unref(scripts->lua, LUA_REGISTRYINDEX, restoring.values);
    reader_free(&restoring.reader);
    journeys_free(&restoring.journeys);
    texts_free(&restoring.notes.user_groups);
    texts_free(&restoring.notes.names);
    array_free(&restoring.notes.junctions);
    return sound;
}

#include "api/snapshot_state.h"

#include "api/code_names.h"
#include "api/handles.h"
#include "api/me_tables.h"
#include "api/plain.h"
#include "api/reload.h"
#include "api/save_values.h"
#include "api/storage.h"
#include "sim/save.h"

#include <assert.h>

static_assert(SHELF_COUNT - SHELF_CONTROLS == 5, "a new shelf of the world must be saved");

const SavedShelf SAVED_SHELVES[] = {{SHELF_CONTROLS, "controls"}, {SHELF_JUNCTIONS, "junctions"}, {0}};

static const SchemaField OSM_POSITION_FIELDS[] = {
    FIELD(OsmPosition, latitude, WITHIN(90)),
    FIELD(OsmPosition, longitude, WITHIN(360)),
};
DEFINE_SCHEMA(OSM_POSITION, OsmPosition);

static const SchemaField OSM_PROJECTION_FIELDS[] = {
    FIELD_AS(OsmProjection, centre, &OSM_POSITION_SCHEMA),
    UNSAVED(OsmProjection, sin_latitude),
    UNSAVED(OsmProjection, cos_latitude),
};
DEFINE_SCHEMA(OSM_PROJECTION, OsmProjection);

static const SchemaField JUNCTION_NOTE_FIELDS[] = {
    FIELD_AS(JunctionNote, junction, &ENTITY_SCHEMA),
    FIELD_AS(JunctionNote, node, &NODE_LINK),
};
DEFINE_SCHEMA(JUNCTION_NOTE, JunctionNote);

static bool check_notes(Checker *checker, const void *value) {
    const ScriptNotes *notes = value;
    bool sound = notes->user_groups.count <= MOST_USER_GROUPS;
    array_each(group, &notes->user_groups)
        sound = sound && *group;
    array_each(name, &notes->names)
        sound = sound && *name;
    return checker_expect(checker, sound, "a name is missing, or there are too many groups of users");
}

static const SchemaField SCRIPT_NOTES_FIELDS[] = {
    LIST(ScriptNotes, user_groups, &TEXT_SCHEMA),
    LIST(ScriptNotes, names, &TEXT_SCHEMA),
    FIELD_AS(ScriptNotes, random, &RANDOM_SCHEMA),
    FIELD(ScriptNotes, side_is_final),
    FIELD(ScriptNotes, has_projection),
    FIELD_AS(ScriptNotes, projection, &OSM_PROJECTION_SCHEMA),
    LIST(ScriptNotes, junctions, &JUNCTION_NOTE_SCHEMA),
};
DEFINE_SCHEMA(SCRIPT_NOTES, ScriptNotes, .check = check_notes);

static void write_notes(const Scripts *scripts, Writer *writer) {
    const Map *map = scripts->world->map;
    ScriptNotes notes = {.user_groups = scripts->user_groups,
                         .names = scripts->names,
                         .random = scripts->random,
                         .side_is_final = scripts->side_is_final,
                         .has_projection = scripts->has_projection,
                         .projection = scripts->projection};
    array_each(junction, &map->junctions->members.entities)
        array_push(&notes.junctions, (JunctionNote){*junction, map_junction(map, *junction)->nodes.items[0]});
    schema_write(writer, &SCRIPT_NOTES_SCHEMA, &notes);
    array_free(&notes.junctions);
}

static void list_driver(void *context, Vehicle *vehicle) {
    lua_State *lua = context;
    if (me_peek(lua, vehicle)) {
        lua_newtable(lua);
        table_overlay(lua, -1, -2);
        lua_remove(lua, -2);
    }
    me_set_speeds(lua, vehicle);
    append_to_list(lua);
}

/* A script's own variables are not saved, but a handle that it makes again as it loads should know its trip. */
static void push_finished_vehicles(lua_State *lua) {
    lua_newtable(lua);
    push_shelf(lua, SHELF_HANDLES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const Handle *handle = handle_any(lua, -1);
        if (handle->type != HANDLE_VEHICLE || !handle->finished)
            continue;
        lua_pushvalue(lua, -1);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -6);
    }
    lua_pop(lua, 1);
}

/* By a profile's place among the map's: the table that it was compiled from, and the id that defined that, if any. */
static void push_profile_sources(lua_State *lua) {
    const Map *map = map_of(lua);
    enum { SOURCES = 1, PLACES, IDS, SHELF, TABLE };
    int top = lua_gettop(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    for (int i = 0; i < map->profiles.count; i++) {
        lua_pushinteger(lua, i + 1);
        lua_rawsetp(lua, top + PLACES, map->profiles.items[i]);
    }
    restyle_push_ids(lua);
    push_shelf(lua, SHELF_PROFILES);
    for (lua_pushnil(lua); lua_next(lua, top + SHELF); lua_settop(lua, top + TABLE)) {
        lua_rawgetp(lua, top + PLACES, lua_touserdata(lua, -1));
        lua_newtable(lua);
        lua_pushvalue(lua, top + TABLE);
        lua_setfield(lua, -2, "table");
        lua_pushvalue(lua, top + TABLE);
        lua_rawget(lua, top + IDS);
        lua_setfield(lua, -2, "id");
        lua_rawset(lua, top + SOURCES);
    }
    lua_settop(lua, top + SOURCES);
}

typedef struct {
    Writer writer;
    int lost_values;
} Taking;

static int write_values(lua_State *lua) {
    Taking *taking = lua_touserdata(lua, 1);
    push_shelf(lua, SHELF_CONTROLS);
    code_roots_push(lua, -1);
    lua_newtable(lua);
    for (const SavedShelf *saved = SAVED_SHELVES; saved->name; saved++) {
        push_shelf(lua, saved->shelf);
        lua_setfield(lua, -2, saved->name);
    }
    mod_state_push(lua);
    lua_setfield(lua, -2, "state");
    lua_newtable(lua);
    world_each_driven(scripts_of(lua)->world, list_driver, lua);
    lua_setfield(lua, -2, "drivers");
    relayout_push_digests(lua);
    lua_setfield(lua, -2, "layouts");
    push_profile_sources(lua);
    lua_setfield(lua, -2, "profiles");
    push_finished_vehicles(lua);
    lua_setfield(lua, -2, "finished");
    values_write(lua, -1, -2, &taking->writer, &taking->lost_values);
    return 0;
}

bool snapshot_take(Scripts *scripts, bool for_rewind, Bytes *state, int *lost_values, Error *error) {
    Taking taking = {.writer.for_rewind = for_rewind};
    put_list(&taking.writer, SNAPSHOT_PARTS);
    world_write(scripts->world, &taking.writer);
    write_notes(scripts, &taking.writer);
    bool sound = scripts_protect(scripts, write_values, &taking, error);
    *state = writer_finish(&taking.writer);
    *lost_values = taking.lost_values;
    return sound;
}

typedef struct {
    lua_State *lua;
    uint64_t hash;
} Digesting;

static void digest_top(Digesting *digesting) {
    if (lua_istable(digesting->lua, -1))
        digesting->hash = hash_integer(digesting->hash, plain_digest(digesting->lua, -1));
    lua_pop(digesting->lua, 1);
}

static void digest_driver(void *context, Vehicle *vehicle) {
    lua_State *lua = ((Digesting *)context)->lua;
    me_peek(lua, vehicle);
    me_set_speeds(lua, vehicle);
    digest_top(context);
}

/* Each state leaves garbage, which in a city would be the peak of a run's memory. */
static int digest_rules(lua_State *lua) {
    enum { JUNCTIONS_PER_COLLECTION = 2500 };
    Digesting *digesting = lua_touserdata(lua, 1);
    int count = 0;
    world_each_driven(scripts_of(lua)->world, digest_driver, digesting);
    array_each(junction, &map_of(lua)->junctions->members.entities) {
        junction_record_push(lua, *junction);
        if (lua_istable(lua, -1)) {
            lua_getfield(lua, -1, "state");
            digest_top(digesting);
        }
        lua_settop(lua, 1);
        if (++count % JUNCTIONS_PER_COLLECTION == 0)
            lua_gc(lua, LUA_GCCOLLECT);
    }
    return 0;
}

uint64_t snapshot_digest(void *context) {
    Scripts *scripts = context;
    Digesting digesting = {scripts->lua, hash_integer(mod_state_digest(scripts), scripts->random.state)};
    scripts_protect(scripts, digest_rules, &digesting, NULL);
    return digesting.hash;
}

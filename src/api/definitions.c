/* Definitions are plain tables, kept by category and id. The core reads them when it first needs them. */
#include "api/asking.h"
#include "api/birds_api.h"
#include "api/choices.h"
#include "api/components.h"
#include "api/events.h"
#include "api/parking_api.h"
#include "api/physics_api.h"
#include "api/plain.h"
#include "api/sound_api.h"
#include "api/storage.h"
#include "api/walking_api.h"

enum { LONGEST_ID = 64 };
enum { COPY_INDEX = 4 }; /* on the stack, after the id, the table as given, and what it extends */

static void push_category(lua_State *lua, const char *category) {
    push_shelf(lua, SHELF_DEFINITIONS);
    luaL_getsubtable(lua, -1, category);
    lua_remove(lua, -2);
}

void definition_push(lua_State *lua, const char *category, const char *id) {
    push_category(lua, category);
    if (lua_getfield(lua, -1, id) == LUA_TNIL)
        raise_unknown(lua, category, id, -2);
    lua_remove(lua, -2);
}

void table_overlay(lua_State *lua, int into, int from) {
    into = lua_absindex(lua, into);
    from = lua_absindex(lua, from);
    if (!lua_istable(lua, from))
        return;
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, into);
    }
}

const char *function_place(lua_State *lua, int index) {
    lua_Debug function;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &function);
    return lua_pushfstring(lua, "%s:%d", function.short_src, function.linedefined);
}

void params_check_types(lua_State *lua, int usual, int given) {
    usual = lua_absindex(lua, usual);
    given = lua_absindex(lua, given);
    for (lua_pushnil(lua); lua_next(lua, given); lua_pop(lua, 2)) {
        int type = lua_type(lua, -1);
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, usual) == LUA_TNUMBER && (type == LUA_TSTRING || type == LUA_TBOOLEAN))
            raise_error(lua, "the param '%s' must be a number, not a %s", luaL_tolstring(lua, -3, NULL),
                        lua_typename(lua, type));
    }
}

/* The copy on top takes what it lacks from the definition that it extends; params are merged one by one. */
static void inherit(lua_State *lua, const char *category) {
    int copy = lua_gettop(lua);
    if (lua_getfield(lua, 2, "extends") != LUA_TSTRING)
        raise_error(lua, "'extends' must be the id of a %s", category);
    definition_push(lua, category, lua_tostring(lua, -1));
    int base = lua_gettop(lua);
    table_overlay(lua, copy, base);
    table_overlay(lua, copy, 2);
    lua_newtable(lua);
    bool merges = lua_getfield(lua, base, "params") == LUA_TTABLE && lua_getfield(lua, 2, "params") == LUA_TTABLE;
    if (merges) {
        params_check_types(lua, -2, -1);
        table_overlay(lua, -3, -2);
        table_overlay(lua, -3, -1);
        lua_pop(lua, 2);
        lua_setfield(lua, copy, "params");
    }
    lua_settop(lua, copy);
    set_text(lua, "extends", NULL);
}

void definition_read(lua_State *lua, const char *category, const Record *record, void *out) {
    if (scripts_in_rule(scripts_of(lua)))
        raise_error(lua, "nothing can be defined from within a rule");
    const char *id = luaL_checkstring(lua, 1);
    luaL_argcheck(lua, id[0] && strlen(id) <= LONGEST_ID && !id[strspn(id, ID_CHARACTERS)], 1,
                  "an id is made of letters, digits, _ and :");
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    bool extends = lua_getfield(lua, 2, "extends") != LUA_TNIL;
    lua_newtable(lua);
    table_overlay(lua, -1, 2);
    if (extends)
        inherit(lua, category);
    record_read(lua, -1, record, out);
}

bool definition_keep(lua_State *lua, const char *category) {
    push_category(lua, category);
    bool replaces = lua_getfield(lua, -1, lua_tostring(lua, 1)) != LUA_TNIL;
    lua_pushvalue(lua, COPY_INDEX);
    lua_setfield(lua, -3, lua_tostring(lua, 1));
    lua_pop(lua, 2);
    scripts_of(lua)->revision++;
    return replaces;
}

bool definition_store(lua_State *lua, const char *category, const Record *record, void *out) {
    definition_read(lua, category, record, out);
    return definition_keep(lua, category);
}

const char *default_id(lua_State *lua, const char *category) {
    push_category(lua, "default");
    if (lua_getfield(lua, -1, category) != LUA_TSTRING)
        raise_error(lua, "there is no default %s", category);
    const char *id = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return id;
}

static const char *check_category(lua_State *lua, int index) {
    const char *category = luaL_checkstring(lua, index);
    for (const Entry *entry = DEFINE_MODULE.entries; entry->name; entry++)
        if (strcmp(entry->name, category) == 0 && strcmp(category, "default") != 0)
            return category;
    module_push(lua, &DEFINE_MODULE);
    set_text(lua, "default", NULL);
    raise_unknown(lua, "category", category, -1);
}

static int define_default(lua_State *lua) {
    definition_push(lua, check_category(lua, 1), luaL_checkstring(lua, 2));
    push_category(lua, "default");
    set_text(lua, lua_tostring(lua, 1), lua_tostring(lua, 2));
    return 0;
}

static int get_definition(lua_State *lua) {
    definition_push(lua, check_category(lua, 1), luaL_checkstring(lua, 2));
    plain_copy(lua, -1, NULL);
    return 1;
}

static int get_time(lua_State *lua) {
    return give_number(lua, world_time(scripts_of(lua)->world));
}

static int is_reloading(lua_State *lua) {
    return give_boolean(lua, scripts_of(lua)->rehearsing);
}

const Module ROOT_MODULE = {
    .about = "Units are metres, seconds and radians; x is east and y is north.",
    .entries =
        (const Entry[]){
            {"time", get_time, "", "number", "Simulated seconds since the world began."},
            {"reloading", is_reloading, "", "boolean",
             "Whether the script is being run again only for its definitions, so that slow building may be skipped."},
            {"setting", setting_declare, "name: string; setting: byway.Setting", "any",
             "Declares a setting and returns its value, which `--set NAME=VALUE` can change."},
            {"definition", get_definition, "category: string; id: string", "table",
             "A copy of a definition, such as `byway.definition(\"driver\", \"idm\")`, whose "
             "functions a new one may call."},
            {"storage", NULL, NULL, "table",
             "The mod's own plain data and handles. It outlasts a reload, and is saved."},
            {"migration", migration_declare, "name: string; change: fun(storage: table)", "",
             "Runs once in a world's life: at its start, or after the reload or the loading that first brings it."},
            {"on", event_listen, "event: string; handler: fun(event: any)", "",
             "Calls the handler, between steps, for each such event. A mod's own events are named like `mymod:crash`."},
            {"emit", event_emit, "event: string; data?: any", "",
             "Calls the event's handlers now; from a rule, when the step ends."},
            {"after", timer_after, "seconds: number; event: string; data?: any", "integer",
             "Raises the event later, with a copy of the plain data, and gives the timer's number."},
            {"cancel", timer_cancel, "timer: integer", "boolean", "Whether it was still waiting."},
            {"every", event_every, "seconds: number; handler: fun()", "", "Calls it at each multiple of that time."},
            {"settings", settings_list, "", "table[]",
             "All that are declared: each a `Setting` with its `name`, `mod` and `value`."},
            {"set", setting_change, "name: string; value: number|string|boolean", "",
             "Changes a setting, and asks for the reload that gives scripts its new value."},
            {"mods", mods_list, "", "byway.Mod[]",
             "The stock game, the mods in order, the world, and mods that are off."},
            {"compiled", asking_list, "", "byway.Compilation[]",
             "How each callback that drivers have been asked so far is run."},
            {"enable_mod", mods_enable, "name: string; enabled: boolean", "",
             "For the stock interface: turns an installed mod on or off, now and in later runs."},
            {"read", file_read, "path: string", "string",
             "The text of a file in the mod's folder, or of one that the user has named."},
            {"write", file_write, "name: string; text: string; append?: boolean", "string",
             "Writes a file in the mod's output folder, or one that the user has picked, and gives its path."},
            {"evaluate", console_evaluate, "line: string", "boolean; string",
             "Runs a line of Lua in the sandbox, and gives whether it ran, and its results or its error as text."},
            {"test", test_declare, "name: string; body: fun(sim: byway.sim); options?: byway.TestOptions", "",
             "Declares a scenario test, which `byway test` runs in a fresh world."},
            {0}},
    .records = (const Record *const[]){&SETTING_RECORD, &MANIFEST_RECORD, &MOD_RECORD, &COMPILATION_RECORD, NULL},
};

const Module DEFINE_MODULE = {
    .name = "define",
    .about = "Defining an id that exists replaces it. With `extends = \"id\"`, a definition takes what it lacks from "
             "that one, which may be its own id.",
    .entries =
        (const Entry[]){
            {"driver", define_driver, "id: string; driver: byway.Driver", "", "A car-following model."},
            {"passing", define_passing, "id: string; passing: byway.Passing", "", "When a driver pulls out to pass."},
            {"lane_choice", define_lane_choice, "id: string; choice: byway.LaneChoice", "",
             "When drivers change lane."},
            {"parking", define_parking, "id: string; rule: byway.ParkingRule", "", "Where cars park."},
            {"vehicle", define_vehicle, "id: string; kind: byway.VehicleKind", "", "A kind of vehicle."},
            {"pilot", define_pilot, "id: string; pilot: byway.Pilot", "", "What steers a vehicle off its tracks."},
            {"prop", define_prop, "id: string; kind: byway.PropKind", "", "Something to knock over."},
            {"walker", define_walker, "id: string; kind: byway.WalkerKind", "", "How a kind of person walks."},
            {"bird", define_bird, "id: string; kind: byway.BirdKind", "", "How a kind of bird flocks."},
            {"look", define_look, "id: string; look: byway.Look", "", "The shape of a vehicle or a sign."},
            {"sound", define_sound, "id: string; sound: byway.Sound", "", "Something to play."},
            {"engine", define_engine, "id: string; engine: byway.Engine", "", "How a vehicle sounds."},
            {"junction", define_junction, "id: string; kind: byway.JunctionKind", "", "A junction rule."},
            {"profile", define_profile, "id: string; profile: byway.Profile", "", "A street's cross-section."},
            {"lane", define_lane, "id: string; kind: byway.LaneKind", "", "A use that a profile's lane can have."},
            {"markings", define_markings, "id: string; markings: byway.Markings", "", "Which lines lie between lanes."},
            {"line", define_line, "id: string; line: byway.Line", "", "A painted line."},
            {"surface", define_surface, "id: string; surface: byway.Surface", "", "How some ground looks."},
            {"importer", define_importer, "id: string; importer: byway.Importer", "", "What OpenStreetMap tags mean."},
            {"widget", define_widget, "id: string; widget: byway.Widget", "", "A piece of the interface."},
            {"command", define_command, "id: string; command: byway.Command", "", "Something that a key can do."},
            {"tool", define_tool, "id: string; tool: byway.Tool", "", "Something to do with the pointer."},
            {"panel", define_panel, "id: string; panel: byway.Panel", "", "A card of controls."},
            {"overlay", define_overlay, "id: string; overlay: byway.Overlay", "", "A layer over the map."},
            {"component", define_component, "id: string; component?: byway.Component", "",
             "Data that things can carry."},
            {"system", define_system, "id: string; system: byway.System", "", "A function that runs over such things."},
            {"event", define_event, "id: string; kind: byway.EventKind", "", "An event whose name has no prefix."},
            {"default", define_default, "category: string; id: string", "",
             "Makes a definition the one that is used where a script names none."},
            {0}},
    .records = (const Record *const[]){&DRIVER_RECORD,     &ME_RECORD,         &LANE_CHOICE_RECORD,  &OFFER_RECORD,
                                       &FILE_OFFER_RECORD, &PASSING_RECORD,    &PASS_OFFER_RECORD,   &VEHICLE_RECORD,
                                       &TRAILER_RECORD,    &PILOT_RECORD,      &PROP_KIND_RECORD,    &LOOK_RECORD,
                                       &LOOK_SIZE_RECORD,  &LOOK_PART_RECORD,  &JUNCTION_RECORD,     &PROFILE_RECORD,
                                       &LANE_RECORD,       &LANE_KIND_RECORD,  &MARKINGS_RECORD,     &LINE_RECORD,
                                       &SURFACE_RECORD,    &IMPORTER_RECORD,   &WIDGET_RECORD,       &COMMAND_RECORD,
                                       &TOOL_RECORD,       &PANEL_RECORD,      &OVERLAY_RECORD,      &COMPONENT_RECORD,
                                       &SYSTEM_RECORD,     &EVENT_KIND_RECORD, &BIRD_KIND_RECORD,    &SOUND_RECORD,
                                       &TONE_RECORD,       &ENGINE_RECORD,     &PARKING_RULE_RECORD, NULL},
};

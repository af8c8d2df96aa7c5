/* map.import: the importer's script says what tags mean, and src/osm does the rest. */
#include "api/mods.h"

#include "osm/import.h"
#include "osm/read.h"
#include "osm/side.h"
#include "osm/survey.h"

typedef struct {
    double radius;
    const char *importer;
} ImportOptions;

typedef struct {
    WayMeaning way;
    NodeMeaning node;
    const char *facing, *surface, *use, *kind;
    double height;
} Answer;

const Record IMPORT_RECORD = {
    "byway.ImportOptions", "",
    (const Field[]){{"centre?", AS_ANYTHING, 0, "The map's origin: `{latitude, longitude}` or a node's id.",
                     .type = "number[]|integer"},
                    {"radius?", AS_NUMBER, offsetof(ImportOptions, radius),
                     "Crops the map to this far from the origin.", 10, MAP_EXTENT, NULL},
                    {"importer?", AS_TEXT, offsetof(ImportOptions, importer), .about = "An importer's id."},
                    {0}}};

const Record IMPORTED_RECORD = {
    "byway.Imported", "",
    (const Field[]){
        {"drivable", AS_NUMBER, .about = "The length of its streets."},
        {"skipped", AS_TABLE, 0, "How many things were left out, by reason.", .type = "table<string, integer>"},
        {"remarks", AS_TABLE, 0, "From the server that made the file.", .type = "string[]"},
        {0}}};

const Record IMPORTER_RECORD = {
    "byway.Importer", "`scripts/osm/init.lua` shows what each returns.",
    (const Field[]){
        {"open", AS_FUNCTION, 0, "Makes a world of a file given on the command line.", .type = "fun(path: string)"},
        {"way", AS_FUNCTION, 0, "A road, or nil and why not.",
         .type = "fun(tags: table<string, string>): table?, string?"},
        {"node", AS_FUNCTION, 0, "A rule or a sign.",
         .type = "fun(tags: table<string, string>, at_junction: boolean): table?"},
        {"area", AS_FUNCTION, 0, "A building or some ground.",
         .type = "fun(tags: table<string, string>): byway.AreaOptions?"},
        {"restriction", AS_FUNCTION, 0, "Its kind, and the groups that it binds.",
         .type = "fun(tags: table<string, string>): table?"},
        {"finish?", AS_FUNCTION, 0, "Called after each import.", .type = "fun(path: string, imported: byway.Imported)"},
        {0}}};

static const Record WAY_ANSWER = {
    "way", "",
    (const Field[]){{"profile", AS_ANYTHING, .about = ""},
                    {"speed?", AS_NUMBER, offsetof(Answer, way.road.speed_limit), "", 0.25, 100, NULL},
                    {"rank?", AS_INTEGER, offsetof(Answer, way.road.rank), "", 0, 1000, NULL},
                    {"level?", AS_INTEGER, offsetof(Answer, way.road.level), "", -DEEPEST_LEVEL, DEEPEST_LEVEL, NULL},
                    {"name?", AS_TEXT, offsetof(Answer, way.road.name), .about = ""},
                    {"role?", AS_TEXT, offsetof(Answer, way.road.role), .about = ""},
                    {"rule?", AS_TEXT, offsetof(Answer, way.rule), .about = ""},
                    {"major?", AS_BOOLEAN, offsetof(Answer, way.major), .about = ""},
                    {0}}};

static const Record NODE_ANSWER = {
    "node", "",
    (const Field[]){{"rule?", AS_TEXT, offsetof(Answer, node.rule), .about = ""},
                    {"sign?", AS_TEXT, offsetof(Answer, node.sign), .about = ""},
                    {"facing?", AS_TEXT, offsetof(Answer, facing), .about = ""},
                    {"spread?", AS_NUMBER, offsetof(Answer, node.spread), "", 0, 100, NULL},
                    {"crossing?", AS_BOOLEAN, offsetof(Answer, node.crossing), .about = ""},
                    {0}}};

static const Record AREA_ANSWER = {"area", "",
                                   (const Field[]){{"surface", AS_TEXT, offsetof(Answer, surface), .about = ""},
                                                   {"height?", AS_NUMBER, offsetof(Answer, height), "", 0, 1000, NULL},
                                                   {"use?", AS_TEXT, offsetof(Answer, use), .about = ""},
                                                   {0}}};

static const Record RESTRICTION_ANSWER = {
    "restriction", "",
    (const Field[]){{"kind", AS_TEXT, offsetof(Answer, kind), .about = ""}, {"groups", AS_TABLE, .about = ""}, {0}}};

/* After the first error nothing more is asked, and the error is raised once the C side has tidied up. */
typedef struct {
    Scripts *scripts;
    const char *importer;
    int skipped, kept; /* references: counts by reason, and answers whose texts are still in use */
    bool failed;
    Error error;
    /* The question in hand. */
    const char *name;
    const Record *record;
    OsmTags tags;
    bool at_junction, answered;
    Answer answer;
    Area area;
    Users users;
    Control control;
} Importing;

int define_importer(lua_State *lua) {
    definition_store(lua, "importer", &IMPORTER_RECORD, NULL);
    return 0;
}

static void skipped(void *context, const char *what, const char *why) {
    const Importing *importing = context;
    lua_State *lua = importing->scripts->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, importing->skipped);
    const char *reason = lua_pushfstring(lua, "%s %s", what, why);
    lua_getfield(lua, -2, reason);
    lua_pushinteger(lua, lua_tointeger(lua, -1) + 1);
    lua_setfield(lua, -4, reason);
    lua_pop(lua, 3);
}

static void read_answer(lua_State *lua, Importing *importing) {
    static const char *const facings[] = {"forward", "backward", "both", NULL};
    int table = lua_gettop(lua);
    Answer *answer = &importing->answer;
    *answer = (Answer){.facing = "both"};
    if (importing->record == &WAY_ANSWER && lua_istable(lua, table) && lua_getfield(lua, table, "profile"))
        profile_read(lua, lua_gettop(lua), &answer->way.road);
    record_read(lua, table, importing->record, answer);
    answer->node.facing = FLOW_FORWARD + choice_read(lua, "'facing'", answer->facing, facings);
    if (answer->surface) {
        importing->area = (Area){.surface = surface_read(lua, answer->surface), .height = answer->height};
        importing->area.use = answer->use ? memory_copy_text(answer->use) : NULL;
        return;
    }
    lua_getfield(lua, table, "groups");
    importing->users = users_read(lua, -1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, importing->kept);
    lua_newtable(lua);
    table_overlay(lua, -1, table);
    append_to_list(lua);
}

static int ask_script(lua_State *lua) {
    Importing *importing = lua_touserdata(lua, 1);
    definition_push(lua, "importer", importing->importer);
    lua_getfield(lua, -1, importing->name);
    lua_createtable(lua, 0, importing->tags.count);
    for (int i = 0; i < importing->tags.count; i++)
        set_text(lua, importing->tags.items[i].key, importing->tags.items[i].value);
    lua_pushboolean(lua, importing->at_junction);
    lua_call(lua, 2, 2);
    if (!lua_toboolean(lua, -2)) {
        if (lua_isstring(lua, -1))
            skipped(importing, "ways", lua_tostring(lua, -1));
        return 0;
    }
    lua_pop(lua, 1);
    read_answer(lua, importing);
    importing->answered = true;
    return 0;
}

static bool ask(Importing *importing, const Record *record, OsmTags tags) {
    importing->name = record->name;
    importing->record = record;
    importing->tags = tags;
    importing->answered = false;
    importing->failed =
        importing->failed || !scripts_protect_rule(importing->scripts, ask_script, importing, &importing->error);
    return importing->answered;
}

static bool way_meaning(void *context, OsmTags tags, WayMeaning *meaning) {
    Importing *importing = context;
    if (!ask(importing, &WAY_ANSWER, tags))
        return false;
    *meaning = importing->answer.way;
    return true;
}

static bool node_meaning(void *context, OsmTags tags, bool at_junction, NodeMeaning *meaning) {
    Importing *importing = context;
    importing->at_junction = at_junction;
    if (!ask(importing, &NODE_ANSWER, tags))
        return false;
    *meaning = importing->answer.node;
    return true;
}

static bool area_meaning(void *context, OsmTags tags, Area *area) {
    Importing *importing = context;
    if (!ask(importing, &AREA_ANSWER, tags))
        return false;
    *area = importing->area;
    return true;
}

static Users restriction_meaning(void *context, OsmTags tags, const char **kind) {
    Importing *importing = context;
    if (!ask(importing, &RESTRICTION_ANSWER, tags))
        return 0;
    *kind = importing->answer.kind;
    return importing->users;
}

static int ask_control(lua_State *lua) {
    Importing *importing = lua_touserdata(lua, 1);
    lua_pushnil(lua);
    importing->control = control_read(lua, importing->name, lua_gettop(lua));
    return 0;
}

static Control control_for(void *context, const char *rule) {
    Importing *importing = context;
    importing->name = rule;
    importing->control = (Control){0};
    importing->failed =
        importing->failed || !scripts_protect(importing->scripts, ask_control, importing, &importing->error);
    return importing->control;
}

static void report_progress(void *context, double share) {
    const Scripts *scripts = context;
    progress_report(scripts->def.progress, share < 1 ? "reading" : NULL, share);
}

/* What a script asked for as the origin: a position, a node, or neither. */
typedef struct {
    bool has_position;
    OsmPosition position;
    int64_t node;
} Centre;

static Centre centre_read(lua_State *lua) {
    int type = lua_istable(lua, 2) ? lua_getfield(lua, 2, "centre") : LUA_TNIL;
    if (type == LUA_TNIL)
        return (Centre){0};
    if (type == LUA_TNUMBER)
        return (Centre){.node = lua_tointeger(lua, -1)};
    Vec2 pair = point_read(lua, -1, "'centre'");
    Centre centre = {.has_position = true, .position = {pair.x, pair.y}};
    if (!osm_position_is_valid(centre.position))
        raise_error(lua, "'centre' must be {latitude, longitude}");
    return centre;
}

/* A second import keeps the first one's origin, so that the two line up. */
static bool choose_projection(Scripts *scripts, const OsmData *data, Centre centre, Error *error) {
    array_each(node, &data->nodes)
        if (centre.node && node->id == centre.node)
            centre = (Centre){.has_position = true, .position = node->position};
    if (centre.node)
        return error_set(error, "the file has no node %lld", (long long)centre.node);
    if (scripts->world->import.imported && centre.has_position)
        return error_set(error, "only the first import can set the centre");
    if (!scripts->world->import.imported)
        scripts->projection = osm_projection(centre.has_position ? centre.position : osm_centre(data));
    scripts->has_projection = true;
    return true;
}

static double driven_length(const Map *map) {
    double length = 0;
    ecs_each(Road, road, map->roads)
        length += road->profile->users ? road->length : 0;
    return length;
}

static double import_data(Importing *importing, const char *path, OsmData *data, double radius) {
    Scripts *scripts = importing->scripts;
    World *world = scripts->world;
    if (!scripts->side_is_final && ecs_count(world->map->roads) == 0)
        world->map->left_hand = osm_drives_on_left(data);
    ImportDef def = {
        .rules = {importing, way_meaning, node_meaning, area_meaning, restriction_meaning, control_for, skipped},
        .projection = scripts->projection,
        .radius = radius};
    double before = driven_length(world->map);
    ImportCounts counts;
    if (!osm_import(world->map, data, &def, &counts, &importing->error)) {
        importing->failed = true;
        error_prefix(&importing->error, NO_PLACE "%s", path);
        return 0;
    }
    world->view = counts.heart;
    world->import.imported = true;
    world->import.drivable_metres += counts.drivable_metres;
    world->import.drawn_metres += driven_length(world->map) - before;
    world->import.signals += counts.signals;
    world->import.roundabouts += counts.roundabouts;
    world->import.buildings += counts.buildings;
    return counts.drivable_metres;
}

static void push_result(lua_State *lua, const Importing *importing, const OsmData *data, double drivable) {
    lua_newtable(lua);
    set_number(lua, "drivable", drivable);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, importing->skipped);
    lua_setfield(lua, -2, "skipped");
    lua_newtable(lua);
    array_each(remark, &data->remarks) {
        lua_pushstring(lua, *remark);
        append_to_list(lua);
    }
    lua_setfield(lua, -2, "remarks");
}

static int new_table_reference(lua_State *lua) {
    lua_newtable(lua);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

int map_import(lua_State *lua) {
    map_to_build_on(lua);
    Scripts *scripts = scripts_of(lua);
    ImportOptions options = {INFINITY, default_id(lua, "importer")};
    lua_settop(lua, 2);
    record_read(lua, 2, &IMPORT_RECORD, &options);
    const char *path = loader_resolve(lua, luaL_checkstring(lua, 1));
    files_check_map(lua, path);
    if (scripts->world_script)
        loader_note_file(scripts, path);
    Centre centre = centre_read(lua);
    definition_push(lua, "importer", options.importer);
    int importer = lua_gettop(lua);
    Importing importing = {.scripts = scripts, .importer = options.importer};
    OsmData data = {0};
    if (!osm_read(path, &data, &(OsmProgress){report_progress, scripts}, &importing.error)) {
        lua_pushfstring(lua, NO_PLACE "%s", importing.error.message);
        return lua_error(lua);
    }
    importing.skipped = new_table_reference(lua);
    importing.kept = new_table_reference(lua);
    importing.failed = !choose_projection(scripts, &data, centre, &importing.error);
    push_result(lua, &importing, &data, importing.failed ? 0 : import_data(&importing, path, &data, options.radius));
    osm_free(&data);
    luaL_unref(lua, LUA_REGISTRYINDEX, importing.skipped);
    luaL_unref(lua, LUA_REGISTRYINDEX, importing.kept);
    if (importing.failed)
        raise_error(lua, "%s", importing.error.message);
    if (lua_getfield(lua, importer, "finish") == LUA_TFUNCTION && !scripts->rehearsing) {
        lua_pushstring(lua, path);
        lua_pushvalue(lua, importer + 1);
        lua_call(lua, 2, 0);
    }
    lua_settop(lua, importer + 1);
    return 1;
}

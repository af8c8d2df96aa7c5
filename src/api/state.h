/* What the files of src/api share. */
#pragma once

#include "api/binding.h"
#include "api/scripts.h"
#include "base/random.h"
#include "base/texts.h"
#include "osm/projection.h"

/* Tables in Lua's registry. A reload replaces those before SHELF_CONTROLS; the rest belong to the world. */
typedef enum {
    SHELF_DEFINITIONS,  /* by category, then id */
    SHELF_MODULES,      /* by mod, then path */
    SHELF_GLOBALS,      /* what each mod's globals are copied from */
    SHELF_ENVIRONMENTS, /* by mod: its globals */
    SHELF_HANDLERS,     /* by event */
    SHELF_SETTINGS,     /* declared, by name */
    SHELF_TESTS,
    SHELF_CONTROLS,  /* by rule number: {kind, params} as given to map.junction */
    SHELF_JUNCTIONS, /* by junction: {params, state} */
    SHELF_PROFILES,  /* by profile table: the compiled profile */
    SHELF_STATE,     /* what scripts keep: see storage.h */
    SHELF_HANDLES,   /* weak */
    SHELF_COUNT
} Shelf;

typedef enum { QUESTION_ACCELERATE, QUESTION_CHANGE, QUESTION_PLACE, QUESTION_PASS, QUESTION_COUNT } DriverQuestion;

typedef struct {
    int function; /* a registry reference; negative where there is none, or it is switched off */
    struct Compiled *compiled;
} DriverCallback;

/* What a kind's drivers are asked. */
typedef struct {
    DriverCallback callbacks[QUESTION_COUNT];
} KindScript;

struct Scripts {
    lua_State *lua;
    ScriptsDef def;
    struct Mods *mods;
    struct Budget *budget;
    struct Saves *saves;
    struct Stepper *stepper; /* NULL unless steps can be halted */
    World *world;
    int world_number; /* a reload's scratch world shares it, so that the handles which scripts keep stay good */
    int shelves[SHELF_COUNT];
    char *world_script; /* NULL when there is none */
    TextArray files;
    TextArray user_groups;                /* by bit */
    TextArray names;                      /* interned, for numbers that the map keeps on a script's behalf */
    TextArray given_mods, given_settings; /* which the def points to */
    ARRAY(KindScript) kinds;
    IntArray chosen_turns; /* kept for its memory */
    int offer;             /* the table lent to lane choices */
    Random random;
    int revision;
    int error_count;
    Error last_error;
    int rules_running;     /* callbacks that the core has made and that have not returned */
    bool rehearsing;       /* a reload is running the world's script against a scratch world */
    bool side_is_final;    /* the driving side was set by the user */
    Entity building;       /* the junction whose `build` is running */
    const Track *asking;   /* the turn whose priority is being asked */
    struct Screen *screen; /* while its widgets are being called */
    bool drawing;          /* they are being asked to draw */
    Mixer *mixer;          /* NULL while nobody listens */
    bool has_projection;
    OsmProjection projection;
};

static inline Scripts *scripts_of(lua_State *lua) {
    return *(Scripts **)lua_getextraspace(lua);
}

static inline Map *map_of(lua_State *lua) {
    return scripts_of(lua)->world->map;
}

static inline Traffic *traffic_of(lua_State *lua) {
    return scripts_of(lua)->world->traffic;
}

static inline void push_shelf(lua_State *lua, Shelf shelf) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scripts_of(lua)->shelves[shelf]);
}

/* Gives the one that scripts could use before. */
static inline struct Screen *scripts_swap_screen(Scripts *scripts, struct Screen *screen) {
    struct Screen *former = scripts->screen;
    scripts->screen = screen;
    return former;
}

/* While this holds, the core is walking the map, the vehicles or their definitions, so those must not change. */
static inline bool scripts_in_rule(const Scripts *scripts) {
    return scripts->rules_running > 0 || scripts->world->stepping || scripts->world->schedule.catching_up;
}

/* Runs `function` with `argument` as light userdata, turning a Lua error into ours. */
bool scripts_protect(Scripts *scripts, lua_CFunction function, void *argument, Error *error);
/* The same, for a function that calls a rule. */
bool scripts_protect_rule(Scripts *scripts, lua_CFunction function, void *argument, Error *error);
/* Counts and prints the error of a callback that is being switched off. */
void scripts_report(Scripts *scripts, const char *what, const char *message);
/* Drops the world for an empty one. */
void scripts_renew_world(Scripts *scripts, uint64_t seed);
/* Raises a Lua error on failure. */
void scripts_build_world(lua_State *lua, const char *name);
/* A number from 1 up that stands for the text, and the text again. */
int scripts_name_number(Scripts *scripts, const char *name);
const char *scripts_number_name(const Scripts *scripts, int number);
/* Settles the map so that what is derived can be read, unless it is being derived now. */
Map *settled_map(lua_State *lua);

/* For adding a whole map or world. Raises an error if there is traffic, or within an edit or a rule. */
Map *map_to_build_on(lua_State *lua);

/* environment.c, loader.c and files.c */
void module_push(lua_State *lua, const Module *module);
/* Runs a test file. */
void loader_run(lua_State *lua, const char *path);
/* Pushes and returns the path of a file named by a script: beside that script if it is there, or else as given. */
const char *loader_resolve(lua_State *lua, const char *path);
/* Pushes a file's contents, without asking whether the running script may read it. */
void loader_read(lua_State *lua, const char *path);
/* The same, and returns the source in it: as in Lua's own loader, a first line that begins with # counts as empty. */
const char *loader_read_source(lua_State *lua, const char *path, size_t *size);

/* definitions.c */
/* Pushes the definition, or raises an error that suggests a near name. */
void definition_push(lua_State *lua, const char *category, const char *id);
/* Stores the table at 2 under the id at 1, once `record` has passed it, and leaves the stored copy on top. Returns
 * whether it replaces another, for nothing can be using one that is new. */
bool definition_store(lua_State *lua, const char *category, const Record *record, void *out);
/* The two halves of that, for checks of its own in between: a definition that is refused must change nothing. */
void definition_read(lua_State *lua, const char *category, const Record *record, void *out);
bool definition_keep(lua_State *lua, const char *category);
/* What define.default has set for the category. */
const char *default_id(lua_State *lua, const char *category);
/* Copies the fields of the table at `from`, if it is one, into the table at `into`. */
void table_overlay(lua_State *lua, int into, int from);
/* Raises an error where the table at `given` has text or a boolean and the one at `usual` has a number. */
void params_check_types(lua_State *lua, int usual, int given);
/* Pushes "file:line" of the function at `index`. */
const char *function_place(lua_State *lua, int index);

/* drivers.c */
void drivers_attach(Scripts *scripts);
/* Gives kinds and drivers on the road their new definitions. */
void drivers_refresh(lua_State *lua);

/* kinds.c */
/* The index of a kind of vehicle, which traffic then knows. */
int kind_index(lua_State *lua, const char *id);
/* The same, from the id at `index`, or for the default kind if there is none. */
int kind_argument(lua_State *lua, int index);
/* The same, reading its definition afresh. */
int kind_compile(lua_State *lua, const char *id);
Body kind_body(lua_State *lua, const char *id);
Users user_group(lua_State *lua, const char *name);
/* From the list of names at `index`. */
Users users_read(lua_State *lua, int index);

/* junction_rules.c */
void junction_rules_attach(Scripts *scripts);
/* The control for a kind of junction, with the params at `index`. */
Control control_read(lua_State *lua, const char *kind, int index);
/* Pushes the junction's {kind, params, state}. */
void junction_record_push(lua_State *lua, Entity junction);
void junction_rules_refresh(lua_State *lua);

/* profiles.c */
/* Fills in the profile, speed limit and rank from the id or the table at `index`. */
void profile_read(lua_State *lua, int index, RoadDef *road);
Surface surface_read(lua_State *lua, const char *id);
LineStyle line_read(lua_State *lua, const char *id);

/* settings.c */
int setting_declare(lua_State *lua);
int settings_list(lua_State *lua);
int setting_change(lua_State *lua);
void settings_check(lua_State *lua);
extern const Record SETTING_RECORD;

/* import.c */
int map_import(lua_State *lua);
int define_importer(lua_State *lua);
extern const Record IMPORT_RECORD, IMPORTED_RECORD, IMPORTER_RECORD;

/* The definers and their records, for the `define` module. */
int define_driver(lua_State *lua);
int define_vehicle(lua_State *lua);
int define_junction(lua_State *lua);
int define_surface(lua_State *lua);
int define_line(lua_State *lua);
int define_lane(lua_State *lua);
int define_markings(lua_State *lua);
int define_profile(lua_State *lua);
extern const Record DRIVER_RECORD, ME_RECORD, LANE_CHOICE_RECORD, OFFER_RECORD, VEHICLE_RECORD, TRAILER_RECORD,
    JUNCTION_RECORD, SURFACE_RECORD, LINE_RECORD, LANE_KIND_RECORD, LANE_RECORD, MARKINGS_RECORD, PROFILE_RECORD;

/* looks.c */
int define_look(lua_State *lua);
extern const Record LOOK_RECORD, LOOK_SIZE_RECORD, LOOK_PART_RECORD;

/* widgets.c */
int define_widget(lua_State *lua);
int define_command(lua_State *lua);
int define_tool(lua_State *lua);
int define_panel(lua_State *lua);
int define_overlay(lua_State *lua);
int command_perform(lua_State *lua);
extern const Record WIDGET_RECORD, COMMAND_RECORD, TOOL_RECORD, PANEL_RECORD, OVERLAY_RECORD, INPUT_RECORD,
    POINTER_RECORD;
extern const Module SKETCH_MODULE;

/* testing.c */
int test_declare(lua_State *lua);

/* traffic_api.c */
void traffic_keep_from_text(lua_State *lua, int count, const char *mix);

extern const Module ROOT_MODULE, DEFINE_MODULE, MAP_MODULE, TRAFFIC_MODULE, STATS_MODULE, VIEW_MODULE, DRAW_MODULE,
    SIM_MODULE;

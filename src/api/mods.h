/* Mods: who each script belongs to. The stock game, the world's script and a test file are kept as mods too, so that
 * each has globals, storage and a budget of its own. A mod keeps its number for as long as the scripts live. */
#pragma once

#include "api/state.h"
#include "base/folders.h"
#include "base/replace.h"

#define MANIFEST_FILE "mod.lua"

enum { MOST_MODS = 256, MOST_DEPENDENCIES = 16, NAME_SIZE = 48, VERSION_SIZE = 32 };

/* Numbers. The second record stands for the user's console, and for a mod whose manifest is still being read. */
enum { NO_MOD = -1, STOCK_MOD, UNKNOWN_MOD };

typedef enum { MOD_STOCK, MOD_ADDED, MOD_WORLD, MOD_TEST, MOD_CONSOLE } ModKind;

typedef struct {
    char name[NAME_SIZE];
    char least_version[VERSION_SIZE];
    bool optional;
} Dependency;

typedef struct {
    char name[NAME_SIZE];
    char version[VERSION_SIZE];
    char about[ERROR_LENGTH / 4];
    char path[PATH_MAX]; /* its folder, or its one file */
    char folder[PATH_MAX];
    char entry[PATH_MAX];
    Dependency dependencies[MOST_DEPENDENCIES];
    int dependency_count;
    bool autoload;
} Manifest;

typedef struct {
    Manifest manifest;
    int number;
    ModKind kind;
    int home;     /* the mod whose folder it lies in, and whose storage and modules it shares; or itself */
    int found;    /* its place, from 1, among those that were there at the last look; otherwise 0 */
    bool enabled; /* it is installed, and loads unasked */
    bool needed;  /* the user asked for it or for one that depends on it, so nothing runs without it */
    bool broken;  /* it failed in this load and is left out */
    bool runs;    /* it was loaded by the last load that went well */
    bool placing; /* its dependencies are being put in order */
    int errors;
    Error last_error;
} Mod;

typedef struct Mods {
    ARRAY(Mod *) known;   /* by number */
    IntArray order;       /* of those that are loaded */
    int found;            /* how many, at the last look */
    int running;          /* the mod whose init.lua is being run, or NO_MOD */
    int loading;          /* how many script files are being run */
    int culprit;          /* the mod that raised the last error, until that is reported */
    TextArray candidates; /* paths in the folders of installed mods */
    TextArray added;      /* paths, since the start */
    int accepted;         /* how many of those have loaded */
    TextArray settings;   /* each NAME=VALUE, since the start */
    TextArray readable, writable;
    size_t written;
    bool reload_wanted;
    bool migrations_due;
    Random screen_random;
    char traceback[2 * ERROR_LENGTH];
} Mods;

static inline Mod *mod_numbered(const Scripts *scripts, int number) {
    return scripts->mods->known.items[number];
}

/* The mods that are loaded, without the stock game and the world: one for each index from 0, and then NULL. */
const Mod *scripts_mod(const Scripts *scripts, int index);

/* mods.c */
void mods_create(Scripts *scripts);
void mods_free(Mods *mods);
/* The record of that name and kind, which is made if need be, with this manifest. Raises an error if there is no room.
 */
Mod *mod_register(lua_State *lua, const Manifest *manifest, ModKind kind);
/* Notes the mod at that path as found. A later one takes the place of an earlier of its name. */
Mod *mod_find(lua_State *lua, const Manifest *manifest);
/* NULL unless one of that name was found. */
Mod *mod_found(const Scripts *scripts, const char *name);
/* Counts and prints the error of a mod that is left out. */
void mod_break(Scripts *scripts, Mod *mod, const char *message);
/* NULL unless a mod of that name is loaded. */
Mod *mod_loaded(const Scripts *scripts, const char *name);
/* Runs the stock game and then each mod. */
int mods_load(lua_State *lua);
/* Runs the script of a world or a test. */
void mod_run_script(lua_State *lua, const char *path, ModKind kind);
int mods_list(lua_State *lua);
int mods_enable(lua_State *lua);
extern const Record MOD_RECORD;

/* console.c */
int console_evaluate(lua_State *lua);

/* manifest.c */
/* Of a folder or one .lua file. Raises an error if it is not sound. */
void manifest_read(lua_State *lua, const char *path, Manifest *manifest);
/* Fills in only what follows from the path. */
void manifest_guess(const char *path, Manifest *manifest);
bool mod_name_is_sound(const char *name);
int versions_compare(const char *first, const char *second);
extern const Record MANIFEST_RECORD;

/* load_order.c */
/* Finds the mods and puts them in order, each after those that it depends on. Raises an error if a needed one cannot.
 */
void load_order_make(lua_State *lua);

/* installed.c */
/* Notes the mods in mods/ and in the user's folder, in that order and then by name. */
void installed_find(lua_State *lua);
/* Warns of whatever else it found there, such as an archive that is yet to be unpacked. */
void installed_name_strays(const Scripts *scripts);
/* Remembers for later runs whether an installed mod is to load. */
bool installed_choose(const char *name, bool enabled, Error *error);

/* environment.c */
/* Pushes the mod's globals, which are made at the first asking. */
void environment_push(lua_State *lua, const Mod *mod);
void environment_forget(lua_State *lua, const Mod *mod);
/* Pushes the function as that mod has it. */
void entry_push(lua_State *lua, const Entry *entry, int mod);
/* Within a function of the API: the mod whose `byway` it was taken from. */
Mod *calling_mod(lua_State *lua);
/* The description of the API function that is running at that level of the stack, or NULL. */
const Entry *running_entry(lua_State *lua, int level);

/* loader.c */
/* Says whose the chunk of that name is. */
void loader_note_owner(lua_State *lua, const char *name, const Mod *mod);
/* Pushes the file's chunk, which belongs to the mod. */
void loader_load(lua_State *lua, const char *path, const Mod *mod);
/* Of the text of the chunk of that name, as the running definitions have it. */
uint64_t loader_digest(lua_State *lua, const char *name);
/* Whether the value at `index` is a function from the stock scripts. */
bool loader_is_stock_function(lua_State *lua, int index);
/* Runs the file once in each load, and pushes what it returned. */
void loader_require(lua_State *lua, const char *path, const Mod *mod);
/* Has its files run again when they are next required. */
void loader_forget(lua_State *lua, const Mod *mod);
/* Pushes the mod's own `require`. */
void loader_push_require(lua_State *lua, const Mod *mod);
/* The mod of the innermost line that is running outside the stock scripts; the stock game if there is none. */
Mod *responsible_mod(lua_State *lua);

/* files.c */
bool loader_is_file(const Scripts *scripts, const char *path);
/* A change to it will bring a reload, whether or not it exists yet. */
void loader_note_file(Scripts *scripts, const char *path);
/* Each raises an error unless the running script may read the file. A world or a test may import a map from anywhere.
 */
void files_check_readable(lua_State *lua, const char *path);
void files_check_map(lua_State *lua, const char *path);
int file_read(lua_State *lua);
int file_write(lua_State *lua);
/* Replaces a file that the script may write, and pushes its path. A writer must raise no error: it fails with a
 * message, or else with an error of Lua's left on the stack. */
void files_write_by(lua_State *lua, const char *name, FileWriter *write, void *context);

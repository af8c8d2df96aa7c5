/* The scripts of one world: the stock game, then mods, then the world's own script, in one Lua state.
 * This is all that the rest of the program sees of Lua. */
#pragma once

#include "paint/looks.h"
#include "sim/world.h"
#include "sound/mixer.h"

#include <stdio.h>

enum { LARGEST_SCRIPT_MIB = 16 }; /* compiling is not counted, and can take thirty times the size in memory */

typedef struct Scripts Scripts;

/* Told of long work while loading, and of its end by a NULL task. Zeroed, it is nobody. */
typedef struct {
    void (*report)(void *context, const char *task, double share);
    void *context;
} Progress;

static inline void progress_report(Progress progress, const char *task, double share) {
    if (progress.report)
        progress.report(progress.context, task, share);
}

typedef struct {
    const char *root;        /* the folder that holds scripts/ */
    const char *first;       /* the stock script to begin with; NULL for init.lua */
    const char *const *mods; /* each a folder, a .lua file, or the name of an installed mod */
    int mod_count;
    bool installed;              /* the installed mods that are enabled load too */
    bool safe;                   /* no mod loads */
    const char *const *settings; /* each NAME=VALUE */
    int setting_count;
    const char *const *typed; /* those of them that the user typed, whose paths scripts may use; they must outlive it */
    int typed_count;
    const char *output; /* the folder for what scripts write; NULL for the usual one */
    uint64_t seed;
    bool quiet;           /* errors in callbacks are counted but not printed */
    bool replaces_demand; /* scripts_keep_vehicles will follow, so what the world would keep need not be set up */
    bool interprets;      /* no callback is compiled */
    Progress progress;
    struct ScriptCache *cache; /* shared with other scripts, which it must outlive; may be NULL */
} ScriptsDef;

/* How one of a kind's callbacks runs. The texts are lent. */
typedef struct {
    const char *kind, *callback;
    const char *obstacle; /* the file and line that keep it in the interpreter, and why; NULL if it is compiled */
} Compilation;

/* Loads the stock scripts and the mods, with an empty world. NULL on failure. The root must outlive it. */
Scripts *scripts_create(const ScriptsDef *def, Error *error);
void scripts_free(Scripts *scripts);
void scripts_set_progress(Scripts *scripts, Progress progress);
/* Trips and drivers from now on, and the stock scripts' luck, are drawn by this seed. */
void scripts_reseed(Scripts *scripts, uint64_t seed);
World *scripts_world(const Scripts *scripts);
/* For each index from 0, a callback that drivers have been asked so far. False after the last. */
bool scripts_compilation(const Scripts *scripts, int index, Compilation *report);

/* Whether that is a bundled world's name, which comes before a file of that name. */
bool scripts_bundle_world(const char *root, const char *name);
/* Builds the world from a bundled world's name, a script or a map, and checks that every setting was declared. */
bool scripts_open(Scripts *scripts, const char *name, Error *error);
/* Replaces the world's own demand by random trips. `mix` is as in "car=85,bus=5", or NULL for the default kind. */
bool scripts_keep_vehicles(Scripts *scripts, int count, const char *mix, Error *error);

/* Runs every script afresh and swaps in the new definitions, or keeps the old ones if anything fails.
 * The world is not built again. */
bool scripts_reload(Scripts *scripts, Error *error);
/* Whether a setting or the choice of mods has changed since the last reload. */
bool scripts_reload_wanted(const Scripts *scripts);
/* Each of these takes effect at the next reload. The second is also remembered for later runs. */
void scripts_add_mod(Scripts *scripts, const char *path);
bool scripts_enable_mod(Scripts *scripts, const char *name, bool enabled, Error *error);
/* NAME=VALUE for each index from 0, and then NULL: those given at the start, and then those changed since. */
const char *scripts_setting(const Scripts *scripts, int index);
/* Lets scripts read, or write, a file that the user has chosen. */
void scripts_pick_file(Scripts *scripts, const char *path, bool for_writing);
/* Grows with each definition made and each reload. */
int scripts_revision(const Scripts *scripts);
/* The files read so far: one for each index from 0, and then NULL. */
const char *scripts_file(const Scripts *scripts, int index);

/* Raises the event `summary`, and gives what its handlers add: as members of a JSON object, each followed by a comma,
 * or as lines for people. They may add none of the keys in `taken`, which ends with NULL. The caller frees it. */
char *scripts_summary(Scripts *scripts, const char *const *taken, bool json);
/* Errors raised by callbacks, each of which was then switched off. */
int scripts_error_count(const Scripts *scripts);
const char *scripts_last_error(const Scripts *scripts);
/* The lines that led to the last error of any kind, each indented and ended; may be empty. */
const char *scripts_traceback(const Scripts *scripts);
/* How many junctions have a kind that `counts_as` this. */
int scripts_count_junctions(Scripts *scripts, const char *counts_as);

/* For the kinds and signs that the world has so far. The caller frees them. A look that fails counts as an error. */
Looks scripts_make_looks(Scripts *scripts);
/* Changes whenever the looks may have. */
int scripts_looks_revision(const Scripts *scripts);

/* What they play from now on goes to this mixer, which must outlive them or be replaced. It may be NULL. */
void scripts_set_mixer(Scripts *scripts, Mixer *mixer);

/* The length of road on which the default kind's random trips can run. */
double scripts_reachable_metres(Scripts *scripts);

/* The whole API, from the descriptions that also bind it. */
void scripts_write_types(FILE *file);
void scripts_write_reference(FILE *file);

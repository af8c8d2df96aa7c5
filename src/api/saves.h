/* What the files that save, open and rewind share. */
#pragma once

#include "api/saving.h"
#include "api/snapshot.h"
#include "save/file.h"
#include "save/schema.h"

typedef struct Saves {
    char *path;     /* see scripts_save_path */
    char *unpacked; /* a folder that holds the save's copy of its world's script, or NULL */
    long changes, saved_changes;
    struct Timeline *history; /* NULL unless it is kept */
} Saves;

/* The world is now as that file has it. */
void saves_note_file(Saves *saves, const char *path);
void saves_free(Saves *saves);

/* save_label.c: the part of a file that says what it is and what it needs. */
enum { MOST_CARRIED_FILES = 1000, MOST_SAVED_SETTINGS = 1000 };

typedef struct {
    char *name, *version;
    char *path; /* where it was */
} SavedMod;

typedef struct {
    char *name; /* within the folder of the world's script */
    Bytes contents;
} CarriedFile;

typedef struct {
    char *title;
    double time;
    uint64_t seed;
    ARRAY(SavedMod) mods;
    TextArray settings;
    ARRAY(uint64_t) code; /* a digest of each script that had run */
    char *script;         /* where the world's was, or NULL */
    bool is_bundled;
    ARRAY(CarriedFile) files; /* that script, and then what else was read from its folder */
} SaveLabel;

extern const Schema SAVE_LABEL_SCHEMA;

void label_make(SaveLabel *label, Scripts *scripts);
/* Free the label whether or not this fails. */
bool label_read(SaveLabel *label, const SaveFile *save, Error *error);
void label_free(SaveLabel *label);
/* Whether any script that has run, or any setting, is not as it was when the label was made. */
bool label_is_outdated(const SaveLabel *label, Scripts *scripts);

/* carried.c */
void carried_gather(SaveLabel *label, const Scripts *scripts);
/* Fills in the path of the world's own script, if that is still there and is fit to be run in place of the copy. */
bool carried_find_original(const SaveLabel *label, const char *root, const char *save_path, char *path);
bool carried_is_same(const SaveLabel *label, const char *path);
/* Writes the copies to a folder that lasts as long as the scripts do, and fills in the path of the script. */
bool carried_unpack(const SaveLabel *label, Saves *saves, char *path, Error *error);
void carried_remove(const char *folder);

/* saving.c */
bool save_make(Scripts *scripts, SaveFile *save, int *lost_values, Error *error);
/* resuming.c: into scripts that have the save's mods already. */
bool save_open_here(Scripts *scripts, const char *path, Error *error);

/* history.c */
typedef struct {
    double from, to; /* s */
} Span;

void history_begin(Scripts *scripts, bool is_live);
/* For when the world is replaced by another. */
void history_end(Scripts *scripts);
void timeline_free(struct Timeline *history);
/* Before each step. */
void history_prepare(Scripts *scripts);
/* Looks for new edits of the map: at the end of each step, and before anybody asks what has changed. */
void history_catch_up(Scripts *scripts);
/* Within an API function, before it runs. */
void history_note_call(lua_State *lua, const Entry *entry);
/* byway.saves.act. */
int history_act(lua_State *lua);
Span history_span(Scripts *scripts);
/* Pushes the list of the times at which the user did something. */
void history_push_times(lua_State *lua);
void history_ask(Scripts *scripts, double time);
bool history_seek(Scripts *scripts, double time, Error *error);

/* saves_api.c */
extern const Module SAVES_MODULE;
int sim_save(lua_State *lua);
int sim_load(lua_State *lua);
int sim_record(lua_State *lua);
int sim_rewind(lua_State *lua);

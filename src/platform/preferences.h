/* What the window remembers from one run to the next: a file of NAME=VALUE lines that people may also edit. */
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct {
    char *name;
    char *value; /* NULL once it is unset */
} Preference;

/* Zeroed, it is empty and is kept in no file. */
typedef struct {
    ARRAY(Preference) entries;
    char *path;
    bool changed;
} Preferences;

/* From $XDG_CONFIG_HOME/byway/preferences. A missing file is an empty one, and lines that make no sense are skipped.
 * One that cannot be read brings a warning, and is never written over. */
Preferences preferences_load(void);
void preferences_free(Preferences *preferences);

/* NULL when it is not set. */
const char *preference_get(const Preferences *preferences, const char *name);
/* NULL unsets it. It fails for what the file could not hold, and when there are absurdly many. */
bool preference_set(Preferences *preferences, const char *name, const char *value, Error *error);
/* Writes the file if anything has changed. On failure the old file is left whole. */
bool preferences_keep(Preferences *preferences, Error *error);

/* The user's folder of autosaves. Each window has a file there, which it locks for as long as it is open. One that is
 * left behind, by a crash or with unsaved changes, can be recovered. Every buffer here holds PATH_MAX bytes. */
#pragma once

#include "base/error.h"

typedef struct {
    char *path;
    int lock;
} Autosave;

/* Takes over `recovered` if that is an autosave that was left behind, and otherwise chooses a new name. */
bool autosave_claim(Autosave *autosave, const char *recovered, Error *error);
void autosave_release(Autosave *autosave, bool keeps_file);
bool autosave_is_one(const char *path);

/* Of those that were left behind: the newest that is older than `path`, or than none if that is empty. */
bool autosave_find_left(char *path);
/* It is kept, under another name, until the next is discarded. */
void autosave_discard(const char *path);

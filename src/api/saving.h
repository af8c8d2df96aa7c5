/* Saving a world to a .byway file, and opening one with the mods, the settings and the script that it had. */
#pragma once

#include "api/scripts.h"

#define SAVE_EXTENSION ".byway"

/* Not from within a rule. Whatever happens, a file that was there is either untouched or wholly replaced. */
bool scripts_save(Scripts *scripts, const char *path, Error *error);
/* The same, but the world does not count as saved and nothing is printed. */
bool scripts_save_copy(Scripts *scripts, const char *path, Error *error);
/* The def's mods and settings are added to the save's own, and its seed is not used. NULL on failure. */
Scripts *scripts_resume(const ScriptsDef *def, const char *path, Error *error);

/* The file that it was last saved to or opened from, or NULL. */
const char *scripts_save_path(const Scripts *scripts);
/* Grows with each thing that the user does to the world, while its history is kept. */
long scripts_changes(Scripts *scripts);
bool scripts_are_unsaved(Scripts *scripts);
/* For a world that was recovered: it has no file of its own, and is not saved. */
void scripts_forget_save(Scripts *scripts);

/* From now on, keeps the last minutes of the world and what the user does to it. */
void scripts_keep_history(Scripts *scripts);
/* Carries out the rewind that a script has asked for, if any. The world may then be another. Not from within a script.
 */
bool scripts_serve_rewind(Scripts *scripts, Error *error);

/* What `byway mod` needs of the scripts. */
#pragma once

#include "api/scripts.h"

/* Writes a working mod with a test, and what an editor needs to complete the API, into a new or empty folder. */
bool scaffold_write(const char *root, const char *folder, Error *error);
/* Notes the installed mods without running them, for the next function and for scripts_enable_mod. */
bool scaffold_find_installed(Scripts *scripts, Error *error);
void scaffold_list_installed(const Scripts *scripts, FILE *file);

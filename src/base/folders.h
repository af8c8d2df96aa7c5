/* Paths, and the folder in which the user's own files are kept. Every buffer here holds PATH_MAX bytes. */
#pragma once

#include "base/error.h"

#include <limits.h>

/* $HOME, or else the home of the user's account, or else the root. */
void folder_of_home(char *path);
/* `name` within $XDG_DATA_HOME/byway, which is usually ~/.local/share/byway. It need not exist. */
void folder_of_user(char *path, const char *name);
/* Makes the folder and any above it. */
bool folder_make(const char *path, Error *error);
bool folder_exists(const char *path);
/* The part of `path` before its last slash, or ".". */
void folder_of_file(char *folder, const char *path);
/* Where `path` leads if it is itself a link to something, or else `path`. */
void path_follow_link(char *target, const char *path);
/* The folder of that. */
void folder_of_target(char *folder, const char *path);
/* Whether `path` is the folder or lies within it, once links are followed. Both must exist. */
bool folder_holds(const char *folder, const char *path);
/* Whether both lead to one file, which need not exist yet. */
bool paths_are_one(const char *one, const char *other);
/* Where there is no such file, looks for one whose name differs only in its case, or by the ".txt" that Notepad adds.
 */
bool path_find_misnamed(const char *path, char *found);
/* A path that is too long is left empty, so that it names nothing. */
void path_compose(char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

#include "base/folders.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void path_compose(char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path, PATH_MAX, format, arguments) >= PATH_MAX)
        path[0] = '\0';
    va_end(arguments);
}

void folder_of_home(char *path) {
    const char *home = getenv("HOME");
    char texts[PATH_MAX];
    struct passwd account;
    struct passwd *found = NULL;
    if (!home || !home[0]) {
        getpwuid_r(getuid(), &account, texts, sizeof texts, &found);
        home = found ? found->pw_dir : "/";
    }
    path_compose(path, "%s", home);
}

void folder_of_user(char *path, const char *name) {
    const char *data = getenv("XDG_DATA_HOME");
    char home[PATH_MAX];
    folder_of_home(home);
    if (data && data[0] == '/')
        path_compose(path, "%s/byway/%s", data, name);
    else
        path_compose(path, "%s/.local/share/byway/%s", home, name);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path, Error *error) {
    char part[PATH_MAX];
    size_t end = 0;
    do {
        end += strspn(path + end, "/");
        end += strcspn(path + end, "/");
        path_compose(part, "%.*s", (int)end, path);
        int cause = folder_exists(part) || mkdir(part, ACCESSPERMS) == 0 ? 0 : errno;
        if (cause && !folder_exists(part))
            return error_set(error, "cannot make the folder %s: %s", part, strerror(cause));
    } while (path[end]);
    return true;
}

void folder_of_file(char *folder, const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash)
        path_compose(folder, "%.*s", slash == path ? 1 : (int)(slash - path), path);
    else
        path_compose(folder, ".");
}

void path_follow_link(char *target, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISLNK(status.st_mode) || !realpath(path, target))
        path_compose(target, "%s", path);
}

void folder_of_target(char *folder, const char *path) {
    char target[PATH_MAX];
    path_follow_link(target, path);
    folder_of_file(folder, target);
}

bool folder_holds(const char *folder, const char *path) {
    char outer[PATH_MAX];
    char inner[PATH_MAX];
    if (!realpath(folder, outer) || !realpath(path, inner))
        return false;
    size_t length = strlen(outer);
    return strncmp(outer, inner, length) == 0 && (length == 1 || inner[length] == '/' || !inner[length]);
}

static bool are_one_file(const char *one, const char *other) {
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool paths_are_one(const char *one, const char *other) {
    char first[PATH_MAX];
    char second[PATH_MAX];
    folder_of_file(first, one);
    folder_of_file(second, other);
    bool share_folder = strcmp(first, second) == 0 || are_one_file(first, second);
    return are_one_file(one, other) || (share_folder && strcmp(basename(one), basename(other)) == 0);
}

bool path_find_misnamed(const char *path, char *found) {
    char folder[PATH_MAX];
    folder_of_file(folder, path);
    DIR *listing = access(path, F_OK) == 0 ? NULL : opendir(folder);
    if (!listing)
        return false;
    size_t length = strlen(basename(path));
    found[0] = '\0';
    for (const struct dirent *entry = readdir(listing); entry && !found[0]; entry = readdir(listing)) {
        const char *name = entry->d_name;
        bool is_near = strncasecmp(name, basename(path), length) == 0 && strcmp(name, basename(path)) != 0;
        if (is_near && (!name[length] || strcasecmp(name + length, ".txt") == 0))
            path_compose(found, "%s/%s", folder, name);
    }
    closedir(listing);
    return found[0];
}

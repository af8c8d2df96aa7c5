#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char path[PATH_MAX], folder[PATH_MAX];
    bool exists;
    struct stat status;
} Target;

static bool is_stream(const Target *target) {
    return target->exists && !S_ISREG(target->status.st_mode);
}

/* Leaves the cause of a failure in errno, as all here do. */
static bool find_target(const char *path, Target *target) {
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && errno != ENOENT)
        return false;
    if (!target->exists || is_stream(target) || !realpath(path, target->path))
        snprintf(target->path, sizeof target->path, "%s", path);
    const char *slash = strrchr(target->path, '/');
    snprintf(target->folder, sizeof target->folder, "%.*s", slash ? (int)(slash - target->path) + 1 : 1,
             slash ? target->path : ".");
    if (target->exists && S_ISDIR(target->status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    return (!target->exists || access(target->path, W_OK) == 0) &&
           (is_stream(target) || access(target->folder, W_OK | X_OK) == 0);
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool close_after(int file, bool sound) {
    int cause = errno;
    bool closed = close(file) == 0;
    errno = sound ? errno : cause;
    return sound && closed;
}

static void flush_folder(const Target *target) {
    int folder = open(target->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        close_after(folder, fsync(folder) == 0);
}

static bool write_and_rename(const Target *target, const void *bytes, size_t size) {
    char draft[PATH_MAX + sizeof "/.byway-2147483647.tmp"];
    snprintf(draft, sizeof draft, "%s/.byway-%d.tmp", target->folder, getpid());
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
        return false;
    if (target->exists)
        fchmod(file, target->status.st_mode & ACCESSPERMS);
    if (close_after(file, write_all(file, bytes, size) && fsync(file) == 0) && rename(draft, target->path) == 0) {
        flush_folder(target);
        return true;
    }
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

static bool write_stream(const Target *target, const void *bytes, size_t size) {
    int file = open(target->path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && close_after(file, write_all(file, bytes, size));
}

static bool refuse(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

bool replace_file(const char *path, const void *bytes, size_t size, Error *error) {
    Target target;
    bool sound =
        find_target(path, &target) && (is_stream(&target) ? write_stream : write_and_rename)(&target, bytes, size);
    return sound || refuse(path, error);
}

bool replace_is_possible(const char *path, Error *error) {
    Target target;
    return find_target(path, &target) || refuse(path, error);
}

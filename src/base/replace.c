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

static bool refuse(const char *path, Error *error) {
    return error_set(error, "cannot write %s: %s", path, strerror(errno));
}

static void flush_folder(const Target *target) {
    int folder = open(target->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

/* Where the file system allows, a draft has no name until it is whole, so not even a kill leaves one behind. */
static FILE *open_draft(const Target *target, const char *draft, bool *is_named) {
    unlink(draft);
    int file = open(target->folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
    *is_named = file < 0;
    if (*is_named)
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file >= 0 && target->exists)
        fchmod(file, target->status.st_mode & ACCESSPERMS);
    return file < 0 ? NULL : fdopen(file, "w");
}

static bool name_draft(FILE *file, const char *draft) {
    char nameless[sizeof "/proc/self/fd/-2147483648"];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", fileno(file));
    return linkat(AT_FDCWD, nameless, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) == 0;
}

static bool is_flushed(FILE *file) {
    return fflush(file) == 0 && !ferror(file);
}

bool replace_file_by(const char *path, FileWriter *write, void *context, Error *error) {
    Target target;
    if (!find_target(path, &target))
        return refuse(path, error);
    char draft[PATH_MAX + sizeof "/.byway-2147483647.tmp"];
    snprintf(draft, sizeof draft, "%s/.byway-%d.tmp", target.folder, gettid());
    bool is_named = false;
    FILE *file = is_stream(&target) ? fopen(target.path, "we") : open_draft(&target, draft, &is_named);
    if (!file)
        return refuse(path, error);
    bool sound = write(context, file, error) && (is_flushed(file) || refuse(path, error));
    if (sound && !is_stream(&target)) {
        sound = fsync(fileno(file)) == 0 && (is_named || name_draft(file, draft)) && rename(draft, target.path) == 0;
        if (sound)
            flush_folder(&target);
        else
            refuse(path, error);
    }
    fclose(file);
    if (!sound && !is_stream(&target))
        unlink(draft);
    return sound;
}

typedef struct {
    const void *bytes;
    size_t size;
} Contents;

static bool write_contents(void *context, FILE *file, Error *error) {
    (void)error;
    const Contents *contents = context;
    if (contents->size > 0)
        fwrite(contents->bytes, 1, contents->size, file);
    return true;
}

bool replace_file(const char *path, const void *bytes, size_t size, Error *error) {
    return replace_file_by(path, write_contents, &(Contents){bytes, size}, error);
}

bool replace_is_possible(const char *path, Error *error) {
    Target target;
    return find_target(path, &target) || refuse(path, error);
}

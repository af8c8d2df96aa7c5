#include "base/replace.h"

#include "base/folders.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FILES "/proc/self/fd"

enum { NO_STREAM = -1 };

typedef struct {
    char path[PATH_MAX], folder[PATH_MAX];
    bool exists;
    struct stat status;
} Target;

struct Draft {
    Target target;
    char shown[PATH_MAX]; /* the path as it was given */
    char name[PATH_MAX];  /* empty while it has none */
    bool is_direct;
    FILE *file;
};

/* A path such as /dev/stdout may lead to a file that the program is printing to. */
static int standard_stream_of(const Target *target) {
    struct stat status;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO && target->exists; stream++)
        if (fstat(stream, &status) == 0 && S_ISREG(status.st_mode) && status.st_dev == target->status.st_dev &&
            status.st_ino == target->status.st_ino)
            return stream;
    return NO_STREAM;
}

static bool is_stream(const Target *target) {
    return target->exists && (!S_ISREG(target->status.st_mode) || standard_stream_of(target) != NO_STREAM);
}

/* The links end, or looking for the file would have failed with ELOOP. */
static void follow_links_to_nothing(char *path) {
    char link[PATH_MAX];
    char folder[PATH_MAX];
    for (ssize_t length; (length = readlink(path, link, sizeof link - 1)) > 0;) {
        link[length] = '\0';
        folder_of_file(folder, path);
        path_compose(path, "%s/%s", link[0] == '/' ? "" : folder, link);
    }
}

/* Leaves the cause of a failure in errno, as all here do. */
static bool find_target(const char *path, Target *target) {
    target->exists = stat(path, &target->status) == 0;
    if (!target->exists && errno != ENOENT)
        return false;
    if (!target->exists || is_stream(target) || !realpath(path, target->path))
        path_compose(target->path, "%s", path);
    if (!target->exists)
        follow_links_to_nothing(target->path);
    folder_of_file(target->folder, target->path);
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

static int create_named(const Draft *draft) {
    return open(draft->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
}

static int link_nameless(const Draft *draft) {
    char nameless[PATH_MAX];
    path_compose(nameless, OPEN_FILES "/%d", fileno(draft->file));
    return linkat(AT_FDCWD, nameless, AT_FDCWD, draft->name, AT_SYMLINK_FOLLOW);
}

/* Tries names until `create` finds one free, and gives its result. */
static int take_name(Draft *draft, int (*create)(const Draft *draft)) {
    int result;
    int number = 0;
    do {
        path_compose(draft->name, "%s/.byway-%d-%d.tmp", draft->target.folder, gettid(), number++);
        result = create(draft);
    } while (result < 0 && errno == EEXIST);
    if (result < 0)
        draft->name[0] = '\0';
    return result;
}

/* Where the file system allows, a draft has no name until it is whole, so not even a kill leaves one behind. */
static int open_beside(Draft *draft) {
    const Target *target = &draft->target;
    bool can_link = access(OPEN_FILES, F_OK) == 0;
    int file = can_link ? open(target->folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE) : -1;
    if (file < 0)
        file = take_name(draft, create_named);
    if (file >= 0 && target->exists)
        fchmod(file, target->status.st_mode & ACCESSPERMS);
    return file;
}

static int open_directly(const Target *target) {
    int stream = standard_stream_of(target);
    return stream == NO_STREAM ? open(target->path, O_WRONLY | O_CLOEXEC) : fcntl(stream, F_DUPFD_CLOEXEC, 0);
}

Draft *draft_open(const char *path, Error *error) {
    Draft *draft = NEW(Draft);
    path_compose(draft->shown, "%s", path);
    if (find_target(path, &draft->target)) {
        draft->is_direct = is_stream(&draft->target);
        int file = draft->is_direct ? open_directly(&draft->target) : open_beside(draft);
        draft->file = file < 0 ? NULL : fdopen(file, "w");
    }
    if (draft->file)
        return draft;
    refuse(path, error);
    draft_discard(draft);
    return NULL;
}

FILE *draft_file(const Draft *draft) {
    return draft->file;
}

bool draft_is_sound(const Draft *draft, Error *error) {
    return !ferror(draft->file) || refuse(draft->shown, error);
}

static bool put_in_place(Draft *draft, Durability durability) {
    if ((durability == KEEP_SURELY && fsync(fileno(draft->file)) != 0) ||
        (!draft->name[0] && take_name(draft, link_nameless) != 0) || rename(draft->name, draft->target.path) != 0)
        return false;
    draft->name[0] = '\0';
    if (durability == KEEP_SURELY)
        flush_folder(&draft->target);
    return true;
}

bool draft_keep(Draft *draft, Durability durability, Error *error) {
    fflush(draft->file);
    bool sound = draft_is_sound(draft, error) &&
                 (draft->is_direct || put_in_place(draft, durability) || refuse(draft->shown, error));
    draft_discard(draft);
    return sound;
}

void draft_discard(Draft *draft) {
    if (!draft)
        return;
    if (draft->file)
        fclose(draft->file);
    if (draft->name[0])
        unlink(draft->name);
    free(draft);
}

bool replace_file_by(const char *path, FileWriter *write, void *context, Error *error) {
    Draft *draft = draft_open(path, error);
    if (draft && write(context, draft->file, error))
        return draft_keep(draft, KEEP_SURELY, error);
    draft_discard(draft);
    return false;
}

bool replace_file(const char *path, const void *bytes, size_t size, Error *error) {
    Draft *draft = draft_open(path, error);
    if (draft && size > 0)
        fwrite(bytes, 1, size, draft->file);
    return draft && draft_keep(draft, KEEP_SURELY, error);
}

bool replace_is_possible(const char *path, Error *error) {
    Target target;
    return find_target(path, &target) || refuse(path, error);
}

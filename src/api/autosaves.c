#include "api/autosaves.h"

#include "api/saving.h"
#include "base/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define FOLDER "autosaves"
#define DISCARDED FOLDER "/discarded" SAVE_EXTENSION

enum { MOST_LEFT = 20 };

/* Negative if somebody else holds it. The file itself cannot be locked, for each save replaces it. */
static int take_lock(const char *path) {
    char lock_path[PATH_MAX];
    path_compose(lock_path, "%s.lock", path);
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

static void drop_lock(const char *path, int lock) {
    char lock_path[PATH_MAX];
    path_compose(lock_path, "%s.lock", path);
    unlink(lock_path);
    close(lock);
}

bool autosave_is_one(const char *path) {
    char folder[PATH_MAX];
    folder_of_user(folder, FOLDER);
    return path && folder_holds(folder, path);
}

/* Names begin with the time in UTC, so their order is their age. */
static int is_autosave(const struct dirent *entry) {
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] >= '0' && entry->d_name[0] <= '9' && extension && strcmp(extension, SAVE_EXTENSION) == 0;
}

bool autosave_find_left(char *path) {
    char folder[PATH_MAX];
    char each[PATH_MAX];
    struct dirent **entries;
    folder_of_user(folder, FOLDER);
    int count = scandir(folder, &entries, is_autosave, alphasort);
    bool found = false;
    for (int i = count - 1; i >= 0; i--) {
        path_compose(each, "%s/%s", folder, entries[i]->d_name);
        int lock = !found && (!path[0] || strcmp(each, path) < 0) ? take_lock(each) : -1;
        if (lock >= 0) {
            drop_lock(each, lock);
            path_compose(path, "%s", each);
            found = true;
        }
        free(entries[i]);
    }
    if (count >= 0)
        free((void *)entries);
    return found;
}

void autosave_discard(const char *path) {
    char discarded[PATH_MAX];
    folder_of_user(discarded, DISCARDED);
    rename(path, discarded);
}

static void drop_oldest(void) {
    char path[PATH_MAX] = "";
    for (int count = 1; autosave_find_left(path); count++)
        if (count > MOST_LEFT)
            unlink(path);
}

bool autosave_claim(Autosave *autosave, const char *recovered, Error *error) {
    char folder[PATH_MAX];
    char path[PATH_MAX];
    char stamp[sizeof "20000101-000000"];
    struct tm moment;
    *autosave = (Autosave){.lock = -1};
    folder_of_user(folder, FOLDER);
    if (!folder_make(folder, error))
        return false;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", gmtime_r(&(time_t){time(NULL)}, &moment));
    errno = EWOULDBLOCK;
    for (int number = 1; autosave->lock < 0 && (errno == EWOULDBLOCK || errno == ENOENT) && number < 100; number++) {
        path_compose(path, "%s/%s-%02d" SAVE_EXTENSION, folder, stamp, number);
        autosave->lock = access(path, F_OK) == 0 ? -1 : take_lock(path);
    }
    if (autosave->lock < 0)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    autosave->path = memory_copy_text(path);
    int lock = autosave_is_one(recovered) ? take_lock(recovered) : -1;
    if (lock >= 0) {
        rename(recovered, path);
        drop_lock(recovered, lock);
    }
    drop_oldest();
    return true;
}

void autosave_release(Autosave *autosave, bool keeps_file) {
    if (!autosave->path)
        return;
    if (!keeps_file)
        unlink(autosave->path);
    drop_lock(autosave->path, autosave->lock);
    free(autosave->path);
    autosave->path = NULL;
}

#include "platform/watcher.h"

#include "base/array.h"
#include "base/hash.h"

#include <stdbool.h>
#include <sys/stat.h>

static const double POLL_SECONDS = 0.05;
/* Long enough for an editor to finish writing, or to put a new file in place of the one that it moved away. */
static const double SETTLE_SECONDS = 0.1;

typedef struct {
    char *path;
    uint64_t reported; /* Fingerprints. */
    uint64_t seen;
    double seen_since;
} WatchedFile;

struct Watcher {
    ARRAY(WatchedFile) files;
    double polled_at;
};

static uint64_t fingerprint(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t hash = hash_integer(status.st_ino, (uint64_t)status.st_size);
    hash = hash_integer(hash, (uint64_t)status.st_mtim.tv_sec);
    return hash_integer(hash, (uint64_t)status.st_mtim.tv_nsec);
}

Watcher *watcher_create(void) {
    return NEW(Watcher);
}

void watcher_destroy(Watcher *watcher) {
    if (!watcher)
        return;
    array_each(file, &watcher->files)
        free(file->path);
    array_free(&watcher->files);
    free(watcher);
}

void watcher_add(Watcher *watcher, const char *path) {
    array_each(file, &watcher->files)
        if (strcmp(file->path, path) == 0)
            return;
    uint64_t current = fingerprint(path);
    array_push(&watcher->files, (WatchedFile){.path = memory_copy_text(path), .reported = current, .seen = current});
}

static void poll_files(Watcher *watcher, double now) {
    watcher->polled_at = now;
    array_each(file, &watcher->files) {
        uint64_t current = fingerprint(file->path);
        if (current != file->seen) {
            file->seen = current;
            file->seen_since = now;
        }
    }
}

const char *watcher_next_change(Watcher *watcher, double now) {
    if (now - watcher->polled_at >= POLL_SECONDS)
        poll_files(watcher, now);
    array_each(file, &watcher->files) {
        if (file->seen != file->reported && watcher->polled_at - file->seen_since >= SETTLE_SECONDS) {
            file->reported = file->seen;
            return file->path;
        }
    }
    return NULL;
}

void watcher_skip_changes(Watcher *watcher) {
    array_each(file, &watcher->files)
        file->reported = file->seen;
}

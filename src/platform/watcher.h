/* Notices when files are saved. It polls them by name, so it follows editors that save by renaming. */
#pragma once

typedef struct Watcher Watcher;

Watcher *watcher_create(void);
void watcher_destroy(Watcher *watcher);

/* The file need not exist yet. Adding it again changes nothing. A folder changes when its list of files does. */
void watcher_add(Watcher *watcher, const char *path);

/* The next file that has changed or gone and then stayed so for a moment, or NULL. Each change is reported once, and
 * the path lives as long as the watcher. It is cheap enough to call every frame. `now` is from clock_seconds(). */
const char *watcher_next_change(Watcher *watcher, double now);
/* Takes every change that has been seen as reported, for a caller who is about to read all the files. A file that is
 * still being written changes again, and is reported then. */
void watcher_skip_changes(Watcher *watcher);

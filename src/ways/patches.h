/* The ground of a passage, in short pieces. */
#pragma once

#include "ways/ways.h"

/* Patches of one passage, from `first` to `last`. */
typedef struct {
    const Passage *passage;
    int first, last;
} PatchRun;

void patches_lay(const Map *map, Passage *passage);
/* Sets `bars_standing` afresh, for other convoys. */
void patches_find_contests(const Ways *ways, Passage *passage);
bool patches_touch(PatchRun own, PatchRun other);
/* The seconds that a lone convoy takes from the halt before to this one. */
double patches_seconds_to(const Passage *passage, int halt);

static inline int patch_at(const Passage *passage, double distance) {
    return (int)clamp(distance / PATCH_LENGTH, 0, passage->patches.count - 1);
}

static inline bool patch_is_on_level(const Patch *patch, int level) {
    return patch->levels[0] == level || patch->levels[1] == level;
}

/* All the state of a world and of its scripts, as one document; and putting such a world in place of the present one.
 * Neither may be done from within a rule. */
#pragma once

#include "api/state.h"
#include "save/document.h"

typedef struct {
    int format;
    bool is_rewind;     /* so the state is this process's own */
    bool rules_changed; /* so drivers and junctions take their definitions again, as after a reload */
    bool afresh;        /* the map is to be derived again even if its tracks could be used */
} RestoreDef;

/* What could not be just as it was. */
typedef struct {
    bool afresh;
    Error why_afresh;
    int lost_values; /* functions and the like, which the scripts no longer have */
} Restoration;

/* `lost_values` counts the functions and the like that no save can keep. */
bool snapshot_take(Scripts *scripts, bool for_rewind, Bytes *state, int *lost_values, Error *error);
/* On failure the present world stays. Otherwise it is freed, and handles name the same things in the new one. */
bool snapshot_restore(Scripts *scripts, const Bytes *state, const RestoreDef *def, Restoration *outcome, Error *error);
/* Of what the scripts keep in the world. */
uint64_t snapshot_digest(void *context);

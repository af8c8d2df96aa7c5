/* A passage's line, and where the bodies of a convoy lie on it. */
#pragma once

#include "ways/hops.h"

/* Fills in the path, the stints and the halts of a passage that has its rig. The middle of a convoy halts by each
 * point, as far as the way's ends allow. False if the way is shorter than a convoy. */
bool passage_lay(const Map *map, Passage *passage, const HopArray *hops, const Vec2 *points);
bool passages_equal(const Passage *a, const Passage *b);
void passage_free(Passage *passage);

const Stint *passage_stint_at(const Passage *passage, double distance);
/* Of the levels between two distances, the furthest from the ground: a body is on a bridge while any of it is. */
int passage_level(const Passage *passage, double from, double to);
/* The first distance, from `from` on, at which an edit has moved or removed its road; INFINITY if there is none. */
double passage_break(const Map *map, const Passage *passage, double from);

/* Each is given by its rear bogie, headed towards its front one. Returns how many. */
int passage_parts(const Map *map, const Passage *passage, double nose, Part parts[MOST_BODIES]);
/* From the nose to the rear bogie of a part. */
double rig_bogie_lag(const Rig *rig, int part);

static inline double convoy_length(const Map *map, const Passage *passage) {
    Body outline = rig_outline(map_rig(map, passage->rig));
    return outline.front + outline.back;
}

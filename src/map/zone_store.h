/* A city has millions of zones. Each is known to two tracks, and like junctions have like zones, so a track keeps only
 * which other it meets, and the number of an overlap that many may share. */
#pragma once

#include "map/track.h"

/* A zone without its tracks. Each pair of numbers is for its two sides. */
typedef struct {
    BodyId bodies[2];
    float from[2], to[2], lead[2];
    int chain; /* as the first side has it */
} Overlap;

/* Start zeroed. It only grows, by some kilobytes for an edit. */
typedef struct {
    ARRAY(Overlap) overlaps;
    int *recent; /* by digest: the last overlap that had it */
} ZoneStore;

/* Grows it to whole steps of 16 mm, which makes zones that differ only by rounding the same. */
Zone zone_rounded(Zone zone);
/* `body` is that of its own side, and `other` the id of its other track. */
KeptZone zone_store_keep(ZoneStore *store, const Zone *zone, BodyId body, int other);
void zone_store_free(ZoneStore *store);

/* As its other track keeps it. */
static inline KeptZone kept_zone_reversed(KeptZone zone, const Track *track) {
    return (KeptZone){track->id, zone.overlap, !zone.side};
}

/* All but its other track. */
static inline Zone zone_store_get(const ZoneStore *store, KeptZone zone) {
    const Overlap *overlap = &store->overlaps.items[zone.overlap];
    int own = zone.side;
    return (Zone){.other_body = overlap->bodies[!own],
                  .from = overlap->from[own],
                  .to = overlap->to[own],
                  .lead = overlap->lead[own],
                  .other_from = overlap->from[!own],
                  .other_to = overlap->to[!own],
                  .other_lead = overlap->lead[!own],
                  .chain = (int8_t)(own ? -overlap->chain : overlap->chain)};
}

/* Zones and standing places, by track and body. Those of each track's design vehicle are derived with the map; those
 * of another body are worked out where one first comes, which gives the same result as doing it all at the start. */
#pragma once

#include "map/map.h"
#include "map/sweep.h"

/* A body that fits inside the track's design vehicle counts as that vehicle. */
static inline BodyId track_body(const Map *map, const Track *track, BodyId body) {
    return body_contains(map->bodies.items[track->design], map->bodies.items[body]) ? track->design : body;
}

const Clearance *zones_work_out(Map *map, Track *track, BodyId body);

static inline bool zones_are_known(const Track *track, BodyId body) {
    return body < track->clearances.count && track->clearances.items[body] &&
           track->clearances.items[body]->places_known;
}

/* `body` is from track_body. This may add to the zones of any track nearby. */
static inline const Clearance *track_clearance(Map *map, Track *track, BodyId body) {
    return zones_are_known(track, body) ? track->clearances.items[body] : zones_work_out(map, track, body);
}

/* With nothing worked out that was not yet. */
Clearance *zones_clearance_of(Track *track, BodyId body);
/* The zone as its other track has it. */
Zone zone_reversed(const Zone *zone, Track *track, BodyId body);
/* How `from` leads into `to`, if it does so soon enough for the two bodies to touch. */
Chain chain_between(const Track *from, Body follower, const Track *to, Body leader);
bool tracks_share_a_level(const Map *map, const Track *a, const Track *b);

/* Takes the track out of every other track's zones. */
void zones_forget(const Map *map, Track *track);

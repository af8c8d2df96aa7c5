/* Which tracks a rig can get along, and where it can stand. Each is worked out when first needed. */
#pragma once

#include "map/line.h"

#define SETTLING_ROOM 22.0 /* m into a place that a line may take to get back to the middle */

/* Judges every track for every rig that the map knows, for track_admits. The map must be settled. */
void rigs_judge(Map *map);
/* Where it stays on the carriageway in the middle of the lane, clear of design vehicles on every other track. */
const PlaceArray *rig_places(Map *map, Track *lane, RigId rig);
/* The tracks that a sweep along these stages might meet anybody on. The caller frees it. */
TrackArray tracks_near_sweep(const Map *map, const Sweep *sweep, const StageArray *stages);
/* Appends the zones of a rig's sweep, which begins at the reading `from`, with a body on another track. Where one
 * simply follows the other there is none. */
void rig_find_zones(const Map *map, const Sweep *sweep, const StageArray *stages, double from, Track *other,
                    BodyId body, ZoneArray *zones);

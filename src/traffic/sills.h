/* What street traffic makes of the map's sills. */
#pragma once

#include "traffic/stretch.h"

/* Whether a sill that is not open keeps the vehicle from claiming the stretch. */
bool sills_bar(const Traffic *traffic, const Stretch *stretch);
/* Whether the stretch runs over one that nobody may stand on. */
bool sills_lie_on(const Traffic *traffic, const Stretch *stretch);
/* Whether it does, and the queue behind a vehicle that is stopping beyond would leave it standing there. */
bool sills_lack_room(const Traffic *traffic, const Stretch *stretch);
/* Whether a vehicle is on it, or could not wait short of it in comfort and in nobody's way. */
bool sill_is_taken(const Traffic *traffic, const Sill *sill);
/* Likewise for any ground and a rig, whose line may leave its tracks. */
bool ground_is_swept(const Traffic *traffic, const Slab *slab, int level);
/* Whether the lane is being emptied for a tram, so that no trip may start on it. */
bool sills_close_lane(const Traffic *traffic, const Track *lane);

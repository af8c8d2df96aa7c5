/* Where a vehicle can stand, and as which body it counts in a lane's zones. */
#pragma once

#include "map/places.h"
#include "map/rig_fit.h"
#include "map/roaming.h"
#include "map/zones.h"
#include "traffic/course.h"

/* `body` is the traveller's own. */
static inline BodyId body_on(Map *map, Track *lane, const Traveller *traveller, BodyId body) {
    if (traveller->rig)
        return ON_COURSE;
    return traveller_is_narrow(traveller) ? roaming_lane_body(map, lane, body) : track_body(map, lane, body);
}

static inline const PlaceArray *places_on(Map *map, Track *lane, const Traveller *traveller, BodyId body) {
    if (traveller->rig)
        return rig_places(map, lane, traveller->rig);
    return &track_clearance(map, lane, body_on(map, lane, traveller, body))->places;
}

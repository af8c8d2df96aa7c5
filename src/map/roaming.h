/* Narrow vehicles ride anywhere across a lane. For its zones, each counts as a body as wide as all that it may take. */
#pragma once

#include "map/map.h"

#define NARROW_WIDTH 1.0 /* m */

static inline bool traveller_is_narrow(const Traveller *traveller) {
    return traveller->body.width <= NARROW_WIDTH && !traveller->rig;
}

/* What they may take of a lane. On a bend it leaves room for the swing of those in the next. */
Band roaming_band(const Map *map, const Track *lane);
BodyId roaming_lane_body(Map *map, Track *lane, BodyId narrow);
/* For one that keeps within `band` on a turn. There are few such bodies, for each costs the zones of its own. */
BodyId roaming_turn_body(Map *map, const Track *turn, BodyId narrow, Band band);

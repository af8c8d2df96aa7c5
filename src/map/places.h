/* Where on a lane a vehicle may stand, and where it may change lane. */
#pragma once

#include "map/map.h"

#define CHANGE_CURVATURE (1 / 30.0) /* 1/m; nobody changes lane on a tighter bend */

/* A body stands clear of design vehicles and of its own like. The zones that only some other large body makes bind it
 * just when one comes. */
static inline bool zone_bars_standing(const Zone *zone, BodyId body) {
    return zone->other_body == zone->other->design || zone->other_body == body;
}

/* Fills in the places from the zones. */
void places_find(const Map *map, const Track *lane, BodyId body, Clearance *clearance);

/* Makes claims run on through the lane. Its rule may ask this only while the map is being derived. */
void places_keep_clear(Track *lane);

/* The place that holds `distance`, or else the first after it; NULL if there is neither. */
const Place *places_from(const Clearance *clearance, double distance);

/* The shortest lane change in which the nose swings no more than a few centimetres past the new lane's line. */
static inline double shortest_lane_change(Body body) {
    return 7.5 * body.front;
}

/* How many lanes a body can expect to cross on this lane's stretch of road, from `distance` on. */
int lane_changes_possible(Map *map, Track *lane, Body body, double distance);

/* Where on a lane a vehicle may stand, and where it may change lane. */
#pragma once

#include "map/map.h"

#define SHORTEST_PLACE 1.0          /* m of play, without which a vehicle creeping to a stop might never get clear */
#define CHANGE_CURVATURE (1 / 30.0) /* 1/m; nobody changes lane on a tighter bend */

/* A body stands clear of design vehicles. The zones that only some other body makes bind it just when one comes. */
static inline bool zone_bars_standing(const Zone *zone) {
    return zone->other_body == zone->other->design;
}

/* The whole of a lane that holds a body, from which places are then cut. */
void places_begin(const Track *lane, Body body, PlaceArray *places);
void places_cut(PlaceArray *places, double from, double to);
/* Sets the last gate back, by `extra` more than is usual, where the lane ends at a junction. */
void places_finish(const Map *map, const Track *lane, Body body, double extra, PlaceArray *places);

/* Where another body than the track's design vehicle is on it. */
Place sill_for_body(const Map *map, const Sill *sill, Body body);
void places_cut_sills(const Map *map, const Track *lane, Body body, PlaceArray *places);
/* Before the map's sills change, and after. */
void places_forget_sills(Map *map);

/* Fills in the places from the zones. */
void places_find(Map *map, Track *lane, BodyId body, Clearance *clearance);

/* Makes claims run on through the lane. Its rule may ask this only while the map is being derived. */
void places_keep_clear(Track *lane);

/* Keeps so many metres before the line for narrow vehicles; likewise only while the map is being derived. */
void places_keep_box(Track *lane, double depth);

/* The place that holds `distance`, or else the first after it; NULL if there is neither. */
const Place *places_from(const PlaceArray *places, double distance);

/* The shortest lane change in which the nose swings no more than a few centimetres past the new lane's line. */
static inline double shortest_lane_change(Body body) {
    return 7.5 * body.front;
}

/* How many lanes a body can expect to cross on this lane's stretch of road, from `distance` on. */
int lane_changes_possible(Map *map, Track *lane, Body body, double distance);

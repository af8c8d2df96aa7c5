/* Between positions on the globe and metres east and north of a centre. The projection is stereographic, so angles
 * are true everywhere, and lengths are 15 parts in a million too long at 50 km from the centre. */
#pragma once

#include "base/vec2.h"

#define OSM_EARTH_RADIUS_METRES 6371008.8

/* In degrees. */
typedef struct {
    double latitude;
    double longitude;
} OsmPosition;

typedef struct {
    OsmPosition centre;
    double sin_latitude;
    double cos_latitude;
} OsmProjection;

OsmProjection osm_projection(OsmPosition centre);
Vec2 osm_project(const OsmProjection *projection, OsmPosition position);
OsmPosition osm_unproject(const OsmProjection *projection, Vec2 point);

/* Metres along the great circle. */
double osm_distance(OsmPosition from, OsmPosition to);
bool osm_position_is_valid(OsmPosition position);

/* The sea, which no map holds as an area: there are only coastlines, drawn with the water on their right. */
#pragma once

#include "osm/areas.h"

/* Adds the sea within `box` as areas tagged natural=water and water=sea, with islands as holes. A coastline that stops
 * inside the box goes straight on to the next piece or to the nearest edge. Without a coastline there is no sea. False
 * if the coast is in too many pieces. */
bool osm_add_sea(OsmAreas *areas, const OsmData *data, const OsmProjection *projection, Box box);

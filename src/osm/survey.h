/* Facts about a whole file: where it lies and how much street it holds. */
#pragma once

#include "osm/data.h"

/* The mean position of the streets' nodes, or of all nodes in a file with no street. */
OsmPosition osm_centre(const OsmData *data);
/* The box round the nodes within the declared bounds, or round all nodes if none is. */
Box osm_extent(const OsmData *data, const OsmProjection *projection);

/* Whether a way is a street of a class from motorway down to living street, whatever its access. */
bool osm_is_drivable(OsmTags tags);
/* The length of the drivable ways on the sphere, each once, leaving out segments with a missing node. */
double osm_drivable_km(const OsmData *data);

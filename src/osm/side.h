/* Which side of the road a place drives on. */
#pragma once

#include "osm/data.h"

/* From rough outlines: within some tens of kilometres of a border where the side changes, it can be wrong. */
bool osm_drives_on_left_at(OsmPosition position);

/* By the driving_side tags of boundaries, or of most of the streets, and failing those by position. */
bool osm_drives_on_left(const OsmData *data);

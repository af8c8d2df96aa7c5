/* Reads an OpenStreetMap file: XML or PBF, plain or packed by gzip or bzip2. The content decides, never the name. */
#pragma once

#include "base/error.h"
#include "osm/data.h"
#include "osm/size_limits.h"

typedef struct {
    void (*report)(void *context, double share); /* how much of the file has been read, from 0 to 1 */
    void *context;
} OsmProgress;

/* Fills `data`, which osm_free() releases, or leaves it empty on failure. A file without one node is a failure, for
 * it has no geometry. `progress` may be NULL. */
bool osm_read(const char *path, OsmData *data, const OsmProgress *progress, Error *error);

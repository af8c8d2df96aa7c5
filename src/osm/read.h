/* Reads an OpenStreetMap file: XML or PBF, plain or packed by gzip or bzip2. The content decides, never the name. */
#pragma once

#include "base/error.h"
#include "osm/data.h"

/* What one file may hold. Together they keep the reader under 2 GB. */
enum {
    OSM_MOST_UNPACKED_MIB = 2048,
    OSM_MOST_NODES = 8000000,
    OSM_MOST_WAYS = 2000000,
    OSM_MOST_RELATIONS = 250000,
    OSM_MOST_WAY_NODES = 16000000, /* this and the rest are totals over the file */
    OSM_MOST_MEMBERS = 2000000,
    OSM_MOST_TAGS = 8000000,
    OSM_MOST_STRINGS = 2000000,
    OSM_MOST_TEXT_BYTES = 128000000,
};

typedef struct {
    void (*report)(void *context, double share); /* how much of the file has been read, from 0 to 1 */
    void *context;
} OsmProgress;

/* Fills `data`, which osm_free() releases, or leaves it empty on failure. A file without one node is a failure, for
 * it has no geometry. `progress` may be NULL. */
bool osm_read(const char *path, OsmData *data, const OsmProgress *progress, Error *error);

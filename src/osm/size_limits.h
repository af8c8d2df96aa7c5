/* How large a map may be. docs/limits.md states these. */
#pragma once

#include "base/error.h"

/* What one file may hold. Together they keep the reader under 2 GB. */
enum {
    OSM_MOST_UNPACKED_MIB = 2048,
    OSM_FREELY_UNPACKED_MIB = 32,
    OSM_MOST_GROWTH = 200, /* bytes beyond that for each packed byte */
    OSM_MOST_NODES = 8000000,
    OSM_MOST_WAYS = 2000000,
    OSM_MOST_RELATIONS = 250000,
    OSM_MOST_WAY_NODES = 16000000, /* this and the rest are totals over the file */
    OSM_MOST_MEMBERS = 2000000,
    OSM_MOST_TAGS = 8000000,
    OSM_MOST_STRINGS = 2000000,
    OSM_MOST_TEXT_BYTES = 128000000,
    OSM_MOST_OUTLINE_POINTS = 16000000,
};

/* What one import may make, within its radius. */
enum {
    OSM_MOST_ROADS = 250000, /* as cut at every junction */
    OSM_MOST_ROAD_KM = 50000,
    OSM_MOST_STREETS_IN_CELL = 100, /* of 30 m */
    OSM_MOST_STRETCHES_IN_CELL = 1000,
};

static inline bool osm_refuse(int limit, const char *things, Error *error) {
    return error_set(error, "more than the limit of %d %s; use a smaller extract", limit, things);
}

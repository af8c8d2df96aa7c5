/* The contents of an OpenStreetMap file as plain data, in the file's order. An OsmData owns all that it points to,
 * and its equal strings share one address. Deleted elements are left out, and repeated ones appear once. */
#pragma once

#include "base/array.h"
#include "osm/arena.h"
#include "osm/projection.h"

#include <stdbool.h>
#include <stdint.h>

/* Stands for the index of an element that the file mentions but does not hold. */
enum { OSM_MISSING = -1 };

typedef enum { OSM_NODE, OSM_WAY, OSM_RELATION, OSM_TYPE_COUNT } OsmType;

typedef struct {
    const char *key;
    const char *value;
} OsmTag;

typedef struct {
    const OsmTag *items;
    int count;
} OsmTags;

typedef struct {
    int64_t id;
    OsmPosition position;
    OsmTags tags;
} OsmNode;

typedef struct {
    int64_t id;
    int *nodes; /* indices into OsmData.nodes, or OSM_MISSING */
    int node_count;
    bool closed; /* it ends on its first node, even if that node is missing */
    OsmTags tags;
} OsmWay;

typedef struct {
    int64_t id;
    OsmType type;
    int index; /* into the array for its type, or OSM_MISSING */
    const char *role;
} OsmMember;

typedef struct {
    int64_t id;
    OsmMember *members;
    int member_count;
    OsmTags tags;
} OsmRelation;

/* Across the antimeridian, the western longitude is the greater. */
typedef struct {
    OsmPosition south_west;
    OsmPosition north_east;
} OsmBounds;

typedef struct {
    ARRAY(OsmNode) nodes;
    ARRAY(OsmWay) ways;
    ARRAY(OsmRelation) relations;
    ARRAY(const char *) remarks; /* the server's words; usually that the data is incomplete */
    bool has_bounds;
    OsmBounds bounds; /* around all those declared; ways may run beyond them */
    Arena arena;
} OsmData;

void osm_free(OsmData *data);

/* NULL when there is no such key. */
const char *osm_tag(OsmTags tags, const char *key);
bool osm_tag_is(OsmTags tags, const char *key, const char *value);

/* Gathers elements, in any order, into an OsmData and holds them to the limits. A format's reader adds the tags, way
 * nodes and members of an element, and then the element, which takes them. */
#pragma once

#include "base/table.h"
#include "osm/bytes.h"
#include "osm/read.h"

/* Zero all but `data` to begin. */
typedef struct {
    OsmData *data;
    Table indices[OSM_TYPE_COUNT]; /* by id */
    Table string_indices;          /* by hash */
    ARRAY(const char *) strings;
    ARRAY(OsmTag) tags;
    ARRAY(OsmMember) members;
    ARRAY(int64_t) node_ids; /* of all ways, end to end */
    int node_ids_taken;
    IntArray first_node_ids; /* where each way's begin */
    int tag_total;
    int member_total;
    size_t text_total;
} Builder;

/* The one lasting copy of the text, up to any zero byte in it, or NULL past a limit. */
const char *builder_intern(Builder *builder, Bytes text, Error *error);

/* These take interned strings. */
bool builder_add_tag(Builder *builder, OsmTag tag, Error *error);
bool builder_add_member(Builder *builder, OsmMember member, Error *error);
/* `position` is NULL unless the way itself says where the node is. */
bool builder_add_way_node(Builder *builder, int64_t id, const OsmPosition *position, Error *error);

/* Of two copies of an element the later wins, unless it has no tags: Overpass repeats elements bare. */
bool builder_add_node(Builder *builder, int64_t id, OsmPosition position, Error *error);
bool builder_add_way(Builder *builder, int64_t id, Error *error);
bool builder_add_relation(Builder *builder, int64_t id, Error *error);
/* A way that comes as the shape of a relation's member. It leaves the tags for the relation. */
bool builder_add_bare_way(Builder *builder, int64_t id, Error *error);

/* Ignores bounds that make no sense. */
void builder_add_bounds(Builder *builder, OsmBounds bounds);

/* Turns ids into indices, once every element is in. */
void builder_resolve(Builder *builder);
/* Leaves the data alone. */
void builder_free(Builder *builder);

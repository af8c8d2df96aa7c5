#include "osm/builder.h"

#include "base/hash.h"

#include <inttypes.h>

static uint64_t hash_bytes(Bytes bytes) {
    uint64_t hash = bytes.size;
    while (bytes.size) {
        uint64_t word = 0;
        Bytes part = bytes_take(&bytes, bytes.size < sizeof word ? bytes.size : sizeof word);
        memcpy(&word, part.start, part.size);
        hash = hash_integer(hash, word);
    }
    return hash;
}

static bool has_room_for_text(const Builder *builder, Bytes text, Error *error) {
    if (builder->strings.count == OSM_MOST_STRINGS)
        return osm_refuse(OSM_MOST_STRINGS, "different strings", error);
    if (builder->text_total + text.size > OSM_MOST_TEXT_BYTES)
        return osm_refuse(OSM_MOST_TEXT_BYTES, "bytes of text", error);
    return true;
}

const char *builder_intern(Builder *builder, Bytes text, Error *error) {
    text.size = strnlen((const char *)text.start, text.size);
    uint64_t key = hash_bytes(text);
    /* Different strings with one hash take the keys after it. */
    for (int index; (index = table_get(&builder->string_indices, key)) != TABLE_MISSING; key++)
        if (bytes_equal(text, builder->strings.items[index]))
            return builder->strings.items[index];
    if (!has_room_for_text(builder, text, error))
        return NULL;
    char *copy = arena_allocate(&builder->data->arena, text.size + 1);
    memcpy(copy, text.start, text.size);
    builder->text_total += text.size;
    table_set(&builder->string_indices, key, builder->strings.count);
    array_push(&builder->strings, copy);
    return copy;
}

bool builder_add_tag(Builder *builder, OsmTag tag, Error *error) {
    if (builder->tag_total++ == OSM_MOST_TAGS)
        return osm_refuse(OSM_MOST_TAGS, "tags", error);
    array_push(&builder->tags, tag);
    return true;
}

bool builder_add_member(Builder *builder, OsmMember member, Error *error) {
    if (builder->member_total++ == OSM_MOST_MEMBERS)
        return osm_refuse(OSM_MOST_MEMBERS, "members of relations", error);
    array_push(&builder->members, member);
    return true;
}

static OsmTags take_tags(Builder *builder) {
    OsmTags tags = {.count = builder->tags.count};
    if (tags.count)
        tags.items = arena_copy(&builder->data->arena, builder->tags.items, (size_t)tags.count * sizeof(OsmTag));
    array_clear(&builder->tags);
    return tags;
}

static int find(const Builder *builder, OsmType type, int64_t id) {
    int index = table_get(&builder->indices[type], (uint64_t)id);
    return index == TABLE_MISSING ? OSM_MISSING : index;
}

static bool store_node(Builder *builder, OsmNode node, Error *error) {
    if (!osm_position_is_valid(node.position))
        return error_set(error, "node %" PRId64 " is off the globe, at latitude %g and longitude %g", node.id,
                         node.position.latitude, node.position.longitude);
    OsmData *data = builder->data;
    int index = find(builder, OSM_NODE, node.id);
    if (index == OSM_MISSING) {
        if (data->nodes.count == OSM_MOST_NODES)
            return osm_refuse(OSM_MOST_NODES, "nodes", error);
        table_set(&builder->indices[OSM_NODE], (uint64_t)node.id, data->nodes.count);
        array_push(&data->nodes, node);
    } else if (node.tags.count) {
        data->nodes.items[index] = node;
    }
    return true;
}

bool builder_add_node(Builder *builder, int64_t id, OsmPosition position, Error *error) {
    return store_node(builder, (OsmNode){id, position, take_tags(builder)}, error);
}

bool builder_add_way_node(Builder *builder, int64_t id, const OsmPosition *position, Error *error) {
    if (builder->node_ids.count == OSM_MOST_WAY_NODES)
        return osm_refuse(OSM_MOST_WAY_NODES, "nodes along ways", error);
    array_push(&builder->node_ids, id);
    return !position || store_node(builder, (OsmNode){.id = id, .position = *position}, error);
}

static bool store_way(Builder *builder, int64_t id, OsmTags tags, Error *error) {
    OsmData *data = builder->data;
    int first = builder->node_ids_taken;
    OsmWay way = {.id = id, .node_count = builder->node_ids.count - first, .tags = tags};
    builder->node_ids_taken = builder->node_ids.count;
    int index = find(builder, OSM_WAY, id);
    if (index == OSM_MISSING) {
        if (data->ways.count == OSM_MOST_WAYS)
            return osm_refuse(OSM_MOST_WAYS, "ways", error);
        table_set(&builder->indices[OSM_WAY], (uint64_t)id, data->ways.count);
        array_push(&data->ways, way);
        array_push(&builder->first_node_ids, first);
        return true;
    }
    OsmWay *known = &data->ways.items[index];
    if (way.node_count && (tags.count || !known->node_count)) {
        known->node_count = way.node_count;
        builder->first_node_ids.items[index] = first;
    }
    if (tags.count)
        known->tags = tags;
    return true;
}

bool builder_add_way(Builder *builder, int64_t id, Error *error) {
    return store_way(builder, id, take_tags(builder), error);
}

bool builder_add_bare_way(Builder *builder, int64_t id, Error *error) {
    return builder->node_ids_taken == builder->node_ids.count || store_way(builder, id, (OsmTags){0}, error);
}

bool builder_add_relation(Builder *builder, int64_t id, Error *error) {
    OsmData *data = builder->data;
    OsmRelation relation = {
        .id = id,
        .members = arena_copy(&data->arena, builder->members.items, (size_t)builder->members.count * sizeof(OsmMember)),
        .member_count = builder->members.count,
        .tags = take_tags(builder),
    };
    array_clear(&builder->members);
    int index = find(builder, OSM_RELATION, id);
    if (index == OSM_MISSING) {
        if (data->relations.count == OSM_MOST_RELATIONS)
            return osm_refuse(OSM_MOST_RELATIONS, "relations", error);
        table_set(&builder->indices[OSM_RELATION], (uint64_t)id, data->relations.count);
        array_push(&data->relations, relation);
    } else if (relation.tags.count) {
        data->relations.items[index] = relation;
    }
    return true;
}

/* Whether `longitude` lies east of `other`, going the shorter way round. */
static bool is_east_of(double longitude, double other) {
    return angle_wrap((longitude - other) * DEGREE) > 0;
}

void builder_add_bounds(Builder *builder, OsmBounds bounds) {
    if (!osm_position_is_valid(bounds.south_west) || !osm_position_is_valid(bounds.north_east) ||
        bounds.south_west.latitude >= bounds.north_east.latitude)
        return;
    OsmBounds *all = &builder->data->bounds;
    if (!builder->data->has_bounds)
        *all = bounds;
    builder->data->has_bounds = true;
    all->south_west.latitude = lesser(all->south_west.latitude, bounds.south_west.latitude);
    all->north_east.latitude = greater(all->north_east.latitude, bounds.north_east.latitude);
    if (is_east_of(all->south_west.longitude, bounds.south_west.longitude))
        all->south_west.longitude = bounds.south_west.longitude;
    if (is_east_of(bounds.north_east.longitude, all->north_east.longitude))
        all->north_east.longitude = bounds.north_east.longitude;
}

static void resolve_way(Builder *builder, OsmWay *way, int first) {
    const int64_t *ids = builder->node_ids.items;
    way->nodes = arena_allocate(&builder->data->arena, (size_t)way->node_count * sizeof(int));
    for (int i = 0; i < way->node_count; i++)
        way->nodes[i] = find(builder, OSM_NODE, ids[first + i]);
    way->closed = way->node_count > 2 && ids[first] == ids[first + way->node_count - 1];
}

void builder_resolve(Builder *builder) {
    OsmData *data = builder->data;
    for (int i = 0; i < data->ways.count; i++)
        resolve_way(builder, &data->ways.items[i], builder->first_node_ids.items[i]);
    array_each(relation, &data->relations)
        for (int i = 0; i < relation->member_count; i++)
            relation->members[i].index = find(builder, relation->members[i].type, relation->members[i].id);
}

void builder_free(Builder *builder) {
    for (int type = 0; type < OSM_TYPE_COUNT; type++)
        table_free(&builder->indices[type]);
    table_free(&builder->string_indices);
    array_free(&builder->strings);
    array_free(&builder->tags);
    array_free(&builder->members);
    array_free(&builder->node_ids);
    array_free(&builder->first_node_ids);
}

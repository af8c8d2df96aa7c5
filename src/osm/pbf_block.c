#include "osm/pbf_block.h"

#include "osm/wire.h"

#include <inttypes.h>

/* Field numbers. */
enum { BLOCK_STRINGS = 1, BLOCK_GROUP = 2, BLOCK_STEP = 17, BLOCK_LATITUDE_ORIGIN = 19, BLOCK_LONGITUDE_ORIGIN = 20 };
enum { STRINGS_ENTRY = 1 };
enum { GROUP_NODE = 1, GROUP_DENSE_NODES, GROUP_WAY, GROUP_RELATION };
enum { ELEMENT_ID = 1, ELEMENT_KEYS, ELEMENT_VALUES, ELEMENT_FIRST_OWN_FIELD = 8, ELEMENT_FIELD_LIMIT = 11 };
enum { NODE_LATITUDE = 8, NODE_LONGITUDE, DENSE_TAGS };
enum { WAY_NODES = 8, WAY_LATITUDES, WAY_LONGITUDES };
enum { RELATION_ROLES = 8, RELATION_IDS, RELATION_TYPES };

enum { DEFAULT_STEP_NANODEGREES = 100 };

typedef struct {
    Builder *builder;
    ARRAY(const char *) strings;
    double step; /* of stored positions, in nanodegrees */
    double latitude_origin;
    double longitude_origin;
    /* Every field that matters in an element is one or more integers. These are the current one's, by number. */
    WireList fields[ELEMENT_FIELD_LIMIT];
} Block;

static bool read_strings(Block *block, Bytes message, Error *error) {
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);) {
        if (field.number != STRINGS_ENTRY)
            continue;
        if (block->strings.count == OSM_MOST_STRINGS)
            return error_set(error, "it has more than the limit of %d strings", OSM_MOST_STRINGS);
        const char *text = builder_intern(block->builder, field.bytes, error);
        if (!text)
            return false;
        array_push(&block->strings, text);
    }
    return wire_check(&wire, "its table of strings", error);
}

static const char *string_at(const Block *block, uint64_t index, Error *error) {
    if (index < (uint64_t)block->strings.count)
        return block->strings.items[index];
    error_set(error, "it uses string %" PRIu64 " but has only %d", index, block->strings.count);
    return NULL;
}

static OsmPosition position_at(const Block *block, int64_t latitude, int64_t longitude) {
    return (OsmPosition){(block->latitude_origin + block->step * (double)latitude) / NANODEGREES_PER_DEGREE,
                         (block->longitude_origin + block->step * (double)longitude) / NANODEGREES_PER_DEGREE};
}

static bool add_tag(Block *block, uint64_t key, uint64_t value, Error *error) {
    OsmTag tag = {string_at(block, key, error), string_at(block, value, error)};
    return tag.key && tag.value && builder_add_tag(block->builder, tag, error);
}

/* Checks what a lone node, a way and a relation have in common, and adds the tags. */
static bool begin_element(Block *block, Error *error) {
    const WireList *keys = &block->fields[ELEMENT_KEYS];
    const WireList *values = &block->fields[ELEMENT_VALUES];
    if (block->fields[ELEMENT_ID].count != 1)
        return error_set(error, "an element has no id, or several");
    if (keys->count != values->count)
        return error_set(error, "an element has %d keys but %d values", keys->count, values->count);
    for (int i = 0; i < keys->count; i++)
        if (!add_tag(block, keys->items[i], values->items[i], error))
            return false;
    return true;
}

static bool add_node(Block *block, Error *error) {
    const WireList *fields = block->fields;
    if (!begin_element(block, error))
        return false;
    if (!fields[NODE_LATITUDE].count || !fields[NODE_LONGITUDE].count)
        return error_set(error, "a node has no position");
    OsmPosition position =
        position_at(block, wire_signed(fields[NODE_LATITUDE].items[0]), wire_signed(fields[NODE_LONGITUDE].items[0]));
    return builder_add_node(block->builder, wire_signed(fields[ELEMENT_ID].items[0]), position, error);
}

/* Keys and values alternate, and a zero ends each node's. */
static bool add_dense_tags(Block *block, int *next, Error *error) {
    const WireList *list = &block->fields[DENSE_TAGS];
    for (; *next < list->count && list->items[*next]; *next += 2) {
        if (*next + 1 == list->count)
            return error_set(error, "a node has a key with no value");
        if (!add_tag(block, list->items[*next], list->items[*next + 1], error))
            return false;
    }
    (*next)++;
    return true;
}

static bool add_dense_nodes(Block *block, Error *error) {
    WireList *ids = &block->fields[ELEMENT_ID];
    WireList *latitudes = &block->fields[NODE_LATITUDE];
    WireList *longitudes = &block->fields[NODE_LONGITUDE];
    if (latitudes->count != ids->count || longitudes->count != ids->count)
        return error_set(error, "%d nodes have %d latitudes and %d longitudes", ids->count, latitudes->count,
                         longitudes->count);
    wire_accumulate(ids);
    wire_accumulate(latitudes);
    wire_accumulate(longitudes);
    int next_tag = 0;
    for (int i = 0; i < ids->count; i++) {
        OsmPosition position = position_at(block, (int64_t)latitudes->items[i], (int64_t)longitudes->items[i]);
        if (!add_dense_tags(block, &next_tag, error) ||
            !builder_add_node(block->builder, (int64_t)ids->items[i], position, error))
            return false;
    }
    return true;
}

static bool add_way(Block *block, Error *error) {
    WireList *nodes = &block->fields[WAY_NODES];
    WireList *latitudes = &block->fields[WAY_LATITUDES];
    WireList *longitudes = &block->fields[WAY_LONGITUDES];
    if (!begin_element(block, error))
        return false;
    wire_accumulate(nodes);
    wire_accumulate(latitudes);
    wire_accumulate(longitudes);
    for (int i = 0; i < nodes->count; i++) {
        /* A way that carries its nodes' positions marks an unknown one by putting it off the globe. */
        OsmPosition position = {NAN, NAN};
        if (i < latitudes->count && i < longitudes->count)
            position = position_at(block, (int64_t)latitudes->items[i], (int64_t)longitudes->items[i]);
        if (!builder_add_way_node(block->builder, (int64_t)nodes->items[i],
                                  osm_position_is_valid(position) ? &position : NULL, error))
            return false;
    }
    return builder_add_way(block->builder, (int64_t)block->fields[ELEMENT_ID].items[0], error);
}

static bool add_relation(Block *block, Error *error) {
    WireList *ids = &block->fields[RELATION_IDS];
    const WireList *roles = &block->fields[RELATION_ROLES];
    const WireList *types = &block->fields[RELATION_TYPES];
    if (!begin_element(block, error))
        return false;
    if (roles->count != ids->count || types->count != ids->count)
        return error_set(error, "%d members have %d roles and %d types", ids->count, roles->count, types->count);
    wire_accumulate(ids);
    for (int i = 0; i < ids->count; i++) {
        if (types->items[i] >= OSM_TYPE_COUNT)
            return error_set(error, "a member is not a node, way or relation");
        OsmMember member = {
            .id = (int64_t)ids->items[i],
            .type = (OsmType)types->items[i],
            .role = string_at(block, roles->items[i], error),
        };
        if (!member.role || !builder_add_member(block->builder, member, error))
            return false;
    }
    return builder_add_relation(block->builder, (int64_t)block->fields[ELEMENT_ID].items[0], error);
}

static bool read_fields(Block *block, Bytes message, Error *error) {
    for (int number = 0; number < ELEMENT_FIELD_LIMIT; number++)
        array_clear(&block->fields[number]);
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);) {
        bool matters = field.number <= ELEMENT_VALUES ||
                       (field.number >= ELEMENT_FIRST_OWN_FIELD && field.number < ELEMENT_FIELD_LIMIT);
        if (matters && !wire_append(&block->fields[field.number], &field, error))
            return false;
    }
    return wire_check(&wire, "an element", error);
}

static bool read_group(Block *block, Bytes message, Error *error) {
    static bool (*const ADD[])(Block *, Error *) = {
        [GROUP_NODE] = add_node,
        [GROUP_DENSE_NODES] = add_dense_nodes,
        [GROUP_WAY] = add_way,
        [GROUP_RELATION] = add_relation,
    };
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);) {
        if (field.number < GROUP_NODE || field.number > GROUP_RELATION)
            continue;
        if (!read_fields(block, field.bytes, error) || !ADD[field.number](block, error))
            return false;
    }
    return wire_check(&wire, "a group of elements", error);
}

/* The groups depend on these fields, which may come after them. */
static bool read_settings(Block *block, Bytes message, Error *error) {
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);) {
        double value = (double)(int64_t)field.integer;
        if (field.number == BLOCK_STEP)
            block->step = value;
        else if (field.number == BLOCK_LATITUDE_ORIGIN)
            block->latitude_origin = value;
        else if (field.number == BLOCK_LONGITUDE_ORIGIN)
            block->longitude_origin = value;
        else if (field.number == BLOCK_STRINGS && !read_strings(block, field.bytes, error))
            return false;
    }
    wire.damaged |= block->step <= 0;
    return wire_check(&wire, "its content", error);
}

bool pbf_block_read(Builder *builder, Bytes message, Error *error) {
    Block block = {.builder = builder, .step = DEFAULT_STEP_NANODEGREES};
    bool sound = read_settings(&block, message, error);
    Wire wire = {.rest = message};
    for (WireField field; sound && wire_next(&wire, &field);)
        if (field.number == BLOCK_GROUP)
            sound = read_group(&block, field.bytes, error);
    array_free(&block.strings);
    for (int number = 0; number < ELEMENT_FIELD_LIMIT; number++)
        array_free(&block.fields[number]);
    return sound;
}

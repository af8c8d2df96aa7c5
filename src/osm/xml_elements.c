#include "osm/xml_elements.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

enum { MOST_REMARKS = 16 };

/* Positions are exact to a ten-millionth of a degree. */
static const double STEPS_PER_DEGREE = 1e7;
/* No real node has this id, nor does one named for its position. */
static const int64_t NOWHERE_ID = INT64_MAX;

typedef struct {
    const char *name;
    const char **attributes;
} Element;

static bool same(const char *text, const char *other) {
    return text && strcmp(text, other) == 0;
}

static const char *attribute(Element element, const char *name) {
    for (const char **pair = element.attributes; *pair; pair += 2)
        if (same(pair[0], name))
            return pair[1];
    return NULL;
}

static const char *required(Element element, const char *name, Error *error) {
    const char *text = attribute(element, name);
    if (!text)
        error_set(error, "<%s> has no \"%s\"", element.name, name);
    return text;
}

static bool is_whole_of(const char *text, const char *end) {
    return end != text && end[strspn(end, " ")] == '\0';
}

static bool read_id(Element element, const char *name, int64_t *id, Error *error) {
    const char *text = required(element, name, error);
    if (!text)
        return false;
    char *end;
    errno = 0;
    *id = strtoll(text, &end, 10);
    if (errno || !is_whole_of(text, end))
        return error_set(error, "<%s> has %s=\"%.40s\", which is not a 64-bit whole number", element.name, name, text);
    return true;
}

static bool read_degrees(Element element, const char *name, double *degrees, Error *error) {
    const char *text = required(element, name, error);
    if (!text)
        return false;
    char *end;
    *degrees = strtod(text, &end);
    if (!is_whole_of(text, end))
        return error_set(error, "<%s> has %s=\"%.40s\", which is not a number like 51.5", element.name, name, text);
    return true;
}

static bool read_position(Element element, OsmPosition *position, Error *error) {
    return read_degrees(element, "lat", &position->latitude, error) &&
           read_degrees(element, "lon", &position->longitude, error);
}

static void read_bounds(Builder *builder, Element element) {
    OsmBounds bounds = {0};
    if (read_degrees(element, "minlat", &bounds.south_west.latitude, NULL) &&
        read_degrees(element, "minlon", &bounds.south_west.longitude, NULL) &&
        read_degrees(element, "maxlat", &bounds.north_east.latitude, NULL) &&
        read_degrees(element, "maxlon", &bounds.north_east.longitude, NULL))
        builder_add_bounds(builder, bounds);
}

/* Osmosis writes <bound box="south,west,north,east">. */
static void read_box(Builder *builder, Element element) {
    const char *text = attribute(element, "box");
    double edges[4];
    for (int i = 0; i < COUNT_OF(edges); i++) {
        char *end = NULL;
        edges[i] = text ? strtod(text, &end) : 0;
        if (end == text)
            return;
        text = end + (*end == ',');
    }
    builder_add_bounds(builder, (OsmBounds){{edges[0], edges[1]}, {edges[2], edges[3]}});
}

static bool read_tag(Builder *builder, Element element, Error *error) {
    const char *key = required(element, "k", error);
    const char *value = required(element, "v", error);
    if (!key || !value)
        return false;
    OsmTag tag = {builder_intern(builder, bytes_of_text(key), error),
                  builder_intern(builder, bytes_of_text(value), error)};
    return tag.key && tag.value && builder_add_tag(builder, tag, error);
}

/* An id far below any that an editor gives, so that nameless nodes in one place are one node. */
static int64_t id_for_position(OsmPosition position) {
    if (!osm_position_is_valid(position))
        return 0;
    int64_t row = llround((position.latitude + 90) * STEPS_PER_DEGREE);
    int64_t column = llround((position.longitude + 180) * STEPS_PER_DEGREE);
    return INT64_MIN + (row << 32) + column;
}

/* Overpass's "out geom" puts positions on <nd>; within a member it gives no id, and outside its box no position. */
static bool read_way_node(Builder *builder, Element element, bool needs_id, Error *error) {
    bool placed = attribute(element, "lat") != NULL;
    OsmPosition position = {0};
    if (placed && !read_position(element, &position, error))
        return false;
    int64_t id = placed ? id_for_position(position) : NOWHERE_ID;
    if ((attribute(element, "ref") || (needs_id && !placed)) && !read_id(element, "ref", &id, error))
        return false;
    return builder_add_way_node(builder, id, placed ? &position : NULL, error);
}

static bool read_member_type(Element element, OsmType *type, Error *error) {
    static const char *const NAMES[] = {[OSM_NODE] = "node", [OSM_WAY] = "way", [OSM_RELATION] = "relation"};
    const char *name = required(element, "type", error);
    if (!name)
        return false;
    for (*type = OSM_NODE; *type < OSM_TYPE_COUNT; (*type)++)
        if (same(name, NAMES[*type]))
            return true;
    return error_set(error, "<member> has type=\"%.40s\", which is not node, way or relation", name);
}

static bool open_member(XmlElements *elements, Element element, Error *error) {
    OsmMember member = {0};
    if (!read_member_type(element, &member.type, error) || !read_id(element, "ref", &member.id, error))
        return false;
    if (member.type == OSM_WAY)
        elements->places[elements->depth] = XML_MEMBER_WAY;
    elements->member_id = member.id;
    const char *role = attribute(element, "role");
    member.role = builder_intern(elements->builder, bytes_of_text(role ? role : ""), error);
    return member.role && builder_add_member(elements->builder, member, error);
}

static bool is_deleted(Element element) {
    return same(attribute(element, "action"), "delete") || same(attribute(element, "visible"), "false");
}

static bool open_in_root(XmlElements *elements, Element element, Error *error) {
    XmlPlace *place = &elements->places[elements->depth];
    if (is_deleted(element))
        return true;
    if (same(element.name, "node")) {
        *place = XML_NODE;
        return read_id(element, "id", &elements->id, error) && read_position(element, &elements->position, error);
    }
    if (same(element.name, "way") || same(element.name, "relation")) {
        *place = same(element.name, "way") ? XML_WAY : XML_RELATION;
        return read_id(element, "id", &elements->id, error);
    }
    if (same(element.name, "remark"))
        *place = XML_REMARK;
    else if (same(element.name, "bounds"))
        read_bounds(elements->builder, element);
    else if (same(element.name, "bound"))
        read_box(elements->builder, element);
    return true;
}

bool xml_elements_check_root(const char *name, Error *error) {
    if (same(name, "osm"))
        return true;
    if (strcasecmp(name, "html") == 0)
        return error_set(error, "this is a web page, not a map; the download may have failed");
    if (same(name, "osmChange"))
        return error_set(error, "this is a list of changes (osmChange), not a map");
    return error_set(error, "not an OpenStreetMap file: it opens with <%.40s>, not <osm>", name);
}

bool xml_elements_open(XmlElements *elements, const char *name, const char **attributes, Error *error) {
    if (elements->depth == XML_DEEPEST_NESTING)
        return error_set(error, "elements nest deeper than the limit of %d", XML_DEEPEST_NESTING);
    Element element = {name, attributes};
    XmlPlace parent = elements->places[elements->depth];
    elements->places[++elements->depth] = parent == XML_OUTSIDE ? XML_ROOT : XML_IGNORED;
    if (parent == XML_OUTSIDE)
        return xml_elements_check_root(name, error);
    if (parent == XML_ROOT)
        return open_in_root(elements, element, error);
    if (same(name, "nd") && (parent == XML_WAY || parent == XML_MEMBER_WAY))
        return read_way_node(elements->builder, element, parent == XML_WAY, error);
    if (same(name, "tag") && (parent == XML_NODE || parent == XML_WAY || parent == XML_RELATION))
        return read_tag(elements->builder, element, error);
    if (same(name, "member") && parent == XML_RELATION)
        return open_member(elements, element, error);
    return true;
}

/* A remark becomes one line, for it is quoted in messages. */
void xml_elements_add_text(XmlElements *elements, const char *text, int length) {
    if (elements->places[elements->depth] != XML_REMARK)
        return;
    for (int i = 0; i < length && elements->remark_length < XML_LONGEST_REMARK; i++) {
        if (!isspace((unsigned char)text[i]))
            elements->remark[elements->remark_length++] = text[i];
        else if (elements->remark_length && elements->remark[elements->remark_length - 1] != ' ')
            elements->remark[elements->remark_length++] = ' ';
    }
}

static bool close_remark(XmlElements *elements, Error *error) {
    OsmData *data = elements->builder->data;
    Bytes text = {(const uint8_t *)elements->remark, elements->remark_length};
    elements->remark_length = 0;
    if (!text.size || data->remarks.count == MOST_REMARKS)
        return true;
    if (text.start[text.size - 1] == ' ')
        text.size--;
    const char *remark = builder_intern(elements->builder, text, error);
    if (remark)
        array_push(&data->remarks, remark);
    return remark != NULL;
}

bool xml_elements_close(XmlElements *elements, Error *error) {
    switch (elements->places[elements->depth--]) {
    case XML_NODE:
        return builder_add_node(elements->builder, elements->id, elements->position, error);
    case XML_WAY:
        return builder_add_way(elements->builder, elements->id, error);
    case XML_RELATION:
        return builder_add_relation(elements->builder, elements->id, error);
    case XML_MEMBER_WAY:
        return builder_add_bare_way(elements->builder, elements->member_id, error);
    case XML_REMARK:
        return close_remark(elements, error);
    default:
        return true;
    }
}

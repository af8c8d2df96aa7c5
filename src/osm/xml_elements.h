/* What the elements of an OpenStreetMap XML file mean. It passes over those it does not know, with all inside them. */
#pragma once

#include "osm/builder.h"

enum { XML_DEEPEST_NESTING = 32, XML_LONGEST_REMARK = 500 };

typedef enum {
    XML_OUTSIDE,
    XML_ROOT,
    XML_NODE,
    XML_WAY,
    XML_RELATION,
    XML_MEMBER_WAY,
    XML_REMARK,
    XML_IGNORED
} XmlPlace;

/* Zero all but `builder` to begin. */
typedef struct {
    Builder *builder;
    XmlPlace places[XML_DEEPEST_NESTING + 1];
    int depth;
    int64_t id; /* of the open node, way or relation */
    int64_t member_id;
    OsmPosition position;
    char remark[XML_LONGEST_REMARK];
    size_t remark_length;
} XmlElements;

bool xml_elements_check_root(const char *name, Error *error);
/* `attributes` holds names and values in turn, and ends with NULL. */
bool xml_elements_open(XmlElements *elements, const char *name, const char **attributes, Error *error);
void xml_elements_add_text(XmlElements *elements, const char *text, int length);
bool xml_elements_close(XmlElements *elements, Error *error);

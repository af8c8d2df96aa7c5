/* The XML form of OpenStreetMap data, as the API, JOSM and Overpass write it. This is the parser: it turns bytes into
 * elements, and xml_elements.h says what they mean. */
#pragma once

#include "osm/builder.h"
#include "osm/source.h"

bool xml_recognises(Bytes head);
bool xml_read(Source *source, Builder *builder, Error *error);

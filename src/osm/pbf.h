/* The binary form of OpenStreetMap data. This is its framing: a row of blocks, each a length, a label and a payload
 * that is usually compressed. pbf_block.h reads the elements inside. */
#pragma once

#include "osm/builder.h"
#include "osm/source.h"

bool pbf_recognises(Bytes head);
bool pbf_read(Source *source, Builder *builder, Error *error);

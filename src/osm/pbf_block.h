/* The nodes, ways and relations in one unpacked block of a PBF file. */
#pragma once

#include "osm/builder.h"

#define NANODEGREES_PER_DEGREE 1e9

bool pbf_block_read(Builder *builder, Bytes message, Error *error);

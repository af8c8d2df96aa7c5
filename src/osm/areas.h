/* The areas of a map as polygons in projected metres: tagged closed ways and multipolygon relations. Whether a closed
 * way is a surface or only a loop depends on its tags, and is for the caller to say. */
#pragma once

#include "osm/lines.h"

/* Rings do not repeat their first point. */
typedef struct {
    Vec2Array outer; /* anticlockwise */
    Lines holes;     /* clockwise */
    OsmTags tags;    /* lent by the OsmData */
    OsmType type;
    int64_t id;
    bool clipped; /* the file lacks part of the outline, and straight edges stand in for it */
} OsmArea;

typedef ARRAY(OsmArea) OsmAreas;

/* Adds one area for each outer ring. A clipped outline that would cross itself is left out. */
void osm_add_areas(OsmAreas *areas, const OsmData *data, const OsmProjection *projection);
void osm_areas_free(OsmAreas *areas);

/* Adds a copy of `model` for each closed line of `outers`, and makes each closed line of `inners` a hole in the
 * smallest around it. Frees both lists. */
void osm_add_polygons(OsmAreas *areas, const OsmArea *model, Lines *outers, Lines *inners);

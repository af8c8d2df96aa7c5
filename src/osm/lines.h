/* Ways as lines of projected points, joined end to end into longer lines and rings. A closed line repeats its first
 * point; a ring does not. */
#pragma once

#include "osm/data.h"

/* Owns its lines, each of two points or more. */
typedef ARRAY(Vec2Array) Lines;

/* Adds a line for each unbroken run of the way's nodes. */
void lines_add_way(Lines *lines, const OsmData *data, const OsmProjection *projection, const OsmWay *way);
/* Joins lines whose ends meet, turning them round where needed only if `may_reverse`. */
void lines_join(Lines *lines, bool may_reverse);
void lines_free(Lines *lines);

bool line_is_closed(const Vec2Array *line);
/* Neither closed nor empty. */
bool line_is_loose(const Vec2Array *line);
int lines_count_loose(const Lines *lines);
/* Leaves out a point that is the same as the last. */
void line_add_point(Vec2Array *line, Vec2 point);
/* Moves the points of `other` to the end of `line`. */
void line_absorb(Vec2Array *line, Vec2Array *other);
void line_reverse(Vec2Array *line);

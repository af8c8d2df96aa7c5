/* Segments and rings. A ring is a closed run of points: the last joins the first. */
#pragma once

#include "base/vec2.h"

/* How far along the segment its nearest point to `point` lies, from 0 to 1. */
double segment_nearest_share(Vec2 start, Vec2 end, Vec2 point);
Vec2 segment_nearest(Vec2 start, Vec2 end, Vec2 point);
double segment_distance(Vec2 start, Vec2 end, Vec2 point);
/* Level with the point. Its lower end counts, and its upper end does not. */
bool segment_passes_east_of(Vec2 start, Vec2 end, Vec2 point);

/* Positive when the ring runs anticlockwise. */
double ring_area(const Vec2 *points, int count);
/* By the even-odd rule. A point on an edge may count either way. */
bool ring_contains(const Vec2 *points, int count, Vec2 point);

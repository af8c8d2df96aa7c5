#include "base/polygon.h"

double segment_nearest_share(Vec2 start, Vec2 end, Vec2 point) {
    Vec2 along = vec2_subtract(end, start);
    double length_squared = vec2_dot(along, along);
    return length_squared > 0 ? clamp(vec2_dot(vec2_subtract(point, start), along) / length_squared, 0, 1) : 0;
}

Vec2 segment_nearest(Vec2 start, Vec2 end, Vec2 point) {
    return vec2_lerp(start, end, segment_nearest_share(start, end, point));
}

double segment_distance(Vec2 start, Vec2 end, Vec2 point) {
    return vec2_distance(point, segment_nearest(start, end, point));
}

bool segment_passes_east_of(Vec2 start, Vec2 end, Vec2 point) {
    return (start.y > point.y) != (end.y > point.y) &&
           point.x < vec2_lerp(start, end, (point.y - start.y) / (end.y - start.y)).x;
}

double ring_area(const Vec2 *points, int count) {
    /* Measuring from the first point keeps the precision of a small ring far from the origin. */
    double twice = 0;
    for (int i = 2; i < count; i++)
        twice += vec2_cross(vec2_subtract(points[i - 1], points[0]), vec2_subtract(points[i], points[0]));
    return twice / 2;
}

bool ring_contains(const Vec2 *points, int count, Vec2 point) {
    bool inside = false;
    for (int i = 0; i < count; i++)
        inside ^= segment_passes_east_of(points[i], points[(i + 1) % count], point);
    return inside;
}

#include "osm/projection.h"

#define DIAMETER_METRES (2 * OSM_EARTH_RADIUS_METRES)

/* Keeps the point opposite the centre finite. */
static const double LEAST_NEARNESS = 1e-9;

OsmProjection osm_projection(OsmPosition centre) {
    return (OsmProjection){centre, sin(centre.latitude * DEGREE), cos(centre.latitude * DEGREE)};
}

Vec2 osm_project(const OsmProjection *projection, OsmPosition position) {
    double latitude = position.latitude * DEGREE;
    double longitude = (position.longitude - projection->centre.longitude) * DEGREE;
    double polar = sin(latitude);
    double equatorial = cos(latitude) * cos(longitude);

    double east = cos(latitude) * sin(longitude);
    double north = projection->cos_latitude * polar - projection->sin_latitude * equatorial;
    double up = projection->sin_latitude * polar + projection->cos_latitude * equatorial;
    return vec2_scale((Vec2){east, north}, DIAMETER_METRES / greater(1 + up, LEAST_NEARNESS));
}

OsmPosition osm_unproject(const OsmProjection *projection, Vec2 point) {
    Vec2 plane = vec2_scale(point, 1 / DIAMETER_METRES);
    double east = 2 * plane.x;
    double north = 2 * plane.y;
    double up = 1 - vec2_dot(plane, plane);

    double polar = projection->sin_latitude * up + projection->cos_latitude * north;
    double equatorial = projection->cos_latitude * up - projection->sin_latitude * north;
    return (OsmPosition){
        .latitude = atan2(polar, hypot(east, equatorial)) / DEGREE,
        .longitude = angle_wrap(projection->centre.longitude * DEGREE + atan2(east, equatorial)) / DEGREE,
    };
}

static double haversine(double degrees) {
    return square(sin(degrees * DEGREE / 2));
}

double osm_distance(OsmPosition from, OsmPosition to) {
    double narrowing = cos(from.latitude * DEGREE) * cos(to.latitude * DEGREE);
    double sum = haversine(to.latitude - from.latitude) + narrowing * haversine(to.longitude - from.longitude);
    return DIAMETER_METRES * asin(sqrt(clamp(sum, 0, 1)));
}

bool osm_position_is_valid(OsmPosition position) {
    return fabs(position.latitude) <= 90 && fabs(position.longitude) <= 180;
}

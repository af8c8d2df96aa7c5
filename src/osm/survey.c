#include "osm/survey.h"

static const double METRES_PER_KM = 1000;

static const char *const DRIVABLE_CLASSES[] = {
    "motorway", "trunk", "primary", "secondary", "tertiary", "unclassified", "residential", "living_street",
};

/* Longitudes are taken from the first one's, so that the antimeridian makes no jump. */
typedef struct {
    double meridian, latitudes, offsets;
    int count;
} Mean;

static void mean_add(Mean *mean, OsmPosition position) {
    if (mean->count++ == 0)
        mean->meridian = position.longitude;
    mean->latitudes += position.latitude;
    mean->offsets += angle_wrap((position.longitude - mean->meridian) * DEGREE);
}

OsmPosition osm_centre(const OsmData *data) {
    Mean mean = {0};
    array_each(way, &data->ways)
        for (int i = osm_is_drivable(way->tags) ? 0 : way->node_count; i < way->node_count; i++)
            if (way->nodes[i] != OSM_MISSING)
                mean_add(&mean, data->nodes.items[way->nodes[i]].position);
    for (int i = mean.count ? data->nodes.count : 0; i < data->nodes.count; i++)
        mean_add(&mean, data->nodes.items[i].position);
    if (!mean.count)
        return (OsmPosition){0};
    return (OsmPosition){mean.latitudes / mean.count,
                         angle_wrap(mean.meridian * DEGREE + mean.offsets / mean.count) / DEGREE};
}

static bool bounds_contain(OsmBounds bounds, OsmPosition position) {
    bool past_west = position.longitude >= bounds.south_west.longitude;
    bool before_east = position.longitude <= bounds.north_east.longitude;
    bool wraps = bounds.south_west.longitude > bounds.north_east.longitude;
    return position.latitude >= bounds.south_west.latitude && position.latitude <= bounds.north_east.latitude &&
           (wraps ? past_west || before_east : past_west && before_east);
}

Box osm_extent(const OsmData *data, const OsmProjection *projection) {
    Box all = box_empty();
    Box within = box_empty();
    array_each(node, &data->nodes) {
        Vec2 point = osm_project(projection, node->position);
        all = box_include(all, point);
        if (data->has_bounds && bounds_contain(data->bounds, node->position))
            within = box_include(within, point);
    }
    return box_is_empty(within) ? all : within;
}

bool osm_is_drivable(OsmTags tags) {
    const char *highway = osm_tag(tags, "highway");
    if (!highway || osm_tag_is(tags, "area", "yes"))
        return false;
    for (int i = 0; i < COUNT_OF(DRIVABLE_CLASSES); i++) {
        size_t length = strlen(DRIVABLE_CLASSES[i]);
        if (strncmp(highway, DRIVABLE_CLASSES[i], length) == 0)
            return !highway[length] || strcmp(highway + length, "_link") == 0;
    }
    return false;
}

static double way_length(const OsmData *data, const OsmWay *way) {
    double length = 0;
    for (int i = 1; i < way->node_count; i++) {
        int from = way->nodes[i - 1];
        int to = way->nodes[i];
        if (from != OSM_MISSING && to != OSM_MISSING)
            length += osm_distance(data->nodes.items[from].position, data->nodes.items[to].position);
    }
    return length;
}

double osm_drivable_km(const OsmData *data) {
    double metres = 0;
    array_each(way, &data->ways)
        if (osm_is_drivable(way->tags))
            metres += way_length(data, way);
    return metres / METRES_PER_KM;
}

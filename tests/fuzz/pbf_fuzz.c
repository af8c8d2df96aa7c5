/* Any bytes as a map: PBF, and the XML and packing that share its reader. It is refused with a reason, or is sound. */
#include "fuzz.h"

#include "osm/areas.h"
#include "osm/read.h"
#include "osm/sea.h"
#include "osm/side.h"
#include "osm/survey.h"

static void check_references(const OsmData *data) {
    const int counts[OSM_TYPE_COUNT] = {data->nodes.count, data->ways.count, data->relations.count};
    array_each(node, &data->nodes)
        fuzz_require(osm_position_is_valid(node->position), "a node is off the globe");
    array_each(way, &data->ways)
        for (int i = 0; i < way->node_count; i++)
            fuzz_require(way->nodes[i] >= OSM_MISSING && way->nodes[i] < counts[OSM_NODE], "a way has a stray node");
    array_each(relation, &data->relations)
        for (int i = 0; i < relation->member_count; i++) {
            const OsmMember *member = &relation->members[i];
            fuzz_require(member->index >= OSM_MISSING && member->index < counts[member->type], "a member is astray");
        }
}

static void survey(const OsmData *data) {
    OsmProjection projection = osm_projection(osm_centre(data));
    fuzz_require(isfinite(osm_drivable_km(data)), "its streets have no length");
    osm_drives_on_left(data);
    OsmAreas areas = {0};
    osm_add_sea(&areas, data, &projection, osm_extent(data, &projection));
    osm_add_areas(&areas, data, &projection);
    osm_areas_free(&areas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    OsmData map;
    Error error = {""};
    if (!osm_read(fuzz_file(data, size), &map, NULL, &error)) {
        fuzz_require(error.message[0], "it is refused with no reason");
        return 0;
    }
    check_references(&map);
    survey(&map);
    osm_free(&map);
    return 0;
}

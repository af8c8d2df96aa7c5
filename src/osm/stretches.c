#include "osm/stretches.h"

#include "osm/size_limits.h"

#define PART_LENGTH 1000.0 /* m, and up to twice that */
#define SURELY_NEAR 0.01   /* degrees */

static int count_parts(const OsmData *data, int from, int to) {
    if (from == OSM_MISSING || to == OSM_MISSING)
        return 1;
    OsmPosition start = data->nodes.items[from].position;
    OsmPosition end = data->nodes.items[to].position;
    if (fabs(start.latitude - end.latitude) + fabs(start.longitude - end.longitude) < SURELY_NEAR)
        return 1;
    double length = osm_distance(start, end);
    return length > LONGEST_STRETCH ? 1 : (int)greater(length / PART_LENGTH, 1);
}

static void add_nodes_between(OsmData *data, int from, int to, IntArray *nodes) {
    int parts = count_parts(data, from, to);
    for (int part = 1; part < parts && data->nodes.count <= OSM_MOST_NODES; part++) {
        OsmProjection projection = osm_projection(data->nodes.items[from].position);
        Vec2 end = osm_project(&projection, data->nodes.items[to].position);
        array_push(nodes, data->nodes.count);
        array_push(&data->nodes,
                   (OsmNode){.position = osm_unproject(&projection, vec2_scale(end, (double)part / parts))});
    }
}

bool osm_divide_stretches(OsmData *data, Error *error) {
    IntArray nodes = {0};
    array_each(way, &data->ways) {
        array_clear(&nodes);
        for (int i = 0; way->tags.count > 0 && i < way->node_count; i++) {
            add_nodes_between(data, i > 0 ? way->nodes[i - 1] : OSM_MISSING, way->nodes[i], &nodes);
            array_push(&nodes, way->nodes[i]);
        }
        if (nodes.count <= way->node_count)
            continue;
        way->nodes = arena_copy(&data->arena, nodes.items, (size_t)nodes.count * sizeof(int));
        way->node_count = nodes.count;
    }
    array_free(&nodes);
    return data->nodes.count <= OSM_MOST_NODES ||
           osm_refuse(OSM_MOST_NODES, "nodes, with one to each kilometre of way", error);
}

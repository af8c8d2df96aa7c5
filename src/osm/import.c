#include "osm/pieces.h"
#include "osm/sea.h"
#include "osm/stretches.h"
#include "osm/survey.h"

#define EDGE_BAND 25.0  /* m inside the data's extent in which a dead end is taken for the map's edge */
#define OUTLIERS 0.06   /* share of road ends, on each side, that lie outside a map's heart */
#define SEA_MARGIN 1500 /* m */

static bool is_one_way(const Profile *profile) {
    unsigned flows = FLOW_NONE;
    array_each(lane, &profile->lanes)
        flows |= lane->users ? lane->flow : FLOW_NONE;
    return flows != FLOW_BOTH;
}

static Entity end_node(Pieces *pieces, const Piece *piece, int end, Box inland) {
    const Bead *bead = piece_end(piece, end);
    Joint *joint = piece_is_driven(piece) ? pieces_joint(pieces, bead->node) : NULL;
    if (joint && !entity_is_none(joint->node))
        return joint->node;
    Node node = {.position = bead->position};
    if (bead->node != OSM_MISSING)
        node.source_id = pieces->data->nodes.items[bead->node].id;
    if (piece_is_driven(piece) && (!joint || joint->ends.count == 1))
        node.edge = piece->cut[end] || piece->meaning.major || is_one_way(piece->meaning.road.profile) ||
                    !box_contains(inland, node.position);
    if (joint && joint->rule)
        node.control = pieces->def->rules.control(pieces->def->rules.context, joint->rule);
    Entity entity = map_add_node(pieces->map, &node, NULL);
    if (joint)
        joint->node = entity;
    return entity;
}

/* Two nodes in one place still join their roads, by a stub that the junction absorbs. */
static void add_road(Pieces *pieces, Piece *piece, Box inland) {
    RoadDef def = piece->meaning.road;
    Vec2Array shape = {0};
    for (int i = 1; i < piece->beads.count - 1; i++)
        array_push(&shape, piece->beads.items[i].position);
    if (piece_length(piece) < 1)
        array_push(&shape, vec2_add(piece_end(piece, START)->position, (Vec2){0.2, 0}));
    def.shape = shape.items;
    def.shape_count = shape.count;
    def.nodes[START] = end_node(pieces, piece, START, inland);
    def.nodes[END] = end_node(pieces, piece, END, inland);
    Error error = {"beyond the map's extent"};
    if (!entity_is_none(def.nodes[START]) && !entity_is_none(def.nodes[END])) {
        piece->road = map_add_road(pieces->map, &def, &error);
        if (entity_is_none(piece->road))
            error_prefix(&error, "that cannot be built");
    }
    if (entity_is_none(piece->road))
        pieces_skip(pieces, "roads", error.message);
    array_free(&shape);
}

static bool is_within(const Vec2Array *ring, double radius) {
    array_each(point, ring)
        if (vec2_length(*point) <= radius)
            return true;
    return false;
}

static void add_areas(const Pieces *pieces, Box extent) {
    const ImportDef *def = pieces->def;
    OsmAreas areas = {0};
    if (!osm_add_sea(&areas, pieces->data, &def->projection, box_grow(extent, SEA_MARGIN)))
        pieces_skip(pieces, "seas", "whose coast is in too many pieces");
    osm_add_areas(&areas, pieces->data, &def->projection);
    array_each(found, &areas) {
        Area area = {0};
        if (!is_within(&found->outer, lesser(def->radius, MAP_EXTENT)) ||
            !def->rules.area(def->rules.context, found->tags, &area))
            continue;
        array_push(&area.rings, found->outer);
        found->outer = (Vec2Array){0};
        array_each(hole, &found->holes)
            array_push(&area.rings, *hole);
        array_clear(&found->holes);
        map_add_area(pieces->map, &area);
    }
    osm_areas_free(&areas);
}

static bool node_is_kept(const Pieces *pieces, int node) {
    if (isinf(pieces->def->radius))
        return true;
    return node != OSM_MISSING &&
           vec2_length(osm_project(&pieces->def->projection, pieces->data->nodes.items[node].position)) <=
               pieces->def->radius;
}

static ImportCounts count_features(const Pieces *pieces) {
    const OsmData *data = pieces->data;
    bool cropped = isfinite(pieces->def->radius);
    ImportCounts counts = {.drivable_metres = cropped ? pieces->drivable_metres : 1000 * osm_drivable_km(data),
                           .extent = cropped ? box_around((Vec2){0, 0}, pieces->def->radius)
                                             : osm_extent(data, &pieces->def->projection)};
    for (int i = 0; i < data->nodes.count; i++)
        counts.signals +=
            osm_tag_is(data->nodes.items[i].tags, "highway", "traffic_signals") && node_is_kept(pieces, i);
    array_each(way, &data->ways) {
        if (!node_is_kept(pieces, way->node_count ? way->nodes[0] : OSM_MISSING))
            continue;
        counts.roundabouts += osm_tag_is(way->tags, "junction", "roundabout");
        counts.buildings += osm_tag(way->tags, "building") && !osm_tag_is(way->tags, "building", "no");
    }
    return counts;
}

static Box find_heart(const Pieces *pieces, Box extent) {
    DoubleArray easts = {0};
    DoubleArray norths = {0};
    array_each(joint, &pieces->joints)
        for (int i = 0; i < joint->ends.count; i++) {
            Vec2 position =
                piece_end(&pieces->pieces.items[joint->ends.items[i] / 2], joint->ends.items[i] % 2)->position;
            array_push(&easts, position.x);
            array_push(&norths, position.y);
        }
    if (easts.count == 0)
        return extent;
    array_sort(&easts, compare_doubles);
    array_sort(&norths, compare_doubles);
    int first = (int)(OUTLIERS * easts.count);
    int last = easts.count - 1 - first;
    Box heart = {{easts.items[first], norths.items[first]}, {easts.items[last], norths.items[last]}};
    array_free(&easts);
    array_free(&norths);
    return box_grow(heart, EDGE_BAND);
}

/* A way's points count again for each relation that has it. */
static bool check_outlines(const OsmData *data, Error *error) {
    int64_t points = 0;
    array_each(relation, &data->relations) {
        int count = osm_tag_is(relation->tags, "type", "multipolygon") ? relation->member_count : 0;
        for (int i = 0; i < count; i++)
            if (relation->members[i].type == OSM_WAY && relation->members[i].index != OSM_MISSING)
                points += data->ways.items[relation->members[i].index].node_count;
    }
    return points <= OSM_MOST_OUTLINE_POINTS || osm_refuse(OSM_MOST_OUTLINE_POINTS, "points in multipolygons", error);
}

static bool lay_pieces(Pieces *pieces, Error *error) {
    if (!pieces_make(pieces, error))
        return false;
    pieces_place_controls(pieces);
    return pieces_spread(pieces, error);
}

static ImportCounts add_all(Pieces *pieces) {
    ImportCounts counts = count_features(pieces);
    counts.heart = find_heart(pieces, counts.extent);
    array_each(piece, &pieces->pieces)
        if (piece->beads.count > 0)
            add_road(pieces, piece, box_grow(counts.extent, -EDGE_BAND));
    pieces_add_bans(pieces);
    add_areas(pieces, counts.extent);
    return counts;
}

bool osm_import(Map *map, OsmData *data, const ImportDef *def, ImportCounts *counts, Error *error) {
    Pieces pieces = {.data = data, .def = def, .map = map};
    bool fits = check_outlines(data, error) && osm_divide_stretches(data, error) && lay_pieces(&pieces, error);
    if (fits)
        *counts = add_all(&pieces);
    pieces_free(&pieces);
    return fits;
}

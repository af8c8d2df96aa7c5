#include "osm/areas.h"

#include "base/polygon.h"
#include "osm/outlines.h"

/* An outline in more pieces than this is past guessing at. */
enum { MOST_LOOSE_PIECES = 100 };

static const double SMALLEST_SQUARE_METRES = 0.01;

/* False when the line is open or encloses nothing. */
static bool take_ring(Vec2Array *line, bool anticlockwise, Vec2Array *ring) {
    double area = line_is_closed(line) ? ring_area(line->items, line->count) : 0;
    if (fabs(area) < SMALLEST_SQUARE_METRES)
        return false;
    if ((area > 0) != anticlockwise)
        line_reverse(line);
    *ring = *line;
    ring->count--;
    *line = (Vec2Array){0};
    return true;
}

static void add_holes(OsmAreas *areas, int first, Lines *inners) {
    Outlines outlines = outlines_create();
    for (int i = first; i < areas->count; i++)
        outlines_add(&outlines, &areas->items[i].outer);
    array_each(line, inners) {
        Vec2Array hole;
        if (!take_ring(line, false, &hole))
            continue;
        int owner = outlines_smallest_around(&outlines, &hole);
        if (owner == NO_OUTLINE)
            array_free(&hole);
        else
            array_push(&areas->items[first + owner].holes, hole);
    }
    outlines_free(&outlines);
}

void osm_add_polygons(OsmAreas *areas, const OsmArea *model, Lines *outers, Lines *inners) {
    int first = areas->count;
    array_each(line, outers) {
        OsmArea area = *model;
        if (take_ring(line, true, &area.outer))
            array_push(areas, area);
    }
    if (inners->count > 0)
        add_holes(areas, first, inners);
    lines_free(outers);
    lines_free(inners);
}

static bool straddles(Vec2 start, Vec2 end, Vec2 one, Vec2 other) {
    Vec2 along = vec2_subtract(end, start);
    return vec2_cross(along, vec2_subtract(one, start)) * vec2_cross(along, vec2_subtract(other, start)) < 0;
}

static bool edge_crosses_line(const Vec2Array *line, int edge) {
    Vec2 start = line->items[edge];
    Vec2 end = line->items[edge + 1];
    for (int i = 1; i < line->count; i++) {
        Vec2 one = line->items[i - 1];
        Vec2 other = line->items[i];
        if (straddles(start, end, one, other) && straddles(one, other, start, end))
            return true;
    }
    return false;
}

/* The loose piece with an end nearer to the tail of `line` than its own start is, turned to begin with that end. */
static Vec2Array *nearest_piece(Lines *lines, const Vec2Array *line) {
    Vec2 tail = array_last(line);
    Vec2Array *nearest = NULL;
    double least = vec2_distance(tail, line->items[0]);
    array_each(piece, lines) {
        if (piece == line || !line_is_loose(piece))
            continue;
        double gap = lesser(vec2_distance(tail, piece->items[0]), vec2_distance(tail, array_last(piece)));
        if (gap < least) {
            nearest = piece;
            least = gap;
        }
    }
    if (nearest && vec2_distance(tail, nearest->items[0]) > least)
        line_reverse(nearest);
    return nearest;
}

/* Closes a loose line with straight edges, by way of other pieces, or empties it if those edges cross it. */
static void bridge_gaps(Lines *lines, Vec2Array *line) {
    IntArray bridges = {0};
    for (Vec2Array *piece; (piece = nearest_piece(lines, line));) {
        array_push(&bridges, line->count - 1);
        line_absorb(line, piece);
    }
    if (!line_is_closed(line))
        array_push(&bridges, line->count - 1);
    line_add_point(line, line->items[0]);
    bool tangled = false;
    array_each(bridge, &bridges)
        tangled |= edge_crosses_line(line, *bridge);
    if (tangled)
        array_free(line);
    array_free(&bridges);
}

/* Returns whether the outline has gaps. */
static bool close_outline(Lines *lines) {
    lines_join(lines, true);
    int loose_count = lines_count_loose(lines);
    array_each(line, lines)
        if (loose_count <= MOST_LOOSE_PIECES && line_is_loose(line))
            bridge_gaps(lines, line);
    return loose_count > 0;
}

static void add_way(OsmAreas *areas, const OsmData *data, const OsmProjection *projection, const OsmWay *way) {
    Lines outers = {0};
    lines_add_way(&outers, data, projection, way);
    OsmArea model = {.tags = way->tags, .type = OSM_WAY, .id = way->id, .clipped = close_outline(&outers)};
    osm_add_polygons(areas, &model, &outers, &(Lines){0});
}

/* `last_user` holds, for each way, the relation that last took it: a way listed twice counts once. */
static void add_relation(OsmAreas *areas, const OsmData *data, const OsmProjection *projection,
                         const OsmRelation *relation, const OsmRelation **last_user) {
    Lines outers = {0};
    Lines inners = {0};
    for (int i = 0; i < relation->member_count; i++) {
        const OsmMember *member = &relation->members[i];
        if (member->type != OSM_WAY || member->index == OSM_MISSING || last_user[member->index] == relation)
            continue;
        last_user[member->index] = relation;
        Lines *side = strcmp(member->role, "inner") == 0 ? &inners : &outers;
        lines_add_way(side, data, projection, &data->ways.items[member->index]);
    }
    OsmArea model = {.tags = relation->tags, .type = OSM_RELATION, .id = relation->id};
    model.clipped = close_outline(&outers);
    model.clipped |= close_outline(&inners);
    osm_add_polygons(areas, &model, &outers, &inners);
}

void osm_add_areas(OsmAreas *areas, const OsmData *data, const OsmProjection *projection) {
    array_each(way, &data->ways)
        if (way->closed && way->tags.count)
            add_way(areas, data, projection, way);
    const OsmRelation **last_user = NEW_MANY(const OsmRelation *, data->ways.count);
    array_each(relation, &data->relations)
        if (osm_tag_is(relation->tags, "type", "multipolygon"))
            add_relation(areas, data, projection, relation, last_user);
    free(last_user);
}

void osm_areas_free(OsmAreas *areas) {
    array_each(area, areas) {
        array_free(&area->outer);
        lines_free(&area->holes);
    }
    array_free(areas);
}

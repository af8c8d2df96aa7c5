#include "paint/markings.h"

#include "map/arm.h"
#include "map/path_join.h"
#include "map/zones.h"

#define SHORTEST_MARKED_LANE 6.0 /* m, between junctions that break its lines */
#define NOSE_TO_LINE 0.5         /* m */
#define LINE_INSET 0.1           /* m between an entry mark and the edges of its lane */
#define FURTHEST_SHIFT 2.6       /* m that a lane or a line moves sideways across a junction */
#define THINNEST_LINE 0.7        /* pixels; a thinner one is widened and made fainter */

/* A whole number of dashes fits the length, with half a gap at each end, so that stretches join evenly. */
static Stroke line_stroke(const Painter *painter, LineStyle line, double length) {
    Stroke stroke = {.ink = {line.colour, MATERIAL_FLAT},
                     .width = greater(line.width, THINNEST_LINE * painter_pixel(painter))};
    stroke.ink.colour.alpha = (uint8_t)(line.colour.alpha * sqrt(line.width / stroke.width));
    if (line.dash <= 0 || line.gap <= 0)
        return stroke;
    double period = line.dash + line.gap;
    double dashes = round(length / period);
    if (dashes == 0)
        return (Stroke){0};
    stroke.dash = line.dash * length / (dashes * period);
    stroke.gap = line.gap * length / (dashes * period);
    stroke.dash_phase = -stroke.gap / 2;
    return stroke;
}

static void paint_line(const Painter *painter, int level, const Spine *spine, Edge edge, LineStyle line) {
    if (line.width > 0 && painter_shows_markings(painter))
        stroke_edge(painter_mesh(painter, level, LAYER_MARKINGS), spine, edge,
                    line_stroke(painter, line, spine_length(spine)));
}

static bool runs_on(const Map *map, const Road *road, int end) {
    const Junction *junction = map_junction(map, road_junction(map, road, end));
    return junction && junction->arms.count == 2;
}

static bool has_lines(const Map *map, const Road *road) {
    double length = road->centre.length - road->trims[START] - road->trims[END];
    return length >= SHORTEST_MARKED_LANE || runs_on(map, road, START) || runs_on(map, road, END);
}

void paint_lane_lines(const Painter *painter, const Road *road, const Spine *spine) {
    if (!has_lines(painter->map, road))
        return;
    array_each(lane, &road->profile->lanes)
        paint_line(painter, road->level, spine, edge_at(lane->offset - lane->width / 2), lane->line);
}

/* A lane or a line as it is met on the way across a junction. */
typedef struct {
    const Lane *lane;
    bool is_line;
    double offset;
    Flow flows[2]; /* to the left and the right of a line; a lane has its own twice */
} Strand;

typedef ARRAY(Strand) StrandArray;

static Flow flow_seen(const Lane *lane, bool forward) {
    if (forward || lane->flow == FLOW_NONE || lane->flow == FLOW_BOTH)
        return lane->flow;
    return lane->flow == FLOW_FORWARD ? FLOW_BACKWARD : FLOW_FORWARD;
}

static StrandArray strands_of(const Map *map, const Arm *arm, bool arriving) {
    const Road *road = map_road(map, arm->road);
    const Profile *profile = road->profile;
    bool forward = arm_runs_forward(arm, arriving);
    double sign = forward ? 1 : -1;
    StrandArray strands = {0};
    array_each(lane, &profile->lanes) {
        Flow own = flow_seen(lane, forward);
        if (fabs(lane->offset) < profile->half_width && !surfaces_match(lane->surface, profile->surface))
            array_push(&strands, (Strand){lane, false, sign * lane->offset, {own, own}});
        if (lane->line.width <= 0 || lane == &array_last(&profile->lanes) || !has_lines(map, road))
            continue;
        Flow next = flow_seen(lane + 1, forward);
        Strand line = {lane, true, sign * (lane->offset - lane->width / 2), {own, own}};
        line.flows[forward ? RIGHT : LEFT] = next;
        array_push(&strands, line);
    }
    return strands;
}

static bool strands_match(const Strand *one, const Strand *other) {
    if (one->is_line != other->is_line || one->flows[LEFT] != other->flows[LEFT] ||
        one->flows[RIGHT] != other->flows[RIGHT])
        return false;
    return one->is_line || surfaces_match(one->lane->surface, other->lane->surface);
}

static const Strand *nearest_match(const Strand *strand, const StrandArray *others) {
    const Strand *nearest = NULL;
    double least = FURTHEST_SHIFT;
    array_each(other, others) {
        double shift = fabs(other->offset - strand->offset);
        if (shift < least && strands_match(strand, other)) {
            nearest = other;
            least = shift;
        }
    }
    return nearest;
}

static void paint_strand(const Painter *painter, int level, const Profile *profile, const Spine *spine,
                         const Strand *from, const Strand *to) {
    if (from->is_line) {
        paint_line(painter, level, spine, (Edge){from->offset, to->offset, 0}, from->lane->line);
        return;
    }
    Edge left = {from->offset + from->lane->width / 2, to->offset + to->lane->width / 2, 0};
    Edge right = {left.start - from->lane->width, left.end - to->lane->width, 0};
    fill_ribbon(lane_mesh(painter, level, profile, from->lane), spine, left, right, surface_ink(from->lane->surface));
}

void paint_lanes_through(const Painter *painter, const Arm *from, const Arm *to, int level) {
    const Map *map = painter->map;
    Path path = {0};
    if (!path_join(&path, pose_reversed(arm_mouth(map, from, 0)), arm_mouth(map, to, 0)))
        return;
    Spine spine = spine_drifting(&path, painter->layers->tolerance);
    StrandArray arriving = strands_of(map, from, true);
    StrandArray leaving = strands_of(map, to, false);
    array_each(strand, &arriving) {
        const Strand *match = nearest_match(strand, &leaving);
        if (match && nearest_match(match, &arriving) == strand)
            paint_strand(painter, level, map_road(map, from->road)->profile, &spine, strand, match);
    }
    array_free(&arriving);
    array_free(&leaving);
    array_free(&spine);
    path_free(&path);
}

double entry_mark_distance(Map *map, Track *lane) {
    const PlaceArray *places = &track_clearance(map, lane, lane->design)->places;
    if (places->count == 0)
        return -1;
    return array_last(places).to + map->bodies.items[lane->design].front + NOSE_TO_LINE;
}

void paint_entry_marks(const Painter *painter, const Junction *junction) {
    array_each(mark, &junction->marks) {
        Track *lane = mark->lane;
        double distance = entry_mark_distance(painter->map, lane);
        if (distance < 0 || mark->line.width <= 0 || lane->levels[END] < 0)
            continue;
        double reach = lane->width / 2 - (mark->line.gap > 0 ? LINE_INSET : 0);
        stroke_line(painter_mesh(painter, lane->levels[END], LAYER_MARKINGS),
                    path_pose(&lane->path, distance, reach).position, path_pose(&lane->path, distance, -reach).position,
                    line_stroke(painter, mark->line, 2 * reach));
    }
}

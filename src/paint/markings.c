#include "paint/markings.h"

#include "draw/shapes.h"
#include "map/zones.h"

#define SHORTEST_MARKED_LANE 6.0 /* m, between junctions that break its lines */
#define NOSE_TO_LINE 0.5         /* m */
#define LINE_INSET 0.1           /* m between an entry mark and the edges of its lane */
#define SYMBOL_LINE 0.09         /* m */
#define SYMBOL_WHEEL 0.34        /* m */
#define THINNEST_LINE 0.7        /* pixels; a thinner one is widened and made fainter */
#define FAINTNESS 0.6            /* at 1 it would keep its true weight, and be too faint to follow */

/* A whole number of dashes fits the length, with half a gap at each end, so that stretches join evenly. */
static Stroke line_stroke(const Painter *painter, LineStyle line, double length) {
    Stroke stroke = {.ink = {line.colour, MATERIAL_FLAT},
                     .width = greater(line.width, THINNEST_LINE * painter_pixel(painter))};
    stroke.ink.colour.alpha = (uint8_t)(line.colour.alpha * pow(line.width / stroke.width, FAINTNESS));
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

void paint_line(const Painter *painter, int level, const Spine *spine, Edge edge, LineStyle line) {
    if (line.width > 0 && painter_shows_markings(painter))
        stroke_edge(painter_mesh(painter, level, LAYER_MARKINGS), spine, edge,
                    line_stroke(painter, line, spine_length(spine)));
}

static bool runs_on(const Map *map, const Road *road, int end) {
    const Junction *junction = map_junction(map, road_junction(map, road, end));
    return !junction || junction->arms.count == 2;
}

bool road_shows_lanes(const Map *map, const Road *road) {
    double length = road->centre.length - road->trims[START] - road->trims[END];
    return length >= SHORTEST_MARKED_LANE || runs_on(map, road, START) || runs_on(map, road, END);
}

/* Negative when no vehicle can wait on the lane. */
static double waiting_line(Map *map, Track *lane) {
    const PlaceArray *places = &track_clearance(map, lane, lane->design)->places;
    return places->count > 0 ? array_last(places).to + map->bodies.items[lane->design].front + NOSE_TO_LINE : -1;
}

double entry_mark_distance(Map *map, Track *lane) {
    if (waiting_line(map, lane) >= 0)
        return waiting_line(map, lane);
    array_each(other, &map_road(map, lane->owner)->lanes)
        if (lanes_run_together(*other, lane) && (*other)->design == lane->design && waiting_line(map, *other) >= 0)
            return path_abreast(&(*other)->path, waiting_line(map, *other), &lane->path);
    Entity ahead = road_junction(map, map_road(map, lane->owner), lane->forward ? END : START);
    return junction_has_own_shape(map_junction(map, ahead)) ? lane->path.length : -1;
}

static void paint_across(const Painter *painter, const Track *lane, double distance, LineStyle line) {
    double reach = lane->width / 2 - (line.gap > 0 ? LINE_INSET : 0);
    stroke_line(painter_mesh(painter, lane->levels[END], LAYER_MARKINGS),
                path_pose(&lane->path, distance, reach).position, path_pose(&lane->path, distance, -reach).position,
                line_stroke(painter, line, 2 * reach));
}

/* Seen from the side, across the lane, as it is painted for those who come up to it. */
static void paint_bicycle(const Painter *painter, int level, Pose middle, Colour colour) {
    static const Vec2 frame[] = {{-0.3, 0.55}, {0.35, 0.25}, {0.35, -0.35}, {-0.3, 0.05}, {-0.3, 0.55}};
    static const Vec2 fork[] = {{-0.3, -0.55}, {0.6, -0.3}, {0.6, -0.1}};
    Mesh *mesh = painter_mesh(painter, level, LAYER_MARKINGS);
    Stroke stroke = {.ink = {colour, MATERIAL_FLAT}, .width = SYMBOL_LINE};
    for (int side = -1; side <= 1; side += 2)
        stroke_circle(mesh, vec2_add(middle.position, vec2_rotate((Vec2){-0.3, side * 0.55}, middle.direction)),
                      SYMBOL_WHEEL, stroke);
    for (int i = 1; i < COUNT_OF(frame) + COUNT_OF(fork); i++) {
        const Vec2 *end = i < COUNT_OF(frame) ? &frame[i] : &fork[i - COUNT_OF(frame)];
        if (i != COUNT_OF(frame))
            stroke_line(mesh, vec2_add(middle.position, vec2_rotate(end[-1], middle.direction)),
                        vec2_add(middle.position, vec2_rotate(*end, middle.direction)), stroke);
    }
}

static void paint_box(const Painter *painter, const EntryMark *mark, double from) {
    const Track *lane = mark->lane;
    double to = lesser(from + lane->box, lane->path.length);
    if (to - from < 2 * SYMBOL_WHEEL)
        return;
    Spine spine = spine_along(&lane->path, from, to, painter->layers->tolerance);
    fill_ribbon(painter_mesh(painter, lane->levels[END], LAYER_MARKINGS), &spine, edge_at(lane->width / 2 - LINE_INSET),
                edge_at(LINE_INSET - lane->width / 2), surface_ink(mark->box));
    array_free(&spine);
    paint_bicycle(painter, lane->levels[END], path_pose(&lane->path, (from + to) / 2, 0), mark->line.colour);
    paint_across(painter, lane, to, mark->line);
}

void paint_entry_marks(const Painter *painter, const Junction *junction) {
    array_each(mark, &junction->marks) {
        double distance = entry_mark_distance(painter->map, mark->lane);
        if (distance < 0 || mark->line.width <= 0 || mark->lane->levels[END] < 0)
            continue;
        paint_box(painter, mark, distance);
        paint_across(painter, mark->lane, distance, mark->line);
    }
}

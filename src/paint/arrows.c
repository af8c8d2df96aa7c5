/* Arrows on the lanes of an approach that has a choice of lane, showing where each really leads. */
#include "paint/markings.h"

#include "draw/fill.h"
#include "map/arm.h"
#include "map/junction.h"

#define TURNING_ANGLE 0.6  /* rad */
#define ARROW_TO_LINE 8.0  /* m from an arrow's tail to the entry mark */
#define LEAST_LEAD_IN 3.0  /* m of lane before its tail */
#define NARROWEST_LANE 2.4 /* m that an arrow fits in */
#define STEM_WIDTH 0.18    /* m */

/* In metres ahead of the arrow's tail and to its left. */
typedef struct {
    Vec2 stem[3];
    Vec2 head[3];
} ArrowShape;

static const ArrowShape AHEAD = {{{0, 0}, {1.5, 0}, {3, 0}}, {{2.9, 0.36}, {2.9, -0.36}, {4.2, 0}}};
static const ArrowShape TO_LEFT = {{{0, 0}, {1.5, 0}, {2.05, 0.58}}, {{1.45, 0.66}, {2.5, 0.42}, {2.45, 1.12}}};

static unsigned arrows_of(const Track *lane) {
    unsigned arrows = 0;
    array_each(turn, &lane->next) {
        double angle = (*turn)->angle;
        if (!turn_is_loop(*turn) && ((*turn)->users & lane->users) && (*turn)->design == lane->design)
            arrows |= fabs(angle) < TURNING_ANGLE ? ARROW_THROUGH : angle > 0 ? ARROW_LEFT : ARROW_RIGHT;
    }
    return arrows;
}

/* `side` is -1 to mirror the shape. */
static void paint_arrow(Mesh *mesh, Pose tail, const ArrowShape *shape, double side, Ink ink) {
    ArrowShape placed;
    for (int i = 0; i < COUNT_OF(placed.stem); i++) {
        Vec2 stem = {shape->stem[i].x, side * shape->stem[i].y};
        Vec2 head = {shape->head[i].x, side * shape->head[i].y};
        placed.stem[i] = vec2_add(tail.position, vec2_rotate(stem, tail.direction));
        placed.head[i] = vec2_add(tail.position, vec2_rotate(head, tail.direction));
    }
    stroke_polyline(mesh, placed.stem, COUNT_OF(placed.stem), (Stroke){.ink = ink, .width = STEM_WIDTH});
    fill_convex(mesh, placed.head, COUNT_OF(placed.head), ink);
}

/* The line between a lane and a like one that leads elsewhere, whose paint the arrows take; NULL without. */
static const LineStyle *dividing_line(const Map *map, const Track *lane) {
    const Profile *profile = map_road(map, lane->owner)->profile;
    for (int side = LEFT; side <= RIGHT; side++) {
        const Track *beside = lane->beside[side];
        if (!beside || beside->design != lane->design)
            continue;
        const LineStyle *line = &profile->lanes.items[beside->lane < lane->lane ? beside->lane : lane->lane].line;
        if (line->width > 0)
            return line;
    }
    return NULL;
}

static void paint_lane_arrows(const Painter *painter, Track *lane) {
    const LineStyle *line = dividing_line(painter->map, lane);
    double distance = entry_mark_distance(painter->map, lane) - ARROW_TO_LINE;
    if (!line || distance < LEAST_LEAD_IN || lane->width < NARROWEST_LANE || lane->levels[END] < 0)
        return;
    Mesh *mesh = painter_mesh(painter, lane->levels[END], LAYER_MARKINGS);
    Pose tail = path_pose(&lane->path, distance, 0);
    Ink ink = {line->colour, MATERIAL_FLAT};
    unsigned arrows = arrows_of(lane);
    if (arrows & ARROW_THROUGH)
        paint_arrow(mesh, tail, &AHEAD, 1, ink);
    if (arrows & ARROW_LEFT)
        paint_arrow(mesh, tail, &TO_LEFT, 1, ink);
    if (arrows & ARROW_RIGHT)
        paint_arrow(mesh, tail, &TO_LEFT, -1, ink);
}

static void paint_arm_arrows(const Painter *painter, const Arm *arm) {
    const TrackArray *lanes = &map_road(painter->map, arm->road)->lanes;
    bool forward = arm_runs_forward(arm, true);
    unsigned all = 0;
    array_each(lane, lanes)
        all |= (*lane)->forward == forward ? arrows_of(*lane) : 0;
    if (all == ARROW_THROUGH)
        return;
    array_each(lane, lanes)
        if ((*lane)->forward == forward)
            paint_lane_arrows(painter, *lane);
}

/* The angles of turns round a rule's own shape say little of where they lead. */
void paint_turn_arrows(const Painter *painter, const Junction *junction) {
    if (junction->arms.count <= 2 || junction_has_own_shape(junction))
        return;
    array_each(arm, &junction->arms)
        paint_arm_arrows(painter, arm);
}

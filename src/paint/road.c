/* A road between its junctions. */
#include "paint/markings.h"
#include "paint/roadside.h"

#define THINNEST_STREET 1.5  /* pixels */
#define THINNEST_CLOSED 0.25 /* pixels; anything narrower is left out */
#define ZEBRA_LENGTH 2.6     /* m along the road, of which half lies within the junction */
#define ZEBRA_STRIPE 0.5     /* m */

static void paint_zebra(const Painter *painter, const Road *road, int end) {
    const Ink paint = {{0xF2, 0xF2, 0xEE, 0xFF}, MATERIAL_FLAT};
    Pose pose = path_pose(&road->centre, end == START ? road->trims[START] : road->centre.length - road->trims[END], 0);
    double reach = ZEBRA_STRIPE * (floor(road->profile->half_width / ZEBRA_STRIPE) - 0.5);
    stroke_line(painter_mesh(painter, road->level, LAYER_MARKINGS), pose_beside(pose, reach).position,
                pose_beside(pose, -reach).position,
                (Stroke){.ink = paint, .width = ZEBRA_LENGTH, .dash = ZEBRA_STRIPE, .gap = ZEBRA_STRIPE});
}

static void paint_lanes(const Painter *painter, const Road *road, const Spine *spine) {
    const Profile *profile = road->profile;
    array_each(lane, &profile->lanes) {
        paint_line(painter, road->level, spine, edge_at(lane->offset - lane->width / 2), lane->line);
        if (fabs(lane->offset) > profile->half_width || surfaces_match(lane->surface, profile->surface))
            continue;
        fill_ribbon(lane_mesh(painter, road->level, profile, lane), spine, edge_at(lane->offset + lane->width / 2),
                    edge_at(lane->offset - lane->width / 2), surface_ink(lane->surface));
    }
}

/* Closed roads have no junctions, so their round ends are what joins them. */
static void paint_as_line(const Painter *painter, const Road *road, double width) {
    Spine spine = spine_along(&road->centre, 0, road->centre.length, painter->layers->tolerance);
    Stroke stroke = {.ink = carriageway_ink(painter, road->profile, road->level),
                     .width = width,
                     .join = JOIN_ROUND,
                     .cap = road->level == 0 ? CAP_ROUND : CAP_BUTT};
    stroke_edge(carriageway_mesh(painter, road->profile, road->level), &spine, edge_at(0), stroke);
    array_free(&spine);
}

static void paint_from_afar(const Painter *painter, const Road *road) {
    double width = 2 * road->profile->half_width;
    double pixel = painter_pixel(painter);
    if (road->profile->users)
        paint_as_line(painter, road, greater(width, THINNEST_STREET * pixel));
    else if (width > THINNEST_CLOSED * pixel)
        paint_as_line(painter, road, width);
}

/* It reaches a little into its junctions, against cracks. */
static void paint_between_trims(const Painter *painter, const Road *road) {
    const Profile *profile = road->profile;
    double tolerance = painter->layers->tolerance;
    Spine spine = spine_along(&road->centre, road->trims[START] - tolerance,
                              road->centre.length - road->trims[END] + tolerance, tolerance);
    paint_carriageway(painter, &spine, edge_at(profile->half_width), edge_at(-profile->half_width), profile,
                      road->level);
    if (road->level >= 0 && road_shows_lanes(painter->map, road))
        paint_lanes(painter, road, &spine);
    for (int end = START; end <= END; end++)
        if (road->crossings[end] && road->level >= 0 && painter_shows_markings(painter))
            paint_zebra(painter, road, end);
    array_free(&spine);
}

void paint_road(const Painter *painter, const Road *road) {
    const Profile *profile = road->profile;
    bool closed = !profile->users;
    if (closed && road->level < 0)
        return;
    if (painter_is_far(painter)) {
        paint_from_afar(painter, road);
        return;
    }
    if (closed)
        paint_as_line(painter, road, 2 * profile->half_width);
    bool is_plain = closed && road->level == 0 && profile->lanes.count == 1 && profile->kerb.colour.alpha == 0;
    if (!road->absorbed && !is_plain)
        paint_between_trims(painter, road);
}

/* Road works: cones and barriers on a road under construction, and the gravel on which the last ones leave. */
#include "draw/shapes.h"
#include "paint/markings.h"

#define CONE_SPACING 4.0   /* m */
#define CONE_RADIUS 0.42   /* m */
#define BARRIER_WIDTH 0.7  /* m */
#define BARRIER_STRIPE 0.8 /* m */

static const Surface GRAVEL = {{0xB8, 0xAE, 0x9C, 0xFF}, .material = MATERIAL_ASPHALT, .layer = 8};
static const Ink ORANGE = {{0xF2, 0x7D, 0x1C, 0xFF}, MATERIAL_FLAT};
static const Ink WHITE = {{0xFA, 0xFA, 0xF5, 0xFF}, MATERIAL_FLAT};
static const Ink DUST = {{0xD9, 0xB9, 0x84, 0x66}, MATERIAL_FLAT};

static void paint_gravel(const Painter *painter, const Road *road, const Track *track) {
    if (road->deserted != 0 && !track->is_wanted)
        return;
    Spine spine = spine_along(&track->path, 0, track->path.length, painter->layers->tolerance);
    stroke_edge(painter_mesh(painter, road->level, layer_under(GRAVEL)), &spine, edge_at(0),
                (Stroke){.ink = surface_ink(GRAVEL), .width = track->width, .join = JOIN_ROUND, .cap = CAP_ROUND});
    array_free(&spine);
}

void paint_former_road(const Painter *painter, const Road *road) {
    if (road->level < 0)
        return;
    array_each(lane, &road->lanes) {
        paint_gravel(painter, road, *lane);
        array_each(turn, &(*lane)->next)
            paint_gravel(painter, road, *turn);
    }
}

static void paint_barrier(Mesh *mesh, Pose pose, double half_width) {
    Vec2 left = pose_beside(pose, half_width).position;
    Vec2 right = pose_beside(pose, -half_width).position;
    stroke_line(mesh, left, right, (Stroke){.ink = WHITE, .width = BARRIER_WIDTH});
    stroke_line(mesh, left, right,
                (Stroke){.ink = ORANGE, .width = BARRIER_WIDTH, .dash = BARRIER_STRIPE, .gap = BARRIER_STRIPE});
}

void paint_construction(const Painter *painter, const Road *road) {
    if (road->absorbed)
        return;
    Mesh *mesh = painter_mesh(painter, (int)greater(road->level, 0), LAYER_MARKINGS);
    double half_width = road->profile->half_width;
    double from = road->trims[START];
    double to = road->centre.length - road->trims[END];
    Spine spine = spine_along(&road->centre, from, to, painter->layers->tolerance);
    fill_ribbon(mesh, &spine, edge_at(half_width), edge_at(-half_width), DUST);
    array_free(&spine);
    if (!painter_shows_markings(painter))
        return;
    int cones = 1 + (int)((to - from) / CONE_SPACING);
    for (int i = 1; i < cones; i++)
        for (int side = -1; side <= 1; side += 2) {
            Vec2 place = path_pose(&road->centre, from + (to - from) * i / cones, side * half_width).position;
            fill_circle(mesh, place, CONE_RADIUS, ORANGE);
            fill_circle(mesh, place, CONE_RADIUS / 3, WHITE);
        }
    paint_barrier(mesh, path_pose(&road->centre, from, 0), half_width);
    paint_barrier(mesh, path_pose(&road->centre, to, 0), half_width);
}

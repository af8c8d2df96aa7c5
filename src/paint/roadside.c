#include "paint/roadside.h"

#define KERB_WIDTH 0.2    /* m */
#define UNDERLAP 0.1      /* m by which a strip reaches under its inner neighbour */
#define WIDEST_SHADOW 1.6 /* m beside a bridge */
#define SHADOW_PER_HALF_WIDTH 0.5
#define SHADOW_DEPTH 1.3    /* by the parapet, as against a building's */
#define WALL_WIDTH 0.3      /* m */
#define WALL_DASH 2.0       /* m */
#define LEAST_WALL_DASH 4.0 /* pixels */

enum { SHADOW_STEPS = 5 };

static double roadside_width(Roadside roadside) {
    const Profile *profile = roadside.profile;
    return (roadside.side == LEFT ? profile->left_edge : profile->right_edge) - profile->half_width;
}

/* The line that lies a share of the way across the roadside, and so many metres beyond that. */
static Edge across(const RoadsideRun *run, double share, double beyond) {
    Edge edge = run->kerb;
    edge.start += run->outwards * (share * roadside_width(run->ends[START]) + beyond);
    edge.end += run->outwards * (share * roadside_width(run->ends[END]) + beyond);
    return edge;
}

/* It lies under its own carriageway's layer, whatever its surface says, so that it never cuts across a like road. */
static void paint_strip(const Painter *painter, const RoadsideRun *run, Edge inner, Edge outer, Surface surface) {
    int layer = (int)lesser(layer_under(surface) + 1, layer_under(run->ends[START].profile->surface));
    fill_ribbon(painter_mesh(painter, run->level, layer), run->spine, inner, outer, surface_ink(surface));
}

/* The wider end gives the lanes, which narrow together. */
static void paint_raised_lanes(const Painter *painter, const RoadsideRun *run) {
    Roadside wider = run->ends[roadside_width(run->ends[END]) > roadside_width(run->ends[START])];
    double width = roadside_width(wider);
    array_each(lane, &wider.profile->lanes) {
        double middle = (wider.side == LEFT ? lane->offset : -lane->offset) - wider.profile->half_width;
        if (middle <= 0)
            continue;
        Edge inner = across(run, (middle - lane->width / 2) / width, -UNDERLAP);
        paint_strip(painter, run, inner, across(run, (middle + lane->width / 2) / width, 0), lane->surface);
    }
}

static void paint_kerb(const Painter *painter, const RoadsideRun *run) {
    Surface kerb = run->ends[run->ends[START].profile->kerb.colour.alpha == 0].profile->kerb;
    if (kerb.colour.alpha > 0 && painter_pixel(painter) < 2 * KERB_WIDTH)
        paint_strip(painter, run, across(run, 0, -UNDERLAP), across(run, 0, KERB_WIDTH), kerb);
}

/* The shadow is a few faint strips on top of each other, which soften its edge. */
static void paint_parapet(const Painter *painter, const RoadsideRun *run) {
    double width = greater(PARAPET_WIDTH, painter_pixel(painter) / 2);
    Edge inner = across(run, 1, -UNDERLAP);
    fill_ribbon(painter_mesh(painter, run->level, LAYER_PARAPET), run->spine, inner, across(run, 1, width),
                surface_ink(painter->palette->parapet));
    Ink shadow = surface_ink(painter->palette->shadow);
    shadow.colour.alpha = (uint8_t)(shadow.colour.alpha * SHADOW_DEPTH / SHADOW_STEPS);
    double reach = lesser(SHADOW_PER_HALF_WIDTH * run->ends[START].profile->half_width, WIDEST_SHADOW);
    for (int step = 1; step <= SHADOW_STEPS; step++)
        fill_ribbon(painter_mesh(painter, run->level, LAYER_BRIDGE_SHADOW), run->spine, inner,
                    across(run, 1, width + reach * step / SHADOW_STEPS), shadow);
}

static void paint_tunnel_wall(const Painter *painter, const RoadsideRun *run) {
    double pixel = painter_pixel(painter);
    double dash = greater(WALL_DASH, LEAST_WALL_DASH * pixel);
    Stroke wall = {.ink = surface_ink(painter->palette->parapet),
                   .width = greater(WALL_WIDTH, pixel / 2),
                   .dash = dash,
                   .gap = dash / 2};
    stroke_edge(painter_mesh(painter, 0, layer_under(painter->palette->tunnel)), run->spine, run->kerb, wall);
}

void paint_roadside(const Painter *painter, const RoadsideRun *run) {
    if (run->level < 0) {
        paint_tunnel_wall(painter, run);
        return;
    }
    paint_raised_lanes(painter, run);
    paint_kerb(painter, run);
    if (run->level > 0)
        paint_parapet(painter, run);
}

Mesh *carriageway_mesh(const Painter *painter, const Profile *profile, int level) {
    if (level < 0)
        return painter_mesh(painter, 0, layer_under(painter->palette->tunnel));
    return surface_mesh(painter, level, profile->surface);
}

Ink carriageway_ink(const Painter *painter, const Profile *profile, int level) {
    return surface_ink(level < 0 ? painter->palette->tunnel : profile->surface);
}

void paint_carriageway(const Painter *painter, const Spine *spine, Edge left, Edge right, const Profile *profile,
                       int level) {
    fill_ribbon(carriageway_mesh(painter, profile, level), spine, left, right,
                carriageway_ink(painter, profile, level));
    paint_roadside(painter, &(RoadsideRun){spine, left, 1, {{profile, LEFT}, {profile, LEFT}}, level});
    paint_roadside(painter, &(RoadsideRun){spine, right, -1, {{profile, RIGHT}, {profile, RIGHT}}, level});
}

/* Parking spots: their lines, and the paving of those that lie off the road. */
#include "paint/bays.h"

#include "draw/shapes.h"
#include "paint/markings.h"
#include "parking/bay.h"

#define LINE_WIDTH 0.1 /* m */
#define PAVING_RIM 0.2 /* m */

static Vec2 corner_of(const Slab *slab, double along, double across, double rim) {
    Vec2 arm = {along * (slab->half_length + rim), across * (slab->half_width + rim)};
    return vec2_add(slab->centre, vec2_rotate(arm, slab->direction));
}

static void paint_paving(const Painter *painter, const Road *road, const Slab *slab) {
    Vec2 corners[] = {corner_of(slab, 1, 1, PAVING_RIM), corner_of(slab, -1, 1, PAVING_RIM),
                      corner_of(slab, -1, -1, PAVING_RIM), corner_of(slab, 1, -1, PAVING_RIM)};
    fill_convex(surface_mesh(painter, road->level, road->profile->surface), corners, COUNT_OF(corners),
                surface_ink(road->profile->surface));
}

static void paint_lines(const Painter *painter, const Road *road, const Bay *bay) {
    const Stroke stroke = {.ink = {{0xF2, 0xF2, 0xEE, 0xFF}, MATERIAL_FLAT}, .width = LINE_WIDTH};
    Mesh *mesh = painter_mesh(painter, road->level, LAYER_MARKINGS);
    const Slab *slab = &bay->outline;
    for (int side = -1; side <= 1; side += 2)
        if (bay->style == BAY_PARALLEL)
            stroke_line(mesh, corner_of(slab, side, -1, 0), corner_of(slab, side, 1, 0), stroke);
        else if (bay->style == BAY_SQUARE)
            stroke_line(mesh, corner_of(slab, -1, side, 0), corner_of(slab, 1, side, 0), stroke);
        else {
            /* Each line is moved along itself, to lie across the row as the car does. */
            Vec2 slip = vec2_scale(slab->direction, -side * bay->side * slab->half_width);
            stroke_line(mesh, vec2_add(corner_of(slab, -1, side, 0), slip), vec2_add(corner_of(slab, 1, side, 0), slip),
                        stroke);
        }
}

void paint_bays(const Painter *painter, Entity entity) {
    const RoadBays *own = painter->map->bays ? ecs_get(painter->map->bays, entity) : NULL;
    const Road *road = map_road(painter->map, entity);
    if (!own || road->level < 0 || painter_is_far(painter))
        return;
    array_each(bay, &own->bays) {
        if (bay->is_off_road && !bay->is_closed)
            paint_paving(painter, road, &bay->outline);
        if (painter_shows_markings(painter) && !bay->is_closed)
            paint_lines(painter, road, bay);
    }
}

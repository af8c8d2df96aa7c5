/* Pieces of ground, and buildings with their outlines and shadows. */
#include "paint/painter.h"

#include "base/polygon.h"
#include "draw/shapes.h"

#define SHADOW_PER_HEIGHT 0.14
#define LONGEST_SHADOW 5.0   /* m */
#define WIDEST_OUTLINE 0.25  /* m, unless that is too thin to see */
#define THINNEST_OUTLINE 0.8 /* pixels */
#define OUTLINE_SHADE 0.78
#define SMALLEST_AREA 2.0 /* square pixels */

static void fill_area(Mesh *mesh, const Area *area) {
    FillRing *rings = NEW_MANY(FillRing, area->rings.count);
    for (int i = 0; i < area->rings.count; i++)
        rings[i] = (FillRing){area->rings.items[i].items, area->rings.items[i].count};
    fill_rings(mesh, rings, area->rings.count, surface_ink(area->surface));
    free(rings);
}

/* Only the walls that face away from the sun cast any, so that the shadows of one building seldom overlap. */
static void cast_shadow(Mesh *mesh, const Vec2Array *ring, bool is_hole, Vec2 fall, Ink ink) {
    bool inside_is_left = (ring_area(ring->items, ring->count) > 0) != is_hole;
    for (int i = 0; i < ring->count; i++) {
        Vec2 from = ring->items[i];
        Vec2 to = ring->items[(i + 1) % ring->count];
        if ((vec2_cross(vec2_subtract(to, from), fall) < 0) == inside_is_left)
            fill_convex(mesh, (Vec2[]){from, to, vec2_add(to, fall), vec2_add(from, fall)}, 4, ink);
    }
}

static Colour shaded(Colour colour, double shade) {
    return (Colour){(uint8_t)(colour.red * shade), (uint8_t)(colour.green * shade), (uint8_t)(colour.blue * shade),
                    colour.alpha};
}

static void outline_building(const Painter *painter, const Area *area) {
    double pixel = painter_pixel(painter);
    Stroke outline = {.ink = {shaded(area->surface.colour, OUTLINE_SHADE), MATERIAL_FLAT},
                      .width = clamp(WIDEST_OUTLINE, THINNEST_OUTLINE * pixel, 2 * pixel),
                      .mitre_limit = 2,
                      .closed = true};
    array_each(ring, &area->rings)
        stroke_polyline(surface_mesh(painter, 0, area->surface), ring->items, ring->count, outline);
}

static void shade_building(const Painter *painter, const Area *area) {
    double length = lesser(SHADOW_PER_HEIGHT * area->height, LONGEST_SHADOW);
    Vec2 fall = shadow_fall(greater(length, painter_pixel(painter) / 2));
    Mesh *mesh = painter_mesh(painter, 0, layer_under(area->surface));
    for (int i = 0; i < area->rings.count; i++)
        cast_shadow(mesh, &area->rings.items[i], i > 0, fall, surface_ink(painter->palette->shadow));
}

void paint_area(const Painter *painter, const Area *area) {
    if (area->rings.count == 0)
        return;
    const Vec2Array *outline = &area->rings.items[0];
    if (fabs(ring_area(outline->items, outline->count)) < SMALLEST_AREA * square(painter_pixel(painter)))
        return;
    fill_area(surface_mesh(painter, 0, area->surface), area);
    if (area->height <= 0)
        return;
    shade_building(painter, area);
    if (!painter_is_far(painter))
        outline_building(painter, area);
}

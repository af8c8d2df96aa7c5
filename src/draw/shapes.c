#include "draw/shapes.h"

/* Appends an arc with both its ends, as finely as the mesh needs. */
static void arc_flatten(const Mesh *mesh, Vec2 centre, double radius, double start_angle, double sweep,
                        Vec2Array *points) {
    if (!(radius > 0 && vec2_is_finite(centre) && isfinite(radius + start_angle + sweep)))
        return;
    sweep = clamp(sweep, -2 * M_PI, 2 * M_PI);
    int pieces = mesh_arc_pieces(mesh, radius, sweep);
    for (int piece = 0; piece <= pieces; piece++)
        array_push(points, vec2_advance(centre, vec2_from_angle(start_angle + sweep * piece / pieces), radius));
}

static Vec2Array circle_outline(const Mesh *mesh, Vec2 centre, double radius) {
    Vec2Array outline = {0};
    arc_flatten(mesh, centre, radius, 0, 2 * M_PI, &outline);
    if (outline.count > 0)
        outline.count--;
    return outline;
}

static Vec2Array box_outline(const Mesh *mesh, Box box, double corner_radius) {
    Vec2Array outline = {0};
    Vec2 size = vec2_subtract(box.high, box.low);
    if (!(size.x > 0 && size.y > 0 && vec2_is_finite(size)))
        return outline;
    double radius = clamp(corner_radius, 0, lesser(size.x, size.y) / 2);
    Box inner = box_grow(box, -radius);
    const Vec2 centres[] = {inner.high, {inner.low.x, inner.high.y}, inner.low, {inner.high.x, inner.low.y}};
    for (int corner = 0; corner < COUNT_OF(centres); corner++) {
        if (radius > 0)
            arc_flatten(mesh, centres[corner], radius, corner * M_PI_2, M_PI_2, &outline);
        else
            array_push(&outline, centres[corner]);
    }
    return outline;
}

void fill_circle(Mesh *mesh, Vec2 centre, double radius, Ink ink) {
    Vec2Array outline = circle_outline(mesh, centre, radius);
    fill_convex(mesh, outline.items, outline.count, ink);
    array_free(&outline);
}

void stroke_circle(Mesh *mesh, Vec2 centre, double radius, Stroke stroke) {
    Vec2Array outline = circle_outline(mesh, centre, radius);
    stroke.closed = true;
    stroke_polyline(mesh, outline.items, outline.count, stroke);
    array_free(&outline);
}

void stroke_arc(Mesh *mesh, Vec2 centre, double radius, double start_angle, double sweep, Stroke stroke) {
    Vec2Array line = {0};
    arc_flatten(mesh, centre, radius, start_angle, sweep, &line);
    stroke_polyline(mesh, line.items, line.count, stroke);
    array_free(&line);
}

void fill_box(Mesh *mesh, Box box, double corner_radius, Ink ink) {
    Vec2Array outline = box_outline(mesh, box, corner_radius);
    fill_convex(mesh, outline.items, outline.count, ink);
    array_free(&outline);
}

void stroke_box(Mesh *mesh, Box box, double corner_radius, Stroke stroke) {
    Vec2Array outline = box_outline(mesh, box, corner_radius);
    stroke.closed = true;
    stroke_polyline(mesh, outline.items, outline.count, stroke);
    array_free(&outline);
}

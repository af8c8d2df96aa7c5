#include "draw/fill.h"

#include "draw/contour.h"
#include "draw/ears.h"

static int add_vertex(Mesh *mesh, Vec2 point, Ink ink) {
    return mesh_vertex(mesh, point, vec2_subtract(point, mesh->origin), ink);
}

void fill_convex(Mesh *mesh, const Vec2 *points, int count, Ink ink) {
    if (count < 3)
        return;
    int first = mesh->vertices.count;
    for (int i = 0; i < count; i++)
        add_vertex(mesh, points[i], ink);
    for (int i = 2; i < count; i++)
        mesh_triangle(mesh, first, first + i - 1, first + i);
}

void fill_rings(Mesh *mesh, const FillRing *rings, int ring_count, Ink ink) {
    Vec2Array contour = contour_join(rings, ring_count);
    if (contour.count >= 3) {
        int first = mesh->vertices.count;
        array_each(point, &contour)
            add_vertex(mesh, *point, ink);
        ears_clip(&contour, mesh, first);
    }
    array_free(&contour);
}

void fill_polygon(Mesh *mesh, const Vec2 *points, int count, Ink ink) {
    fill_rings(mesh, &(FillRing){points, count}, 1, ink);
}

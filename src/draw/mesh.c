#include "draw/mesh.h"

/* In logical pixels: a fifth of a real pixel at double density. */
static const double SCREEN_TOLERANCE = 0.1;
static const double WIDEST_CHORD = 45 * DEGREE;
static const double NARROWEST_CHORD = 0.25 * DEGREE;

int mesh_vertex(Mesh *mesh, Vec2 point, Vec2 texture, Ink ink) {
    Vec2 local = vec2_subtract(point, mesh->origin);
    Vertex vertex = {(float)local.x, (float)local.y, (float)texture.x, (float)texture.y, ink.colour, ink.material};
    array_push(&mesh->vertices, vertex);
    return mesh->vertices.count - 1;
}

void mesh_triangle(Mesh *mesh, int first, int second, int third) {
    array_push(&mesh->indices, (uint32_t)first);
    array_push(&mesh->indices, (uint32_t)second);
    array_push(&mesh->indices, (uint32_t)third);
}

void mesh_quad(Mesh *mesh, int first, int second, int third, int fourth) {
    mesh_triangle(mesh, first, second, third);
    mesh_triangle(mesh, first, third, fourth);
}

Vec2 mesh_point(const Mesh *mesh, int vertex) {
    return vec2_add(mesh->origin, (Vec2){mesh->vertices.items[vertex].x, mesh->vertices.items[vertex].y});
}

Box mesh_bounds(const Mesh *mesh) {
    Box bounds = box_empty();
    for (int i = 0; i < mesh->vertices.count; i++)
        bounds = box_include(bounds, mesh_point(mesh, i));
    return bounds;
}

double mesh_tolerance(const Mesh *mesh) {
    return mesh->tolerance > 0 ? mesh->tolerance : SCREEN_TOLERANCE;
}

int mesh_arc_pieces(const Mesh *mesh, double radius, double sweep) {
    double chord = clamp(2 * acos(clamp(1 - mesh_tolerance(mesh) / radius, 0, 1)), NARROWEST_CHORD, WIDEST_CHORD);
    return (int)greater(ceil(lesser(fabs(sweep), 2 * M_PI) / chord), 1);
}

void mesh_clear(Mesh *mesh) {
    array_clear(&mesh->vertices);
    array_clear(&mesh->indices);
}

void mesh_free(Mesh *mesh) {
    array_free(&mesh->vertices);
    array_free(&mesh->indices);
}

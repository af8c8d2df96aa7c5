/* Slow and obvious measurements of meshes, for the tessellator's tests. */
#pragma once

#include "unit.h"

#include "base/polygon.h"
#include "draw/mesh.h"

static inline void triangle_at(const Mesh *mesh, int first_index, Vec2 corners[3]) {
    for (int i = 0; i < 3; i++) {
        assert_in_range(mesh->indices.items[first_index + i], 0, mesh->vertices.count - 1);
        corners[i] = mesh_point(mesh, (int)mesh->indices.items[first_index + i]);
    }
}

/* How many triangles cover the point. */
static inline int coverage(const Mesh *mesh, Vec2 point) {
    int count = 0;
    for (int i = 0; i < mesh->indices.count; i += 3) {
        Vec2 corners[3];
        triangle_at(mesh, i, corners);
        count += ring_contains(corners, 3, point);
    }
    return count;
}

/* Empties the mesh and returns the area that it had, with overlaps counted twice. */
static inline double take_area(Mesh *mesh) {
    double area = 0;
    for (int i = 0; i < mesh->indices.count; i += 3) {
        Vec2 corners[3];
        triangle_at(mesh, i, corners);
        area += fabs(ring_area(corners, 3));
    }
    mesh_free(mesh);
    return area;
}

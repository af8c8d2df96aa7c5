/* Triangles or lines in space, each corner with a colour that already has the light in it. */
#pragma once

#include "base/colour.h"
#include "base/vec3.h"

typedef struct {
    float x, y, z; /* from the solid's origin */
    Colour colour;
} SolidVertex;

/* Zeroed, it is empty and ready. Every three vertices are a triangle, or else every two a line. */
typedef struct {
    Vec2 origin; /* keep it near the shapes, since vertices are only floats */
    ARRAY(SolidVertex) vertices;
} Solid;

static inline void solid_vertex(Solid *solid, Vec3 point, Colour colour) {
    SolidVertex vertex = {(float)(point.x - solid->origin.x), (float)(point.y - solid->origin.y), (float)point.z,
                          colour};
    array_push(&solid->vertices, vertex);
}

static inline Vec3 solid_point(const Solid *solid, int index) {
    const SolidVertex *vertex = &solid->vertices.items[index];
    return (Vec3){solid->origin.x + vertex->x, solid->origin.y + vertex->y, vertex->z};
}

/* Keeps the memory. */
static inline void solid_clear(Solid *solid, Vec2 origin) {
    solid->origin = origin;
    array_clear(&solid->vertices);
}

/* Multiplies all but its alpha. */
Colour colour_lit(Colour colour, double brightness);
/* Where a point's shadow falls on the ground. */
Vec3 solid_shadow_of(Vec3 point);

void solid_triangle(Solid *solid, Vec3 first, Vec3 second, Vec3 third, Colour colour);
/* Lit by the sun. Its corners run anticlockwise, seen from outside. */
void solid_face(Solid *solid, Vec3 first, Vec3 second, Vec3 third, Colour colour);
/* The twelve lines of a box. */
void solid_box_edges(Solid *solid, Box3 box, Colour colour);

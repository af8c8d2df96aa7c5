/* A batch of indexed triangles, which every shape is cut into. Later triangles cover earlier ones. Lengths are in the
 * mesh's own units: metres in the world, logical pixels on the screen. */
#pragma once

#include "base/colour.h"
#include "base/vec2.h"

/* A pattern that varies a colour's brightness. shaders/mesh.frag lists them in the same order. */
typedef enum {
    MATERIAL_FLAT,
    MATERIAL_ASPHALT,
    MATERIAL_PAVING,
    MATERIAL_GRASS,
    MATERIAL_WATER,
    MATERIAL_RAILWAY, /* Sleepers and rails, along a stroke or a ribbon. */
    MATERIAL_GLYPH,   /* Only for text: u and v are a place in the glyph atlas. */
    MATERIAL_PICTURE, /* Likewise in the picture atlas. */
} Material;

typedef struct {
    Colour colour;
    Material material;
} Ink;

typedef struct {
    float x, y; /* From the mesh's origin. */
    float u, v;
    Colour colour;
    uint32_t material;
} Vertex;

typedef ARRAY(uint32_t) IndexArray;

/* A zeroed mesh is empty and ready. */
typedef struct {
    Vec2 origin;      /* Keep it near the shapes, since vertices are only floats. */
    double tolerance; /* How far a curve may stray from its true place; 0 suits the screen. */
    ARRAY(Vertex) vertices;
    IndexArray indices;
} Mesh;

/* Returns the new vertex's index. */
int mesh_vertex(Mesh *mesh, Vec2 point, Vec2 texture, Ink ink);
void mesh_triangle(Mesh *mesh, int first, int second, int third);
/* The corners go round the quadrilateral, either way. */
void mesh_quad(Mesh *mesh, int first, int second, int third, int fourth);

Vec2 mesh_point(const Mesh *mesh, int vertex);
Box mesh_bounds(const Mesh *mesh);
double mesh_tolerance(const Mesh *mesh);
/* How many chords keep an arc within the mesh's tolerance. */
int mesh_arc_pieces(const Mesh *mesh, double radius, double sweep);

/* Keeps the origin, the tolerance and the memory. */
void mesh_clear(Mesh *mesh);
void mesh_free(Mesh *mesh);

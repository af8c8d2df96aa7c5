/* The shape of something drawn many times over, such as a vehicle. It is in metres in its own frame: x forward, y to
 * the left, and the origin at the middle of the rear axle. Each part has a role, which lets instances differ. */
#pragma once

#include "draw/mesh.h"

enum { MODEL_LAMP_CHANNELS = 8 };

/* shaders/model.vert lists them in the same order. */
typedef enum {
    ROLE_FIXED, /* Keeps its ink's colour. */
    ROLE_PAINT, /* Its ink multiplies the instance's paint: white for plain paint, grey for a darker panel. */
    ROLE_LAMP,  /* Its ink is the unlit colour. */
    ROLE_WHEEL, /* Steers about its pivot so as to roll along the instance's curve. */
    ROLE_PLEAT, /* Turns about the hitch, at its pivot's x, by the share of the instance's bend that is its y. */
} ModelRole;

typedef struct {
    ModelRole role;
    int channel; /* A lamp is lit by this bit of the instance's lamps. */
    Colour lit;
    Vec2 pivot;
} ModelPart;

/* A zeroed shape is empty and ready. */
typedef struct {
    double shadow_length; /* How far south-east the soft shadow falls, in metres; 0 for none. */
    Mesh mesh;
    ARRAY(ModelPart) parts;
    IntArray first_vertices; /* Of each part. */
} ModelShape;

/* Begins a part, and returns the mesh to draw it into. It covers earlier parts. Materials are ignored. */
Mesh *model_shape_part(ModelShape *shape, ModelPart part);
ModelPart model_shape_part_of(const ModelShape *shape, int vertex);
void model_shape_free(ModelShape *shape);

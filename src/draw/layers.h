/* Meshes by layer number, for painting in any order what must be drawn from the lowest layer up. */
#pragma once

#include "draw/mesh.h"

typedef struct {
    int number;
    Mesh *mesh;
} MeshLayer;

/* Zeroed layers are empty and ready. Each mesh takes their origin and tolerance. */
typedef struct {
    Vec2 origin;
    double tolerance;
    ARRAY(MeshLayer) used; /* Lowest first. */
} Layers;

/* Any number will do. The mesh stays where it is until the layers are freed. */
Mesh *layers_mesh(Layers *layers, int number);
void layers_free(Layers *layers);

#include "draw/model.h"

#include <assert.h>

/* In metres: under half a pixel at the closest zoom from which a whole bus can be seen. */
static const double MODEL_TOLERANCE = 0.004;

Mesh *model_shape_part(ModelShape *shape, ModelPart part) {
    assert(part.channel >= 0 && part.channel < MODEL_LAMP_CHANNELS);
    if (shape->mesh.tolerance <= 0)
        shape->mesh.tolerance = MODEL_TOLERANCE;
    array_push(&shape->parts, part);
    array_push(&shape->first_vertices, shape->mesh.vertices.count);
    return &shape->mesh;
}

ModelPart model_shape_part_of(const ModelShape *shape, int vertex) {
    for (int part = shape->parts.count - 1; part >= 0; part--)
        if (shape->first_vertices.items[part] <= vertex)
            return shape->parts.items[part];
    return (ModelPart){.role = ROLE_FIXED};
}

void model_shape_free(ModelShape *shape) {
    mesh_free(&shape->mesh);
    array_free(&shape->parts);
    array_free(&shape->first_vertices);
}

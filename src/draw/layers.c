#include "draw/layers.h"

Mesh *layers_mesh(Layers *layers, int number) {
    int index = 0;
    while (index < layers->used.count && layers->used.items[index].number < number)
        index++;
    if (index < layers->used.count && layers->used.items[index].number == number)
        return layers->used.items[index].mesh;

    Mesh *mesh = NEW(Mesh);
    *mesh = (Mesh){.origin = layers->origin, .tolerance = layers->tolerance};
    array_insert(&layers->used, index, (MeshLayer){number, mesh});
    return mesh;
}

void layers_free(Layers *layers) {
    array_each(layer, &layers->used) {
        mesh_free(layer->mesh);
        free(layer->mesh);
    }
    array_free(&layers->used);
}

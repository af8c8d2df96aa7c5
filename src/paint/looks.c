#include "paint/looks.h"

#include "draw/shapes.h"

ModelShape look_plain_shape(Body body) {
    static const Ink WHITE = {{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}, MATERIAL_FLAT};
    ModelShape shape = {0};
    Box box = {{-body.back, -body.width / 2}, {body.front, body.width / 2}};
    fill_box(model_shape_part(&shape, (ModelPart){.role = ROLE_PAINT}), box, 0, WHITE);
    return shape;
}

static void free_each(LookArray *looks) {
    array_each(look, looks) {
        model_shape_free(&look->shape);
        array_free(&look->paints);
    }
    array_free(looks);
}

static void free_wardrobe(Wardrobe *wardrobe) {
    array_each(looks, wardrobe)
        free_each(looks);
    array_free(wardrobe);
}

void looks_free(Looks *looks) {
    free_wardrobe(&looks->kinds);
    free_wardrobe(&looks->props);
    free_wardrobe(&looks->walkers);
    free_each(&looks->signs);
}

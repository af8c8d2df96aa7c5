#include "render/pictures.h"

#include "draw/shapes.h"
#include "render/renderer_state.h"

#include <assert.h>

enum { COLUMNS = 4, ROWS = MOST_PICTURES / COLUMNS };

static void create_atlas(Renderer *renderer) {
    glGenTextures(1, &renderer->picture_atlas);
    glBindTexture(GL_TEXTURE_2D, renderer->picture_atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, COLUMNS * PICTURE_WIDTH, ROWS * PICTURE_HEIGHT, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
}

/* The atlas has a texture unit to itself, and stays bound there. */
void picture_set(Renderer *renderer, int slot, const Image *image) {
    assert(slot < MOST_PICTURES && image->width == PICTURE_WIDTH && image->height == PICTURE_HEIGHT);
    glActiveTexture(GL_TEXTURE0 + PICTURE_UNIT);
    if (!renderer->picture_atlas)
        create_atlas(renderer);
    glTexSubImage2D(GL_TEXTURE_2D, 0, slot % COLUMNS * PICTURE_WIDTH, slot / COLUMNS * PICTURE_HEIGHT, PICTURE_WIDTH,
                    PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glActiveTexture(GL_TEXTURE0);
}

/* It keeps a texel inside its slot, so that none of a neighbour is blended in. */
void picture_draw(Mesh *mesh, int slot, Box box, double corner_radius) {
    int first = mesh->vertices.count;
    int row = slot / COLUMNS;
    Vec2 corner = {slot % COLUMNS * PICTURE_WIDTH + 1, row * PICTURE_HEIGHT + 1};
    fill_box(mesh, box, corner_radius, (Ink){{UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}, MATERIAL_PICTURE});
    for (int i = first; i < mesh->vertices.count; i++) {
        Vec2 within = vec2_subtract(mesh_point(mesh, i), box.low);
        mesh->vertices.items[i].u = (float)(corner.x + (PICTURE_WIDTH - 2) * within.x / (box.high.x - box.low.x));
        mesh->vertices.items[i].v = (float)(corner.y + (PICTURE_HEIGHT - 2) * within.y / (box.high.y - box.low.y));
    }
}

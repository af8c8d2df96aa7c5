#include "render/models.h"

#include "render/renderer_state.h"

/* The attribute locations of shaders/model.vert. */
enum { AT_POSITION, AT_PIVOT, AT_COLOUR, AT_LIT, AT_ROLE, AT_POSE, AT_SCALE, AT_PAINT, AT_LAMPS };

/* One more role, for the quad that is put under every shape. Its pivot holds half the size of the shadow. */
enum { ROLE_SHADOW = ROLE_PLEAT + 1 };

typedef struct {
    float x, y;
    float pivot_x, pivot_y;
    Colour colour, lit;
    uint16_t role, channel;
} ModelVertex;

typedef struct {
    float x, y; /* From the camera. */
    float heading, curvature;
    float scale, bend;
    Colour paint; /* Its alpha is the whole instance's. */
    uint32_t lamps;
} PackedInstance;

typedef ARRAY(ModelVertex) ModelVertexArray;

struct Model {
    Renderer *renderer;
    GLuint vertex_array, vertex_buffer, index_buffer, instance_buffer;
    int index_count;
    double shadow_length;
    Vec2 shadow_centre;
    double reach; /* From the origin to the furthest thing drawn. */
    ARRAY(PackedInstance) visible;
};

/* What takes paint, if anything does, for a drawbar or a mirror casts no shadow to speak of. Lamps never count, since
 * their glow may reach well beyond the body. */
static Box body_bounds(const ModelShape *shape) {
    Box painted = box_empty();
    Box solid = box_empty();
    for (int i = 0; i < shape->mesh.vertices.count; i++) {
        ModelRole role = model_shape_part_of(shape, i).role;
        if (role == ROLE_PAINT)
            painted = box_include(painted, mesh_point(&shape->mesh, i));
        if (role != ROLE_LAMP)
            solid = box_include(solid, mesh_point(&shape->mesh, i));
    }
    return box_is_empty(painted) ? solid : painted;
}

static void add_shadow(Model *model, Box body, ModelVertexArray *vertices, IndexArray *indices) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint32_t TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    model->shadow_centre = box_centre(body);
    Vec2 half_size = vec2_subtract(body.high, model->shadow_centre);
    for (int i = 0; i < COUNT_OF(CORNERS); i++) {
        ModelVertex vertex = {
            .x = (float)(CORNERS[i].x * (half_size.x + model->shadow_length)),
            .y = (float)(CORNERS[i].y * (half_size.y + model->shadow_length)),
            .pivot_x = (float)half_size.x,
            .pivot_y = (float)half_size.y,
            .role = ROLE_SHADOW,
        };
        array_push(vertices, vertex);
    }
    for (int i = 0; i < COUNT_OF(TRIANGLES); i++)
        array_push(indices, TRIANGLES[i]);
}

static void add_shape(Model *model, const ModelShape *shape, ModelVertexArray *vertices, IndexArray *indices) {
    for (int i = 0; i < shape->mesh.indices.count; i++)
        array_push(indices, (uint32_t)vertices->count + shape->mesh.indices.items[i]);
    for (int i = 0; i < shape->mesh.vertices.count; i++) {
        ModelPart part = model_shape_part_of(shape, i);
        Vec2 point = mesh_point(&shape->mesh, i);
        ModelVertex vertex = {
            .x = (float)point.x,
            .y = (float)point.y,
            .pivot_x = (float)part.pivot.x,
            .pivot_y = (float)part.pivot.y,
            .colour = shape->mesh.vertices.items[i].colour,
            .lit = part.lit,
            .role = (uint16_t)part.role,
            .channel = (uint16_t)part.channel,
        };
        array_push(vertices, vertex);
        model->reach = greater(model->reach, vec2_length(point) + 2 * model->shadow_length);
    }
}

static void upload_shape(Model *model, const ModelVertexArray *vertices, const IndexArray *indices) {
    const size_t stride = sizeof(ModelVertex);
    glGenBuffers(1, &model->vertex_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, model->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, vertices->count * (GLsizeiptr)stride, vertices->items, GL_STATIC_DRAW);
    render_attribute(AT_POSITION, 2, GL_FLOAT, stride, offsetof(ModelVertex, x));
    render_attribute(AT_PIVOT, 2, GL_FLOAT, stride, offsetof(ModelVertex, pivot_x));
    render_attribute(AT_COLOUR, 4, GL_UNSIGNED_BYTE, stride, offsetof(ModelVertex, colour));
    render_attribute(AT_LIT, 4, GL_UNSIGNED_BYTE, stride, offsetof(ModelVertex, lit));
    render_attribute(AT_ROLE, 2, GL_UNSIGNED_SHORT, stride, offsetof(ModelVertex, role));

    glGenBuffers(1, &model->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices->count * (GLsizeiptr)sizeof(uint32_t), indices->items,
                 GL_STATIC_DRAW);
    model->index_count = indices->count;
}

static void create_instance_buffer(Model *model) {
    const size_t stride = sizeof(PackedInstance);
    glGenBuffers(1, &model->instance_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, model->instance_buffer);
    render_attribute(AT_POSE, 4, GL_FLOAT, stride, offsetof(PackedInstance, x));
    render_attribute(AT_SCALE, 2, GL_FLOAT, stride, offsetof(PackedInstance, scale));
    render_attribute(AT_PAINT, 4, GL_UNSIGNED_BYTE, stride, offsetof(PackedInstance, paint));
    render_attribute(AT_LAMPS, 1, GL_UNSIGNED_INT, stride, offsetof(PackedInstance, lamps));
    for (GLuint location = AT_POSE; location <= AT_LAMPS; location++)
        glVertexAttribDivisor(location, 1);
}

Model *model_create(Renderer *renderer, const ModelShape *shape) {
    Model *model = NEW(Model);
    *model = (Model){.renderer = renderer, .shadow_length = greater(shape->shadow_length, 0)};
    ModelVertexArray vertices = {0};
    IndexArray indices = {0};
    Box body = body_bounds(shape);
    if (model->shadow_length > 0 && !box_is_empty(body))
        add_shadow(model, body, &vertices, &indices);
    add_shape(model, shape, &vertices, &indices);

    glGenVertexArrays(1, &model->vertex_array);
    glBindVertexArray(model->vertex_array);
    upload_shape(model, &vertices, &indices);
    create_instance_buffer(model);
    array_free(&vertices);
    array_free(&indices);
    return model;
}

void model_destroy(Model *model) {
    if (!model)
        return;
    const GLuint buffers[] = {model->vertex_buffer, model->index_buffer, model->instance_buffer};
    glDeleteBuffers(COUNT_OF(buffers), buffers);
    glDeleteVertexArrays(1, &model->vertex_array);
    array_free(&model->visible);
    free(model);
}

static void gather_visible(Model *model, const ModelInstance *instances, int count) {
    const Camera *camera = &model->renderer->camera;
    Box view = camera_visible(camera);
    array_clear(&model->visible);
    for (int i = 0; i < count; i++) {
        const ModelInstance *instance = &instances[i];
        double scale = instance->scale > 0 ? instance->scale : 1;
        if (!box_overlaps(view, box_around(instance->position, model->reach * scale)))
            continue;
        PackedInstance packed = {
            .x = (float)(instance->position.x - camera->centre.x),
            .y = (float)(instance->position.y - camera->centre.y),
            .heading = (float)angle_wrap(instance->heading),
            .curvature = (float)instance->curvature,
            .scale = (float)scale,
            .bend = (float)instance->bend,
            .paint = instance->paint,
            .lamps = instance->lamps,
        };
        packed.paint.alpha = (uint8_t)lround(UINT8_MAX * (1 - clamp(instance->fade, 0, 1)));
        array_push(&model->visible, packed);
    }
}

void model_draw(Model *model, const ModelInstance *instances, int count) {
    gather_visible(model, instances, count);
    if (model->visible.count == 0 || model->index_count == 0)
        return;
    GLuint program = model->renderer->shaders.programs[PROGRAM_MODEL];
    renderer_use_world_program(model->renderer, program);
    shader_set_number(program, "shadow_length", model->shadow_length);
    shader_set_vec2(program, "shadow_centre", model->shadow_centre);
    glBindVertexArray(model->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, model->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, model->visible.count * (GLsizeiptr)sizeof(PackedInstance), model->visible.items,
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, model->index_count, GL_UNSIGNED_INT, NULL, model->visible.count);
    renderer_count_draw(model->renderer, (long)model->index_count * model->visible.count);
}

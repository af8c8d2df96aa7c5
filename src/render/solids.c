#include "render/solids.h"

#include "render/renderer_state.h"

/* The attribute locations of shaders/solid.vert. */
enum { AT_POSITION, AT_COLOUR };

struct SolidBuffer {
    Renderer *renderer;
    GLuint vertex_array, vertex_buffer;
    int count;
    Vec2 origin;
};

SolidBuffer *solid_buffer_create(Renderer *renderer) {
    SolidBuffer *buffer = NEW(SolidBuffer);
    buffer->renderer = renderer;
    glGenVertexArrays(1, &buffer->vertex_array);
    glGenBuffers(1, &buffer->vertex_buffer);
    glBindVertexArray(buffer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertex_buffer);
    render_attribute(AT_POSITION, 3, GL_FLOAT, sizeof(SolidVertex), offsetof(SolidVertex, x));
    render_attribute(AT_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(SolidVertex), offsetof(SolidVertex, colour));
    return buffer;
}

void solid_buffer_destroy(SolidBuffer *buffer) {
    if (!buffer)
        return;
    glDeleteBuffers(1, &buffer->vertex_buffer);
    glDeleteVertexArrays(1, &buffer->vertex_array);
    free(buffer);
}

void solid_buffer_fill(SolidBuffer *buffer, const Solid *solid) {
    buffer->count = solid->vertices.count;
    buffer->origin = solid->origin;
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, buffer->count * (GLsizeiptr)sizeof(SolidVertex), solid->vertices.items,
                 GL_DYNAMIC_DRAW);
}

void solids_begin(Renderer *renderer) {
    frame_attach_depth(&renderer->frame);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void solids_end(void) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    frame_detach_depth();
}

static void set_vec3(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), (float)value.x, (float)value.y, (float)value.z);
}

void solid_buffer_draw(const SolidBuffer *buffer, const Eye *eye, SolidStyle style) {
    if (buffer->count == 0)
        return;
    GLuint program = buffer->renderer->shaders.programs[PROGRAM_SOLID];
    Vec3 origin = vec3_above(buffer->origin, 0);
    float matrix[16];
    eye_matrix(eye, origin, matrix);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_FALSE, matrix);
    set_vec3(program, "eye", vec3_subtract(eye->position, origin));
    set_vec3(program, "haze", vec3_scale((Vec3){style.haze.red, style.haze.green, style.haze.blue}, 1.0 / UINT8_MAX));
    shader_set_vec2(program, "origin", buffer->origin);
    shader_set_number(program, "visibility", style.visibility);
    shader_set_number(program, "mottling", style.mottling);
    (style.is_backdrop ? glDisable : glEnable)(GL_DEPTH_TEST);
    (style.is_closed ? glEnable : glDisable)(GL_CULL_FACE);
    glBindVertexArray(buffer->vertex_array);
    glDrawArrays(style.is_lines ? GL_LINES : GL_TRIANGLES, 0, buffer->count);
    renderer_count_draw(buffer->renderer, style.is_lines ? 0 : buffer->count);
}

#include "render/renderer_state.h"

#include "draw/fill.h"

enum { USUAL_SAMPLES = 4 };

/* Materials repeat after this many metres, as in shaders/mesh.frag, so floats can place them exactly anywhere. */
static const double PATTERN_PERIOD = 4096;

void render_attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride, render_offset(offset));
}

void render_vertex_attributes(size_t stride) {
    render_attribute(MESH_POSITION, 2, GL_FLOAT, stride, offsetof(Vertex, x));
    render_attribute(MESH_TEXTURE, 2, GL_FLOAT, stride, offsetof(Vertex, u));
    render_attribute(MESH_COLOUR, 4, GL_UNSIGNED_BYTE, stride, offsetof(Vertex, colour));
    render_attribute(MESH_MATERIAL, 1, GL_UNSIGNED_INT, stride, offsetof(Vertex, material));
}

static void create_buffers(Renderer *renderer) {
    glGenVertexArrays(1, &renderer->vertex_array);
    glGenBuffers(1, &renderer->vertex_buffer);
    glGenBuffers(1, &renderer->index_buffer);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->index_buffer);
    render_vertex_attributes(sizeof(Vertex));
}

Renderer *renderer_create(const RendererDef *def, Error *error) {
    if (gladLoadGL(def->find_gl_function) < GLAD_MAKE_VERSION(3, 3)) {
        error_set(error, "the graphics driver does not provide OpenGL 3.3");
        return NULL;
    }
    Renderer *renderer = NEW(Renderer);
    renderer->frame = frame_create(def->samples > 0 ? def->samples : USUAL_SAMPLES);
    renderer->shaders = shaders_create(def->shader_folder);
    renderer->glyphs = glyphs_create(error);
    create_buffers(renderer);
    if (renderer->glyphs && shaders_load(&renderer->shaders, error))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteBuffers(1, &renderer->vertex_buffer);
    glDeleteBuffers(1, &renderer->index_buffer);
    glDeleteTextures(1, &renderer->picture_atlas);
    glDeleteQueries(1, &renderer->empty_query);
    mesh_free(&renderer->ground);
    glyphs_destroy(renderer->glyphs);
    shaders_free(&renderer->shaders);
    frame_free(&renderer->frame);
    free(renderer);
}

bool renderer_reload_shaders(Renderer *renderer, Error *error) {
    return shaders_load(&renderer->shaders, error);
}

const char *renderer_shader_path(const Renderer *renderer, int index) {
    return index >= 0 && index < SHADER_FILE_COUNT ? renderer->shaders.paths[index] : NULL;
}

void renderer_set_samples(Renderer *renderer, int samples) {
    frame_free(&renderer->frame);
    renderer->frame = frame_create(samples);
}

/* The driver drops whatever is drawn on condition that a query, which saw nothing, saw something. */
void renderer_skip_drawing(Renderer *renderer) {
    glGenQueries(1, &renderer->empty_query);
    glBeginQuery(GL_SAMPLES_PASSED, renderer->empty_query);
    glEndQuery(GL_SAMPLES_PASSED);
    glBeginConditionalRender(renderer->empty_query, GL_QUERY_WAIT);
}

void renderer_aim(Renderer *renderer, const Camera *camera) {
    renderer->camera = *camera;
}

static void fill_ground(Renderer *renderer, Ink ink) {
    Box box = box_grow(camera_visible(&renderer->camera), 1 / renderer->camera.pixels_per_metre);
    const Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    ink.colour.alpha = UINT8_MAX;
    mesh_clear(&renderer->ground);
    renderer->ground.origin = renderer->camera.centre;
    fill_convex(&renderer->ground, corners, COUNT_OF(corners), ink);
    glDisable(GL_BLEND);
    renderer_draw_world(renderer, &renderer->ground);
}

bool renderer_begin(Renderer *renderer, const Camera *camera, Ink ground, Error *error) {
    if (!frame_begin(&renderer->frame, vec2_scale(camera->viewport, camera->density), error))
        return false;
    renderer->camera = *camera;
    renderer->statistics = (RenderStatistics){0};
    fill_ground(renderer, ground);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return true;
}

void renderer_use_world_program(const Renderer *renderer, GLuint program) {
    double real_pixels_per_metre = renderer->camera.pixels_per_metre * renderer->camera.density;
    Vec2 scale = {2 * real_pixels_per_metre / renderer->frame.width,
                  2 * real_pixels_per_metre / renderer->frame.height};
    glUseProgram(program);
    shader_set_vec2(program, "to_frame", scale);
    shader_set_number(program, "pixel_size", 1 / real_pixels_per_metre);
}

Vec2 renderer_pattern_centre(const Renderer *renderer) {
    Vec2 centre = renderer->camera.centre;
    return (Vec2){remainder(centre.x, PATTERN_PERIOD), remainder(centre.y, PATTERN_PERIOD)};
}

void renderer_use_world_meshes(const Renderer *renderer, Vec2 origin) {
    GLuint program = renderer->shaders.programs[PROGRAM_MESH];
    Vec2 centre = renderer->camera.centre;
    renderer_use_world_program(renderer, program);
    shader_set_vec2(program, "origin", vec2_subtract(origin, centre));
    shader_set_vec2(program, "origin_chunk", (Vec2){0, 0});
    shader_set_vec2(program, "pattern_centre", renderer_pattern_centre(renderer));
}

static void use_screen_meshes(const Renderer *renderer, Vec2 origin) {
    GLuint program = renderer->shaders.programs[PROGRAM_MESH];
    double density = renderer->camera.density;
    Vec2 half_size = {renderer->frame.width / (2 * density), renderer->frame.height / (2 * density)};
    glUseProgram(program);
    shader_set_vec2(program, "to_frame", (Vec2){1 / half_size.x, -1 / half_size.y});
    shader_set_number(program, "pixel_size", 1 / density);
    shader_set_vec2(program, "origin", vec2_subtract(origin, half_size));
    shader_set_vec2(program, "origin_chunk", (Vec2){0, 0});
    shader_set_vec2(program, "pattern_centre", half_size);
    glUniform1i(glGetUniformLocation(program, "picture_atlas"), PICTURE_UNIT);
}

void renderer_count_draw(Renderer *renderer, long indices) {
    renderer->statistics.draw_calls++;
    renderer->statistics.triangles += indices / 3;
}

void renderer_draw_mesh(Renderer *renderer, const Mesh *mesh) {
    if (mesh->indices.count == 0)
        return;
    glyphs_bind(renderer->glyphs);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertices.count * (GLsizeiptr)sizeof(Vertex), mesh->vertices.items,
                 GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.count * (GLsizeiptr)sizeof(uint32_t), mesh->indices.items,
                 GL_STREAM_DRAW);
    glVertexAttrib2f(MESH_CHUNK, 0, 0);
    glDrawElements(GL_TRIANGLES, mesh->indices.count, GL_UNSIGNED_INT, NULL);
    renderer_count_draw(renderer, mesh->indices.count);
}

void renderer_draw_world(Renderer *renderer, const Mesh *mesh) {
    renderer_use_world_meshes(renderer, mesh->origin);
    renderer_draw_mesh(renderer, mesh);
}

void renderer_draw_screen(Renderer *renderer, const Mesh *mesh) {
    use_screen_meshes(renderer, mesh->origin);
    renderer_draw_mesh(renderer, mesh);
}

void renderer_end(Renderer *renderer) {
    frame_resolve(&renderer->frame);
    glyphs_make_room(renderer->glyphs);
}

void renderer_present(const Renderer *renderer) {
    frame_present(&renderer->frame);
}

Image renderer_read(const Renderer *renderer) {
    return frame_read(&renderer->frame);
}

RenderStatistics renderer_statistics(const Renderer *renderer) {
    return renderer->statistics;
}

/* What a renderer holds, and the steps that its kinds of drawing share. Only this folder includes it. */
#pragma once

#include "render/frame.h"
#include "render/glyphs.h"
#include "render/renderer.h"
#include "render/shaders.h"

/* The attribute locations of shaders/mesh.vert. */
enum { MESH_POSITION, MESH_TEXTURE, MESH_COLOUR, MESH_MATERIAL, MESH_CHUNK };

enum { PICTURE_UNIT = 1 };

struct Renderer {
    Shaders shaders;
    Frame frame;
    Glyphs *glyphs;
    GLuint picture_atlas; /* 0 until there is a picture */
    GLuint empty_query;   /* 0 unless drawing is being skipped */
    Camera camera;
    RenderStatistics statistics;

    /* Refilled for each mesh that is drawn only once. */
    GLuint vertex_array, vertex_buffer, index_buffer;
    Mesh ground;
};

/* GL takes offsets into its buffers as pointers. */
static inline const void *render_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

/* Points an attribute at a field of the bound buffer's items. Bytes are read as shares of 255. */
void render_attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset);
/* Describes buffer items of `stride` bytes that begin with a Vertex. */
void render_vertex_attributes(size_t stride);

/* Selects a program and gives it the scale from metres to the frame. */
void renderer_use_world_program(const Renderer *renderer, GLuint program);
/* Selects the mesh program, for vertices that are measured from `origin` in the world. */
void renderer_use_world_meshes(const Renderer *renderer, Vec2 origin);
void renderer_count_draw(Renderer *renderer, long indices);
/* With the program that is in use. */
void renderer_draw_mesh(Renderer *renderer, const Mesh *mesh);
/* The middle of the view, as patterns take it. */
Vec2 renderer_pattern_centre(const Renderer *renderer);

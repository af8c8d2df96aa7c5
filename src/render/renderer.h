/* Draws frames with GL 3.3, the same way with or without a window. It knows nothing of what the shapes stand for.
 * Between renderer_begin and renderer_end, whatever is drawn later covers what was drawn earlier. */
#pragma once

#include "draw/camera.h"
#include "draw/mesh.h"
#include "raster/image.h"

typedef struct Renderer Renderer;

typedef void (*RendererGlFunction)(void);

typedef struct {
    RendererGlFunction (*find_gl_function)(const char *name);
    const char *shader_folder;
    int samples; /* For anti-aliasing: 1 turns it off, and 0 means 4. */
} RendererDef;

/* Counted since the frame began. */
typedef struct {
    int draw_calls;
    long triangles;
    int chunks_visible;
    int chunks_painted;
} RenderStatistics;

/* Needs a current GL context, which must outlive it. NULL on failure. */
Renderer *renderer_create(const RendererDef *def, Error *error);
void renderer_destroy(Renderer *renderer);

/* On failure the old shaders stay in use. */
bool renderer_reload_shaders(Renderer *renderer, Error *error);
/* The files to watch: one for each index from 0, and then NULL. */
const char *renderer_shader_path(const Renderer *renderer, int index);

/* For anti-aliasing, from the next frame on. */
void renderer_set_samples(Renderer *renderer, int samples);
/* From now on frames are made as ever, but the driver draws nothing: for timing all that comes before it. */
void renderer_skip_drawing(Renderer *renderer);

/* Lets text be laid out for the next frame before that begins. */
void renderer_aim(Renderer *renderer, const Camera *camera);
/* Starts a frame of the camera's size, filled with `ground`. It fails, and nothing may be drawn, if the frame is too
 * large for the driver. */
bool renderer_begin(Renderer *renderer, const Camera *camera, Ink ground, Error *error);
/* Each is one draw call. World meshes are in metres, and screen meshes in logical pixels. */
void renderer_draw_world(Renderer *renderer, const Mesh *mesh);
void renderer_draw_screen(Renderer *renderer, const Mesh *mesh);
void renderer_end(Renderer *renderer);

/* Copies the last frame to the window, ready for it to swap. */
void renderer_present(const Renderer *renderer);
/* The last frame's real pixels. The caller frees the image. */
Image renderer_read(const Renderer *renderer);
RenderStatistics renderer_statistics(const Renderer *renderer);

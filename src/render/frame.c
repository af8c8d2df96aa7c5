#include "render/frame.h"

enum { WINDOW_FRAMEBUFFER = 0 };

static FrameSurface create_surface(void) {
    FrameSurface surface;
    glGenFramebuffers(1, &surface.framebuffer);
    glGenRenderbuffers(1, &surface.storage);
    return surface;
}

static void free_surface(const FrameSurface *surface) {
    glDeleteFramebuffers(1, &surface->framebuffer);
    glDeleteRenderbuffers(1, &surface->storage);
}

static bool size_surface(const FrameSurface *surface, int width, int height, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, surface->storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, GL_RGBA8, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, surface->storage);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

Frame frame_create(int samples) {
    GLint most_samples;
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    Frame frame = {.samples = samples < most_samples ? samples : most_samples};
    frame.drawn = create_surface();
    frame.resolved = create_surface();
    return frame;
}

void frame_free(Frame *frame) {
    free_surface(&frame->drawn);
    free_surface(&frame->resolved);
    glDeleteRenderbuffers(1, &frame->depths);
}

static bool resize(Frame *frame, double width, double height, Error *error) {
    GLint longest_side;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longest_side);
    if (width > longest_side || height > longest_side)
        return error_set(error, "cannot draw %.0f by %.0f pixels: the driver's limit is %d a side", width, height,
                         longest_side);
    frame->depths_fit = false;
    frame->width = (int)width;
    frame->height = (int)height;
    if (size_surface(&frame->drawn, frame->width, frame->height, frame->samples) &&
        size_surface(&frame->resolved, frame->width, frame->height, 1))
        return true;
    frame->width = 0;
    frame->height = 0;
    return error_set(error, "cannot draw %.0f by %.0f pixels: the driver has no room for them", width, height);
}

bool frame_begin(Frame *frame, Vec2 size, Error *error) {
    double width = greater(round(size.x), 1);
    double height = greater(round(size.y), 1);
    if ((width != frame->width || height != frame->height) && !resize(frame, width, height, error))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, frame->drawn.framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    return true;
}

void frame_attach_depth(Frame *frame) {
    if (!frame->depths)
        glGenRenderbuffers(1, &frame->depths);
    glBindRenderbuffer(GL_RENDERBUFFER, frame->depths);
    if (!frame->depths_fit)
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, frame->samples > 1 ? frame->samples : 0, GL_DEPTH_COMPONENT24,
                                         frame->width, frame->height);
    frame->depths_fit = true;
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, frame->depths);
}

void frame_detach_depth(void) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
}

static void copy(const Frame *frame, GLuint from, GLuint to) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, frame->width, frame->height, 0, 0, frame->width, frame->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void frame_resolve(const Frame *frame) {
    copy(frame, frame->drawn.framebuffer, frame->resolved.framebuffer);
}

void frame_present(const Frame *frame) {
    copy(frame, frame->resolved.framebuffer, WINDOW_FRAMEBUFFER);
}

Image frame_read(const Frame *frame) {
    Image image = image_create(frame->width, frame->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame->resolved.framebuffer);
    /* GL counts rows from the bottom. */
    for (int y = 0; y < image.height; y++)
        glReadPixels(0, image.height - 1 - y, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, image_pixel(&image, 0, y));
    return image;
}

/* The off-screen surface that every frame is drawn on: multisampled, then resolved to plain pixels. */
#pragma once

#include "base/vec2.h"
#include "raster/image.h"

#include <glad/gl.h>

typedef struct {
    GLuint framebuffer, storage;
} FrameSurface;

typedef struct {
    int width, height; /* In real pixels. */
    int samples;
    FrameSurface drawn, resolved;
    GLuint depths; /* 0 until they are first attached */
    bool depths_fit;
} Frame;

Frame frame_create(int samples);
void frame_free(Frame *frame);

/* Resizes the frame if need be, and directs drawing to it. */
bool frame_begin(Frame *frame, Vec2 size, Error *error);
/* For a part of a frame. Flat pictures are quicker without. */
void frame_attach_depth(Frame *frame);
void frame_detach_depth(void);
void frame_resolve(const Frame *frame);
void frame_present(const Frame *frame);
Image frame_read(const Frame *frame);

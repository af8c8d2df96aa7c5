/* Draws solids in perspective, where the nearer hides the further. */
#pragma once

#include "draw/perspective.h"
#include "draw/solid.h"
#include "render/renderer.h"

/* A solid's vertices, on the graphics card. */
typedef struct SolidBuffer SolidBuffer;

typedef struct {
    bool is_lines;
    bool is_backdrop; /* it hides nothing that is drawn later */
    bool is_closed;   /* its faces are not drawn from behind */
    Colour haze;
    double visibility; /* m at which little is left to see; 0 for no haze */
    double mottling;   /* the share by which its brightness varies from place to place */
} SolidStyle;

/* Destroy it before its renderer. */
SolidBuffer *solid_buffer_create(Renderer *renderer);
void solid_buffer_destroy(SolidBuffer *buffer);
void solid_buffer_fill(SolidBuffer *buffer, const Solid *solid);

/* Solids are drawn between these two, within a frame. */
void solids_begin(Renderer *renderer);
void solids_end(void);
void solid_buffer_draw(const SolidBuffer *buffer, const Eye *eye, SolidStyle style);

/* Shapes that are sent to the graphics card once and drawn many times over, each instance with its own pose, paint,
 * lamps and steering. */
#pragma once

#include "draw/model.h"
#include "render/renderer.h"

typedef struct Model Model;

typedef struct {
    Vec2 position; /* Of the shape's origin. */
    double heading;
    double curvature; /* Of the path that the origin follows, per metre, positive to the left. */
    double bend;      /* From its heading to that of its trailer. */
    double scale;     /* 0 means 1. */
    double fade;      /* 0 is solid and 1 unseen. */
    Colour paint;     /* Its alpha is ignored. */
    uint8_t lamps;    /* A bit for each lit channel. */
} ModelInstance;

/* Copies the shape. Destroy the model before its renderer. */
Model *model_create(Renderer *renderer, const ModelShape *shape);
void model_destroy(Model *model);

/* Draws those in view, with their shadows, in one draw call. */
void model_draw(Model *model, const ModelInstance *instances, int count);

/* Where a tilted camera stands, and what it sees from there. */
#pragma once

#include "base/vec3.h"
#include "draw/camera.h"

typedef struct {
    Vec3 position;
    Vec3 right, up, forward;
    double focal_length; /* logical pixels */
    double distance;     /* to what it looks at */
    Vec2 viewport;
} Eye;

/* It stands where the camera's centre is seen at the camera's zoom, but never below the ground. */
Eye eye_of(const Camera *camera);
/* The point under a pixel that is so far ahead. */
Vec3 eye_to_space(const Eye *eye, Vec2 screen, double depth);
/* From points that are measured from `origin` to GL's clip space, column by column. */
void eye_matrix(const Eye *eye, Vec3 origin, float matrix[16]);

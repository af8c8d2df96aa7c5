/* Between a plane's coordinates and the globe's: longitude as x and latitude as y, in degrees of WGS 84. */
#pragma once

#include "base/error.h"
#include "base/vec2.h"

/* Both functions give a point that is not finite where there is none. */
typedef struct {
    void *context;
    Vec2 (*to_degrees)(void *context, Vec2 point);
    Vec2 (*from_degrees)(void *context, Vec2 degrees);
} Globe;

/* For a coordinate system in any form that PROJ reads, such as "EPSG:26912" or WKT. Close only what this opens. */
bool globe_open(Globe *globe, const char *crs, Error *error);
void globe_close(Globe *globe);

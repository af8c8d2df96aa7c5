/* Runs a fluid's passes as fragment shaders on float textures. Use it only between frames. */
#pragma once

#include "fluid/fluid.h"
#include "render/renderer.h"

/* NULL on failure. Destroy it before the renderer. */
Device *fluid_device_create(const Renderer *renderer, Error *error);
void fluid_device_destroy(Device *device);
/* Whether GL is drawn by the processor, which does better to run the fluid itself. */
bool fluid_device_is_software(void);

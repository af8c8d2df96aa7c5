/* Draws a world's fluids, and steps those whose back end is GL. */
#pragma once

#include "render/renderer.h"
#include "sim/fluids.h"

enum { MOST_FLUID_SHADES = 12, FLUID_TEXTURES = 6 };
/* As in shaders/fluid.frag. */
typedef enum { SHOW_GLOW, SHOW_DYE, SHOW_SPEED, SHOW_PRESSURE, SHOW_CURL, SHOW_COUNT } FluidShow;

/* Zeroed, it asks for nothing. */
typedef struct {
    bool wanted;
    FluidField field;
    int count; /* of shades for that field; with none, the first three dyes glow red, green and blue */
    Colour colours[MOST_FLUID_SHADES];
    double limits[MOST_FLUID_SHADES];
    bool smooth; /* the colours lie at their limits and blend, and are not bands below them */
    double scale;
    Colour wall;
} FluidLook;

/* Zeroed, it is ready. It asks GL for nothing until there is a fluid. */
typedef struct {
    Device *device;
    unsigned programs[SHOW_COUNT], vertex_array, textures[FLUID_TEXTURES];
} FluidPictures;

typedef struct {
    Renderer *renderer;
    Fluids *fluids;
    const FluidLook *looks; /* NULL, or one for each fluid */
    double time;            /* that is shown */
    bool interactive;
    bool is_held; /* the fluids may only be looked at */
} FluidMoment;

FluidLook fluid_usual_look(void);

void fluid_pictures_free(FluidPictures *pictures);
/* Before a frame begins. It fails if a shader does. */
bool fluid_pictures_prepare(FluidPictures *pictures, const FluidMoment *moment, Error *error);
void fluid_pictures_draw(const FluidPictures *pictures, const FluidMoment *moment);

/* The dark, and the lights that show through it: windows, street lamps and the lamps of vehicles. They make one mesh,
 * which is drawn over the finished map. */
#pragma once

#include "draw/camera.h"
#include "draw/mesh.h"
#include "paint/sprites.h"

/* Zeroed, it is broad day. */
typedef struct {
    double darkness; /* up to 1 */
    double windows;  /* the share of them that are lit */
} Night;

typedef struct {
    Pose pose;     /* on its wall, facing out */
    double waking; /* it is lit while the share of lit windows is above this */
} WindowLight;

/* Start zeroed. The lights that stand still are found for the ground about the view, and kept while that will do. */
typedef struct {
    Mesh mesh;
    Night night;
    double pixel; /* m */
    Box surveyed;
    uint64_t map_state;
    bool is_sparse; /* it was surveyed from far away */
    ARRAY(WindowLight) windows;
    Vec2Array street_lamps;
} NightPaint;

/* Begins a frame's mesh, with all but the vehicles. */
void night_begin(NightPaint *paint, const Map *map, const Camera *camera, Night night);
/* The lamps of a vehicle whose parts are those sprites, and whose first and last parts have those bodies. */
void night_add_vehicle(NightPaint *paint, const Sprite *sprites, int count, Body first, Body last);
void night_free(NightPaint *paint);

/* Turns a settled map's roads, junctions and areas into triangles, with no GL. Pieces are opaque and simply overlap:
 * each goes into the layer of its level and surface, so all kerbs lie under all asphalt and their unions are clean. */
#pragma once

#include "draw/layers.h"
#include "map/map.h"

/* The surfaces that belong to no one road or area. */
typedef struct {
    Surface ground;
    Surface shadow;   /* of buildings and bridges */
    Surface parapet;  /* of bridges and tunnel mouths */
    Surface tunnel;   /* shows through the surfaces of lower layers */
    Surface cover[3]; /* scrub, earth and water, which are drawn over all surfaces up to the layer of the first */
} Palette;

typedef struct {
    Map *map;
    const Palette *palette;
    Layers *layers;
} Painter;

/* The layers of one level, from the lowest. Each surface has two: one for itself, and one for what lies just under. */
enum {
    LAYER_BRIDGE_SHADOW,
    LAYER_PARAPET,
    LAYER_SURFACES,
    LAYER_MARKINGS = LAYER_SURFACES + 2 * SURFACE_LAYERS,
    LAYERS_IN_LEVEL
};

/* Paints a road, a junction or an area, leaving out what is too small to see at the layers' tolerance. */
void paint_entity(const Painter *painter, Entity entity);
/* Holds all that paint_entity paints. Empty for an entity that is none of those, or has gone. */
Box paint_bounds(const Map *map, Entity entity);

void paint_road(const Painter *painter, const Road *road);
void paint_construction(const Painter *painter, const Road *road);
void paint_former_road(const Painter *painter, const Road *road);
void paint_junction(const Painter *painter, const Junction *junction);
void paint_area(const Painter *painter, const Area *area);

static inline int layer_under(Surface surface) {
    return LAYER_SURFACES + 2 * surface.layer;
}

static inline Mesh *painter_mesh(const Painter *painter, int level, int layer) {
    return layers_mesh(painter->layers, level * LAYERS_IN_LEVEL + layer);
}

static inline Mesh *surface_mesh(const Painter *painter, int level, Surface surface) {
    return painter_mesh(painter, level, layer_under(surface) + 1);
}

static inline Ink surface_ink(Surface surface) {
    return (Ink){surface.colour, (Material)surface.material};
}

static inline bool surfaces_match(Surface one, Surface other) {
    return memcmp(&one.colour, &other.colour, sizeof one.colour) == 0;
}

/* About how many metres a pixel covers. */
static inline double painter_pixel(const Painter *painter) {
    const double tolerances_in_pixel = 6;
    return tolerances_in_pixel * painter->layers->tolerance;
}

/* Whether streets are so small that a plain line shows them best. */
static inline bool painter_is_far(const Painter *painter) {
    const double coarsest_detailed_pixel = 2; /* m */
    return painter_pixel(painter) > coarsest_detailed_pixel;
}

/* Where a shadow of this length falls, as in shaders/model.vert. */
static inline Vec2 shadow_fall(double length) {
    return vec2_scale((Vec2){0.6, -0.8}, length);
}

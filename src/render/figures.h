/* All that is drawn as instances of a model: vehicles, props and walkers, which are bodies, and signs. */
#pragma once

#include "paint/looks.h"
#include "paint/night.h"
#include "paint/sprites.h"
#include "render/renderer.h"

/* They are drawn in tiers: first all that are below ground, then level by level. */
enum { TUNNEL_TIER, GROUND_TIER, TIER_COUNT = GROUND_TIER + DEEPEST_LEVEL + 1 };

typedef struct Figures Figures;

/* All four must outlive it, and the looks must stay as they are. */
Figures *figures_create(Renderer *renderer, const World *world, const Looks *looks, const Footprints *footprints);
void figures_destroy(Figures *figures);

/* Sorts those in view into their tiers, and adds their lights to the night. */
void figures_gather(Figures *figures, const Camera *camera, double share, NightPaint *night);
bool figures_are_in(const Figures *figures, int tier);
/* Each empties its part of the tier. */
void figures_draw_bodies(Figures *figures, int tier, const Camera *camera);
void figures_draw_signs(Figures *figures, int tier);

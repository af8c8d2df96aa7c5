/* What lies about a road, as the laying out of its bays must respect it. */
#pragma once

#include "parking/parking.h"

typedef struct {
    Parking *parking;
    const Map *map;
    Grid roads; /* by slot among the map's */
    Grid areas; /* likewise */
    IntArray found;
} Site;

#define SITE_REACH 16.0 /* m beyond a road's edge within which anything can bear on its bays */

Site site_survey(Parking *parking);
void site_free(Site *site);
/* Round the road and all that bears on its bays. */
Box site_bounds(const Road *road);

/* Whether a car there would leave the way free on every track. */
bool site_lets_traffic_by(Site *site, const Slab *car, int level);
/* Whether it is clear of other roads and their bays, and of all areas; or lies on one with that surface. */
bool site_is_vacant(Site *site, const Road *own, const Slab *slab, uint32_t surface);
/* Whether a railway or a path runs across the road, which lies that way, there. */
bool site_is_crossed(Site *site, const Road *own, const Slab *slab, Vec2 along);
bool site_has_building(Site *site, const Slab *slab);

bool area_touches(const Area *area, const Slab *slab);

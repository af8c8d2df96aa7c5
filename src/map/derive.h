/* The steps by which the map derives itself, in their order. Each is a catch-up on one entity and returns its work.
 * Only src/map uses this. */
#pragma once

#include "map/map.h"

long derive_shape(void *context, Entity entity);      /* a road */
long derive_junction(void *context, Entity entity);   /* a node */
long derive_trims(void *context, Entity entity);      /* a road */
long derive_lanes(void *context, Entity entity);      /* a road */
long derive_turns(void *context, Entity entity);      /* a junction */
long derive_retirement(void *context, Entity entity); /* any former owner of a withdrawn track */
long derive_zones(void *context, Entity entity);      /* a road or a junction */

static inline void map_tag(Map *map, Entity entity, Component *tag) {
    ecs_add(map->ecs, entity, tag, NULL);
}

/* Takes apart the node's junction, so that all about it is derived afresh. */
void map_disturb(Map *map, Entity node);
/* Finds the junction's arms, links and trims from its nodes. */
void junction_measure(Map *map, Junction *junction);
void junction_plan_links(const Map *map, Junction *junction);
void junction_clear_turns(Map *map, Entity entity);
void road_clear_lanes(Map *map, Entity entity);

/* Takes the model's path. */
Track *map_add_track(Map *map, const Track *model);
void map_remove_track(Map *map, Track *track);
void track_free(Track *track);
void road_release(void *data);
void area_release(void *data);
/* Fills in all that is not derived. */
bool road_make(const RoadDef *def, Vec2 start, Vec2 end, Road *road, Error *error);
/* The caller frees it. */
Path road_fit_centre(const Road *road);

/* Changing what is on the map. One that fails may have done part of its work, so make it within an edit to cancel. */
#pragma once

#include "map/map.h"

/* Replaces a road, or with no entity adds one. `quiet` spares it road works. No entity on failure. */
Entity map_put_road(Map *map, Entity entity, const RoadDef *def, bool quiet, Error *error);
/* Takes the position, edge and radius of `node`. Its roads follow it. */
bool map_reshape_node(Map *map, Entity entity, const Node *node, Error *error);
/* Gives the node's roads to `into`, and its rule unless that has one, and removes it with any road between the two. */
bool map_merge_nodes(Map *map, Entity node, Entity into, Error *error);
/* With its roads. */
void map_remove_node(Map *map, Entity entity);
bool map_reverse_road(Map *map, Entity entity, Error *error);
/* Puts two heirs on exactly the road's ground, which meet at a new node. Gives that, or no entity. */
Entity map_split_road(Map *map, Entity entity, double share, Error *error);
/* Lifts every ban on just these roads in a row. */
void map_lift_ban(Map *map, const Entity *roads, int count);
/* Removes the buildings and trees that stand on a road or on a disc, and gives their count. */
int map_clear_ground(Map *map, const Path *centre, double reach);

/* Whether a whole world hangs together: what the core takes for granted, and no one field's schema can see.
 * Each may be asked only of a world that has passed its schemas and the checks above it here. */
#pragma once

#include "traffic/traffic.h"

/* Nodes, roads and bans. */
bool soundness_of_roads(const Map *map, Error *error);
/* Junctions, tracks and zones, of a settled map. */
bool soundness_of_tracks(const Map *map, Error *error);
/* The vehicles that are off their tracks. */
bool soundness_of_released(const Traffic *traffic, Error *error);
/* Vehicles, and their places in the tracks' queues. */
bool soundness_of_traffic(const Traffic *traffic, Error *error);
/* Their courses and their visits to other lanes. */
bool soundness_of_sideways(const Traffic *traffic, Error *error);
/* Those that edits have displaced. */
bool soundness_of_works(const Traffic *traffic, Error *error);

/* What becomes of tracks when a map in use is edited. A track that is derived again just as it was stays the same
 * track, with its zones and its traffic. Any other is retired: it keeps its shape and leads on to what it led to, so
 * that those on it can drive off, but nothing that is in service leads to it. Retired lanes belong to a "former road".
 *
 * Zones keep the traffic of retired tracks and of the rest apart, but never take a place away. */
#pragma once

#include "map/map.h"

/* Unlinks a track whose owner is being derived again. */
void map_withdraw_track(Map *map, Track *track);
/* The withdrawn track that matches the model, or else a new one. Takes the model's path. `entry` and `exit` are a
 * turn's lanes, and NULL for a lane. */
Track *map_renew_track(Map *map, const Track *entry, const Track *exit, const Track *model);
/* None of the road's withdrawn lanes is renewed. Lanes side by side must share a road, so they go or stay together. */
void retirement_demand(Map *map, Entity road);
/* Once its junction has all its turns. Zones depend on whether a lane forks. */
void turn_note_forks(const Map *map, Track *turn);

/* Keeps the track, if it is retired, through the next sweep, with all that is linked to it. */
void retired_keep(const Map *map, Track *track);
/* Frees the retired tracks that nobody has kept since the last sweep. */
void retired_sweep(Map *map);
/* Once it is known which retired tracks are wanted: only those are drawn. */
void retired_note_deserted(Map *map);

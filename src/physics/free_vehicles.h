/* Taking a vehicle off its tracks, and the two ways in which that ends: it rejoins them, or its trip is over. */
#pragma once

#include "physics/physics.h"

/* A vehicle on tracks, as Chipmunk would be given it. The rigid borrows `pieces`, and the chassis has its brakes on. */
Rigid free_vehicle_rigid(const Physics *physics, const Vehicle *vehicle, Piece pieces[MOST_BODIES]);
Chassis free_vehicle_chassis(const Physics *physics, const Vehicle *vehicle);

/* Frees it, unless it is free already, at the place and speed that it has. It coasts until its controls are set. */
void free_vehicle_take(Physics *physics, Entity entity);
/* Gives it a pilot, or none for NULL, and a guide from where it now is. */
void free_vehicle_set_pilot(Physics *physics, Entity entity, const char *pilot);
/* Gives it the pilot that the scripts have for one that has been struck. */
void free_vehicle_startle(Physics *physics, Entity entity);
void free_vehicle_control(Physics *physics, Entity entity, Controls controls);
/* Keeps its guide, level and trip up to date after a step. */
void free_vehicle_follow(Physics *physics, FreeVehicle *vehicle);

/* Puts it back on its tracks, if it lies along a lane that has a gap for it. */
bool free_vehicle_rejoin(Physics *physics, Entity entity);
/* Ends its trip: it has arrived if it is at its goal, and otherwise it is wrecked. */
void free_vehicle_finish(Physics *physics, Entity entity);
/* For one that is back on its tracks, since the scripts may have been reloaded while it was off them. */
void free_vehicle_rehire(Traffic *traffic, Vehicle *vehicle);

/* The bodies that a vehicle is made of: its own, and then its trailers. */
#pragma once

#include "traffic/traffic.h"

typedef struct {
    Pose pose; /* of the middle of its rear axle */
    Body body;
    double speed;
    double steer; /* rad to the left, of one wheel midway between the front ones; 0 for a trailer */
    int level;
} Part;

/* Returns how many. */
int vehicle_parts(const Map *map, const Vehicle *vehicle, Part parts[MOST_BODIES]);

/* Lays the trailers out behind one that has just come onto its lane. */
void trailers_place(const Map *map, Vehicle *vehicle);
/* After each step. */
void trailers_drag(const Map *map, Vehicle *vehicle);

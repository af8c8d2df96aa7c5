/* Paths from one pose to another. Each function appends to `path` only when it succeeds. */
#pragma once

#include "map/path.h"

/* Where the line ahead of one pose meets the line behind another, as distances from each. */
typedef struct {
    double before, after; /* negative when the meeting point is on the wrong side */
    double angle;         /* turned from the first direction to the second */
} Corner;

Corner path_corner(Pose from, Pose to);
/* The tightest radius of the path that path_join would give; 0 when there is none. */
double path_join_radius(Pose from, Pose to);
/* The gentlest direct way: a straight and an arc, or two arcs. */
bool path_join(Path *path, Pose from, Pose to);
/* The shortest way that is nowhere tighter than `radius`, swinging out or looping if it must (a Dubins path). */
void path_join_wide(Path *path, Pose from, Pose to, double radius);

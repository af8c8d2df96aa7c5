/* Ribbons: strips that follow a path, and whose edges may drift sideways along it. Ribbons on one spine share their
 * cross-sections, so neighbours meet without a crack. Offsets are metres to the left of the spine. */
#pragma once

#include "draw/stroke.h"
#include "map/path.h"

typedef struct {
    Pose pose;
    double distance; /* from the spine's start */
} Station;

typedef ARRAY(Station) Spine;

/* An offset that eases from `start` to `end`, and is greater by `bulge` half way. */
typedef struct {
    double start, end, bulge;
} Edge;

/* For edges that keep their offsets. The caller frees it. */
Spine spine_along(const Path *path, double from, double to, double tolerance);
/* For edges that drift: the whole path and a little more, with stations on its straights too. */
Spine spine_drifting(const Path *path, double tolerance);

/* A vertex's u is its distance along the spine, and v its offset from the ribbon's middle. */
void fill_ribbon(Mesh *mesh, const Spine *spine, Edge left, Edge right, Ink ink);
void stroke_edge(Mesh *mesh, const Spine *spine, Edge edge, Stroke stroke);

static inline double spine_length(const Spine *spine) {
    return array_last(spine).distance;
}

static inline Edge edge_at(double offset) {
    return (Edge){offset, offset, 0};
}

static inline Edge edge_mirrored(Edge edge) {
    return (Edge){-edge.start, -edge.end, -edge.bulge};
}

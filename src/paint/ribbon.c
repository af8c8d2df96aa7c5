#include "paint/ribbon.h"

#define USUAL_REACH 8.0 /* m from the spine, within which edges keep to the tolerance */
#define USUAL_DRIFT 3.0 /* m; likewise */

static void add_station(Spine *spine, const Path *path, double from, double distance) {
    array_push(spine, (Station){path_pose(path, distance, 0), distance - from});
}

/* `least_bend` is a curvature that even straights are taken to have. */
static Spine sample(const Path *path, double from, double to, double tolerance, double least_bend) {
    Spine spine = {0};
    add_station(&spine, path, from, from);
    double start = from;
    for (int i = path_segment_at(path, from); start < to; i++) {
        const Segment *segment = &path->segments.items[i];
        double end = i + 1 < path->segments.count ? lesser(segment[1].distance, to) : to;
        double curvature = fabs(segment->curvature);
        double bend = curvature * (1 + curvature * USUAL_REACH) + least_bend;
        int pieces = 1 + (int)((end - start) * sqrt(bend / (8 * tolerance)));
        for (int piece = 1; piece <= pieces; piece++)
            add_station(&spine, path, from, start + (end - start) * piece / pieces);
        start = end;
    }
    return spine;
}

Spine spine_along(const Path *path, double from, double to, double tolerance) {
    return sample(path, from, to, tolerance, 0);
}

/* The extra length closes the cracks that rounding would leave at its ends. */
Spine spine_drifting(const Path *path, double tolerance) {
    double overlap = lesser(tolerance, path->length);
    return sample(path, -overlap, path->length + overlap, tolerance, 6 * USUAL_DRIFT / square(path->length + 1));
}

static double edge_offset(const Spine *spine, const Station *station, Edge edge) {
    if (edge.start == edge.end && edge.bulge == 0)
        return edge.start;
    double share = station->distance / spine_length(spine);
    double eased = share * share * (3 - 2 * share);
    return edge.start + (edge.end - edge.start) * eased + edge.bulge * sin(M_PI * share);
}

void fill_ribbon(Mesh *mesh, const Spine *spine, Edge left, Edge right, Ink ink) {
    array_each(station, spine) {
        double to_left = edge_offset(spine, station, left);
        double to_right = edge_offset(spine, station, right);
        Vec2 texture = {station->distance, (to_left - to_right) / 2};
        int first = mesh_vertex(mesh, pose_beside(station->pose, to_left).position, texture, ink);
        mesh_vertex(mesh, pose_beside(station->pose, to_right).position, (Vec2){texture.x, -texture.y}, ink);
        if (station > spine->items)
            mesh_quad(mesh, first - 2, first - 1, first + 1, first);
    }
}

static void edge_flatten(const Spine *spine, Edge edge, Vec2Array *points) {
    array_each(station, spine)
        array_push(points, pose_beside(station->pose, edge_offset(spine, station, edge)).position);
}

void stroke_edge(Mesh *mesh, const Spine *spine, Edge edge, Stroke stroke) {
    Vec2Array points = {0};
    edge_flatten(spine, edge, &points);
    stroke_polyline(mesh, points.items, points.count, stroke);
    array_free(&points);
}

#include "map/path.h"

#include <assert.h>

#define NO_LENGTH 1e-7     /* m */
#define ROUNDING 1e-6      /* m */
#define NO_CURVATURE 1e-9  /* 1/m */
#define LEAST_STRETCH 0.01 /* share of its length that an arc keeps when offset to its centre or past it */

Pose pose_advance(Pose pose, double distance, double curvature) {
    if (curvature == 0)
        return (Pose){vec2_advance(pose.position, pose.direction, distance), pose.direction};
    Vec2 half_turn = vec2_from_angle(distance * curvature / 2);
    Vec2 chord = vec2_rotate(pose.direction, half_turn);
    return (Pose){vec2_advance(pose.position, chord, 2 * half_turn.y / curvature), vec2_rotate(chord, half_turn)};
}

static void push_segment(Path *path, Pose start, double length, double curvature) {
    Segment segment = {.start = start, .distance = path->length, .length = length, .curvature = curvature};
    array_push(&path->segments, segment);
    path->length += length;
}

Pose path_append(Path *path, Pose start, double length, double curvature) {
    if (length < NO_LENGTH)
        return start;
    if (fabs(curvature) < NO_CURVATURE)
        curvature = 0;
    push_segment(path, start, length, curvature);
    return pose_advance(start, length, curvature);
}

void path_clear(Path *path) {
    array_clear(&path->segments);
    path->length = 0;
}

void path_free(Path *path) {
    array_free(&path->segments);
    path->length = 0;
}

int path_segment_at(const Path *path, double distance) {
    assert(path->segments.count > 0);
    int low = 0;
    for (int count = path->segments.count; count > 1; count -= count / 2)
        low += path->segments.items[low + count / 2].distance <= distance ? count / 2 : 0;
    return low;
}

static Pose segment_pose(const Segment *segment, double distance) {
    return pose_advance(segment->start, distance - segment->distance, segment->curvature);
}

static double segment_end(const Segment *segment) {
    return segment->distance + segment->length;
}

Pose path_pose(const Path *path, double distance, double offset) {
    return pose_beside(segment_pose(&path->segments.items[path_segment_at(path, distance)], distance), offset);
}

void path_bends(const Path *path, double from, double to, double bend[2]) {
    bend[0] = 0;
    bend[1] = 0;
    for (int i = path_segment_at(path, from); i < path->segments.count && path->segments.items[i].distance <= to; i++) {
        bend[0] = greater(bend[0], path->segments.items[i].curvature);
        bend[1] = greater(bend[1], -path->segments.items[i].curvature);
    }
}

double path_greatest_curvature(const Path *path, double from, double to) {
    double bend[2];
    path_bends(path, from, to, bend);
    return greater(bend[0], bend[1]);
}

double path_total_turn(const Path *path, double from, double to) {
    double turn = 0;
    for (int i = path_segment_at(path, from); i < path->segments.count && path->segments.items[i].distance < to; i++) {
        const Segment *segment = &path->segments.items[i];
        turn += segment->curvature * (lesser(to, segment_end(segment)) - greater(from, segment->distance));
    }
    return turn;
}

double path_tightest_radius(const Path *path) {
    double curvature = path_greatest_curvature(path, 0, path->length);
    return curvature > 0 ? 1 / curvature : INFINITY;
}

static double nearest_on_segment(const Segment *segment, Vec2 point, double from, double to) {
    double middle = (from + to) / 2;
    Pose pose = segment_pose(segment, middle);
    Vec2 relative = vec2_subtract(point, pose.position);
    double along = vec2_dot(pose.direction, relative);
    double curvature = segment->curvature;
    if (curvature != 0)
        along = atan2(along * curvature, 1 - vec2_cross(pose.direction, relative) * curvature) / curvature;
    return clamp(middle + along, from, to);
}

typedef struct {
    double least, most;
} Estimate;

/* Of the distance to the part of a segment that lies between two distances. It takes no sines: an arc strays from its
 * first tangent by no more than half its curvature times the square of its length. */
static Estimate estimate_distance(const Segment *segment, Vec2 point, double from, double to) {
    double first = greater(from - segment->distance, 0);
    double last = lesser(to - segment->distance, segment->length);
    Vec2 relative = vec2_subtract(point, segment->start.position);
    double along = clamp(vec2_dot(segment->start.direction, relative), first, last);
    double distance = vec2_length(vec2_advance(relative, segment->start.direction, -along));
    double doubt = fabs(segment->curvature) * greater(square(first), square(last)) / 2 + ROUNDING;
    return (Estimate){distance - doubt, distance + doubt};
}

double path_nearest(const Path *path, Vec2 point, double from, double to) {
    const Segment *first = &path->segments.items[path_segment_at(path, from)];
    const Segment *end = first;
    while (end <= &array_last(&path->segments) && end->distance <= to)
        end++;
    if (end == first + 1)
        return nearest_on_segment(first, point, greater(from, first->distance), lesser(to, segment_end(first)));
    double within = INFINITY;
    for (const Segment *segment = first; segment < end; segment++)
        within = lesser(within, estimate_distance(segment, point, from, to).most);
    double nearest = from;
    double least = INFINITY;
    for (const Segment *segment = first; segment < end; segment++) {
        if (estimate_distance(segment, point, from, to).least > within)
            continue;

        double along =
            nearest_on_segment(segment, point, greater(from, segment->distance), lesser(to, segment_end(segment)));
        double distance = vec2_distance(segment_pose(segment, along).position, point);
        if (distance < least) {
            least = distance;
            nearest = along;
        }
    }
    return nearest;
}

double path_abreast(const Path *path, double distance, const Path *other) {
    assert(path->segments.count == other->segments.count);
    int index = path_segment_at(path, distance);
    const Segment *own = &path->segments.items[index];
    const Segment *beside = &other->segments.items[index];
    return beside->distance + (distance - own->distance) * beside->length / own->length;
}

double path_opposite(const Path *path, double distance, const Path *other) {
    assert(path->segments.count == other->segments.count);
    int index = path_segment_at(path, distance);
    const Segment *own = &path->segments.items[index];
    const Segment *beside = &other->segments.items[other->segments.count - 1 - index];
    return segment_end(beside) - (distance - own->distance) * beside->length / own->length;
}

Path path_parallel(const Path *path, double from, double to, double offset) {
    Path parallel = {0};
    array_each(segment, &path->segments) {
        double start = greater(from, segment->distance);
        double length = lesser(to, segment_end(segment)) - start;
        if (length < NO_LENGTH / 2)
            continue;
        double stretch = greater(1 - segment->curvature * offset, LEAST_STRETCH);
        push_segment(&parallel, pose_beside(segment_pose(segment, start), offset), length * stretch,
                     segment->curvature / stretch);
    }
    return parallel;
}

void path_reverse(Path *path) {
    Path reversed = {0};
    for (int i = path->segments.count - 1; i >= 0; i--) {
        const Segment *segment = &path->segments.items[i];
        Pose end = segment_pose(segment, segment_end(segment));
        push_segment(&reversed, pose_reversed(end), segment->length, -segment->curvature);
    }
    path_free(path);
    *path = reversed;
}

void path_flatten(const Path *path, double from, double to, double offset, double tolerance, Vec2Array *points) {
    array_push(points, path_pose(path, from, offset).position);
    for (int i = path_segment_at(path, from); i < path->segments.count && path->segments.items[i].distance < to; i++) {
        const Segment *segment = &path->segments.items[i];
        double start = greater(from, segment->distance);
        double length = lesser(to, segment_end(segment)) - start;
        double bend = fabs(segment->curvature * (1 - segment->curvature * offset));
        int pieces = 1 + (int)(length * sqrt(bend / (8 * tolerance)));
        for (int piece = 1; piece <= pieces; piece++)
            array_push(points, pose_beside(segment_pose(segment, start + length * piece / pieces), offset).position);
    }
}

Box path_bounds(const Path *path, double from, double to) {
    Box box = box_empty();
    for (int i = path_segment_at(path, from); i < path->segments.count && path->segments.items[i].distance <= to; i++) {
        const Segment *segment = &path->segments.items[i];
        double start = greater(from, segment->distance);
        double end = lesser(to, segment_end(segment));
        Box chord =
            box_include(box_around(segment_pose(segment, start).position, 0), segment_pose(segment, end).position);
        double bulge = square(end - start) * fabs(segment->curvature) / 8;
        box = box_union(box, box_grow(chord, lesser(bulge, (end - start) / 2)));
    }
    return box;
}

#include "draw/contour.h"

#include "base/polygon.h"

enum { NOWHERE = -1 };
enum { MOST_HOLES = 2000 }; /* each takes a few passes round the whole contour */

typedef struct {
    Vec2Array ring; /* Clockwise. */
    int easternmost;
    double area;
} Hole;

typedef ARRAY(Hole) Holes;

/* Without bad or repeated points, and anticlockwise if `winding` is 1 or clockwise if it is -1. */
static Vec2Array tidy_ring(FillRing ring, double winding) {
    Vec2Array tidy = {0};
    for (int i = 0; i < ring.count; i++)
        if (vec2_is_finite(ring.points[i]) && (tidy.count == 0 || !vec2_equal(ring.points[i], array_last(&tidy))))
            array_push(&tidy, ring.points[i]);
    if (tidy.count > 1 && vec2_equal(tidy.items[0], array_last(&tidy)))
        tidy.count--;
    if (ring_area(tidy.items, tidy.count) * winding < 0) {
        for (int low = 0; low < tidy.count / 2; low++) {
            Vec2 kept = tidy.items[low];
            tidy.items[low] = tidy.items[tidy.count - 1 - low];
            tidy.items[tidy.count - 1 - low] = kept;
        }
    }
    return tidy;
}

static Hole make_hole(FillRing ring) {
    Hole hole = {.ring = tidy_ring(ring, -1)};
    hole.area = -ring_area(hole.ring.items, hole.ring.count);
    for (int i = 1; i < hole.ring.count; i++)
        if (hole.ring.items[i].x > hole.ring.items[hole.easternmost].x)
            hole.easternmost = i;
    return hole;
}

static Vec2 point_at(const Vec2Array *ring, int index) {
    return ring->items[(index + ring->count) % ring->count];
}

/* Whether `point` lies within the corner's inner angle. This tells apart the corners that share one place. */
static bool corner_faces(const Vec2Array *contour, int corner, Vec2 point) {
    Vec2 before = point_at(contour, corner - 1);
    Vec2 here = contour->items[corner];
    Vec2 after = point_at(contour, corner + 1);
    bool left_of_arriving = contour_side(before, here, point) >= 0;
    bool left_of_leaving = contour_side(here, after, point) >= 0;
    bool convex = contour_side(before, here, after) > 0;
    return convex ? left_of_arriving && left_of_leaving : left_of_arriving || left_of_leaving;
}

/* Looks east from `from` for the inner side of an edge. Returns the edge's eastern end and sets where it is met. */
static int look_east(const Vec2Array *contour, Vec2 from, Vec2 *met) {
    int found = NOWHERE;
    *met = (Vec2){INFINITY, from.y};
    for (int i = 0; i < contour->count; i++) {
        int next = i + 1 < contour->count ? i + 1 : 0;
        Vec2 low = contour->items[i];
        Vec2 high = contour->items[next];
        if (low.y > from.y || high.y < from.y || low.y == high.y || contour_side(low, high, from) < 0)
            continue;
        double x = vec2_lerp(low, high, (from.y - low.y) / (high.y - low.y)).x;
        if (x < met->x) {
            met->x = x;
            found = low.y == from.y || (high.y != from.y && low.x > high.x) ? i : next;
        }
    }
    return found;
}

/* A corner that can be seen from `from`. Others may hide the end of the edge due east; of those in the way, the one
 * nearest to due east cannot itself be hidden. */
static int find_bridge_end(const Vec2Array *contour, Vec2 from) {
    Vec2 met;
    int best = look_east(contour, from, &met);
    if (best == NOWHERE)
        return NOWHERE;
    Vec2 edge_end = contour->items[best];
    Box reach = box_include((Box){from, from}, edge_end);
    double best_slope = INFINITY;
    for (int i = 0; i < contour->count; i++) {
        Vec2 point = contour->items[i];
        if (!box_contains(reach, point))
            continue;
        bool in_the_way = edge_end.y > from.y ? contour_triangle_contains(from, met, edge_end, point)
                                              : contour_triangle_contains(from, edge_end, met, point);
        if (!in_the_way || !corner_faces(contour, i, from))
            continue;
        double slope = point.x > from.x ? fabs(point.y - from.y) / (point.x - from.x) : 0;
        if (slope < best_slope || (slope == best_slope && point.x < contour->items[best].x)) {
            best = i;
            best_slope = slope;
        }
    }
    return best;
}

/* The corner at which the hole's easternmost point touches the contour. One is made if it touches along an edge. */
static int find_touch(Vec2Array *contour, const Hole *hole) {
    Vec2 point = hole->ring.items[hole->easternmost];
    Vec2 within =
        vec2_lerp(point_at(&hole->ring, hole->easternmost - 1), point_at(&hole->ring, hole->easternmost + 1), 0.5);
    for (int i = 0; i < contour->count; i++) {
        Vec2 here = contour->items[i];
        Vec2 next = point_at(contour, i + 1);
        if (vec2_equal(here, point) && corner_faces(contour, i, within))
            return i;
        bool between = vec2_dot(vec2_subtract(here, point), vec2_subtract(next, point)) < 0;
        if (between && contour_side(here, next, point) == 0 && contour_side(here, next, within) > 0) {
            array_insert(contour, i + 1, point);
            return i + 1;
        }
    }
    return NOWHERE;
}

/* From the corner where it joins, the contour goes over the bridge if it needs one, round the hole, and back. */
static void splice_hole(Vec2Array *contour, const Hole *hole) {
    int corner = find_touch(contour, hole);
    bool touches = corner != NOWHERE;
    if (!touches)
        corner = find_bridge_end(contour, hole->ring.items[hole->easternmost]);
    if (corner == NOWHERE)
        return;
    int moved = contour->count - corner;
    int added = hole->ring.count + (touches ? 0 : 2);
    int first = hole->easternmost + (touches ? 1 : 0);
    array_resize(contour, contour->count + added);
    memmove(contour->items + corner + added, contour->items + corner, (size_t)moved * sizeof(Vec2));
    for (int i = 0; i < added - 1; i++)
        contour->items[corner + 1 + i] = point_at(&hole->ring, first + i);
}

/* Judged by the middles of its edges, since its corners may touch the outline. */
static bool is_inside(const Hole *hole, const Vec2Array *outline) {
    for (int i = 0; i < hole->ring.count; i++)
        if (ring_contains(outline->items, outline->count,
                          vec2_lerp(hole->ring.items[i], point_at(&hole->ring, i + 1), 0.5)))
            return true;
    return false;
}

static int compare_east_first(const void *first, const void *second) {
    const Hole *one = first;
    const Hole *other = second;
    double one_x = one->ring.items[one->easternmost].x;
    double other_x = other->ring.items[other->easternmost].x;
    return (one_x < other_x) - (one_x > other_x);
}

static int compare_largest_first(const void *first, const void *second) {
    const Hole *one = first;
    const Hole *other = second;
    return (one->area < other->area) - (one->area > other->area);
}

static Holes choose_holes(const FillRing *rings, int count, const Vec2Array *outline) {
    Holes holes = {0};
    for (int i = 0; i < count; i++)
        array_push(&holes, make_hole(rings[i]));
    if (count > MOST_HOLES)
        array_sort(&holes, compare_largest_first);
    array_clear(&holes);
    for (int i = 0; i < count; i++) {
        Hole hole = holes.items[i];
        if (i < MOST_HOLES && hole.ring.count >= 3 && is_inside(&hole, outline))
            holes.items[holes.count++] = hole;
        else
            array_free(&hole.ring);
    }
    return holes;
}

Vec2Array contour_join(const FillRing *rings, int ring_count) {
    if (ring_count < 1)
        return (Vec2Array){0};
    Vec2Array contour = tidy_ring(rings[0], 1);
    Holes holes = choose_holes(rings + 1, ring_count - 1, &contour);

    /* Bridges run east, so in this order none crosses a hole that is yet to be joined. */
    array_sort(&holes, compare_east_first);
    array_each(hole, &holes) {
        splice_hole(&contour, hole);
        array_free(&hole->ring);
    }
    array_free(&holes);
    return contour;
}

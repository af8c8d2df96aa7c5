#include "draw/ears.h"

#include "draw/contour.h"

enum {
    NONE = -1,
    CORNERS_PER_CELL = 4,
    /* A sound contour needs one pass and one that touches itself a few. The limit keeps a tangle from being slow. */
    MOST_PASSES = 32,
};

typedef struct {
    Vec2 point;
    int before, after;
    int next_in_cell;
    int ticket; /* Its latest place in the queue; earlier places are void. */
    bool clipped;
} Corner;

typedef struct {
    Corner *corners;
    int remaining;
    int survivor;   /* Any corner not yet clipped. */
    IntArray queue; /* Corners that may have become ears. */

    /* A square grid of the corners, so that an ear is checked only against those near it. */
    int *first_in_cell;
    int cells_across;
    Box bounds;

    Mesh *mesh;
    int first_vertex;
} Clipper;

static int cell_along(const Clipper *clipper, double value, double low, double high) {
    return (int)clamp((value - low) / (high - low) * clipper->cells_across, 0, clipper->cells_across - 1);
}

static int column_of(const Clipper *clipper, Vec2 point) {
    return cell_along(clipper, point.x, clipper->bounds.low.x, clipper->bounds.high.x);
}

static int row_of(const Clipper *clipper, Vec2 point) {
    return cell_along(clipper, point.y, clipper->bounds.low.y, clipper->bounds.high.y);
}

static void link_corners(Clipper *clipper, const Vec2Array *contour) {
    int count = contour->count;
    clipper->remaining = count;
    clipper->corners = NEW_MANY(Corner, count);
    clipper->bounds = box_empty();
    for (int i = 0; i < count; i++)
        clipper->bounds = box_include(clipper->bounds, contour->items[i]);
    clipper->cells_across = (int)ceil(sqrt((double)count / CORNERS_PER_CELL));
    int cell_count = clipper->cells_across * clipper->cells_across;
    clipper->first_in_cell = NEW_MANY(int, cell_count);
    for (int cell = 0; cell < cell_count; cell++)
        clipper->first_in_cell[cell] = NONE;

    for (int i = 0; i < count; i++) {
        Vec2 point = contour->items[i];
        int cell = row_of(clipper, point) * clipper->cells_across + column_of(clipper, point);
        clipper->corners[i] = (Corner){.point = point, .before = (i + count - 1) % count, .after = (i + 1) % count};
        clipper->corners[i].next_in_cell = clipper->first_in_cell[cell];
        clipper->first_in_cell[cell] = i;
    }
}

/* Twice the area of the corner's triangle, positive when the corner is convex. */
static double convexity(const Clipper *clipper, const Corner *corner) {
    return contour_side(clipper->corners[corner->before].point, corner->point, clipper->corners[corner->after].point);
}

/* Whether a line from `from`, which is in the triangle or on its edge, towards `to` enters its interior. */
static bool heads_inside(const Vec2 triangle[3], Vec2 from, Vec2 to) {
    for (int i = 0; i < 3; i++) {
        Vec2 start = triangle[i];
        Vec2 end = triangle[(i + 1) % 3];
        if (contour_side(start, end, from) <= 0 && contour_side(start, end, to) <= 0)
            return false;
    }
    return true;
}

/* Bridges and touching rings put other corners on the ear's two edges. Those spoil it only if they lead into it. */
static bool spoils(const Clipper *clipper, const Corner *other, const Vec2 triangle[3]) {
    Vec2 point = other->point;
    if (other->clipped || !contour_triangle_contains(triangle[0], triangle[1], triangle[2], point))
        return false;
    bool on_the_cut = contour_side(triangle[2], triangle[0], point) == 0 && !vec2_equal(point, triangle[0]) &&
                      !vec2_equal(point, triangle[2]);
    return on_the_cut || heads_inside(triangle, point, clipper->corners[other->before].point) ||
           heads_inside(triangle, point, clipper->corners[other->after].point);
}

static bool is_ear(const Clipper *clipper, const Corner *corner) {
    if (convexity(clipper, corner) <= 0)
        return false;
    const Corner *corners = clipper->corners;
    const Vec2 triangle[3] = {corners[corner->before].point, corner->point, corners[corner->after].point};
    Box box = box_include(box_include((Box){triangle[0], triangle[0]}, triangle[1]), triangle[2]);
    int first_column = column_of(clipper, box.low);
    int last_column = column_of(clipper, box.high);
    int last_row = row_of(clipper, box.high);
    for (int row = row_of(clipper, box.low); row <= last_row; row++) {
        const int *first_in_row = &clipper->first_in_cell[(ptrdiff_t)row * clipper->cells_across];
        for (int column = first_column; column <= last_column; column++)
            for (int other = first_in_row[column]; other != NONE; other = corners[other].next_in_cell)
                if (spoils(clipper, &corners[other], triangle))
                    return false;
    }
    return true;
}

static void enqueue(Clipper *clipper, int index) {
    clipper->corners[index].ticket = clipper->queue.count;
    array_push(&clipper->queue, index);
}

static void unlink_corner(Clipper *clipper, Corner *corner) {
    clipper->corners[corner->before].after = corner->after;
    clipper->corners[corner->after].before = corner->before;
    corner->clipped = true;
    clipper->remaining--;
    clipper->survivor = corner->after;
    /* Its neighbours go to the back, which keeps triangles small rather than fanning out from one corner. */
    enqueue(clipper, corner->before);
    enqueue(clipper, corner->after);
}

/* A spike of no width hides which side of it is inside, so the corners that have no area go before any ear is cut. */
static void drop_flat_corners(Clipper *clipper, int first_ticket) {
    for (int ticket = first_ticket; ticket < clipper->queue.count && clipper->remaining > 2; ticket++) {
        Corner *corner = &clipper->corners[clipper->queue.items[ticket]];
        if (!corner->clipped && convexity(clipper, corner) == 0)
            unlink_corner(clipper, corner);
    }
}

static void clip(Clipper *clipper, int index) {
    Corner *corner = &clipper->corners[index];
    int first = clipper->first_vertex;
    if (convexity(clipper, corner) > 0)
        mesh_triangle(clipper->mesh, first + corner->before, first + index, first + corner->after);
    int first_ticket = clipper->queue.count;
    unlink_corner(clipper, corner);
    drop_flat_corners(clipper, first_ticket);
}

static void clip_queued_ears(Clipper *clipper) {
    for (int ticket = 0; ticket < clipper->queue.count && clipper->remaining > 2; ticket++) {
        int index = clipper->queue.items[ticket];
        const Corner *corner = &clipper->corners[index];
        if (!corner->clipped && corner->ticket == ticket && is_ear(clipper, corner))
            clip(clipper, index);
    }
    array_clear(&clipper->queue);
}

static void enqueue_all(Clipper *clipper) {
    int index = clipper->survivor;
    for (int i = 0; i < clipper->remaining; i++) {
        enqueue(clipper, index);
        index = clipper->corners[index].after;
    }
}

static int smallest_corner(const Clipper *clipper) {
    int smallest = clipper->survivor;
    double least_area = INFINITY;
    int index = smallest;
    for (int i = 0; i < clipper->remaining; i++) {
        double area = fabs(convexity(clipper, &clipper->corners[index]));
        if (area < least_area) {
            least_area = area;
            smallest = index;
        }
        index = clipper->corners[index].after;
    }
    return smallest;
}

void ears_clip(const Vec2Array *contour, Mesh *mesh, int first_vertex) {
    Clipper clipper = {.mesh = mesh, .first_vertex = first_vertex};
    link_corners(&clipper, contour);
    for (int pass = 0; clipper.remaining > 2; pass++) {
        int remaining_before = clipper.remaining;
        if (pass < MOST_PASSES) {
            enqueue_all(&clipper);
            drop_flat_corners(&clipper, 0);
        }
        clip_queued_ears(&clipper);
        /* Only a contour that crosses itself runs out of ears. Losing its smallest corner does the least harm. */
        if (clipper.remaining == remaining_before)
            clip(&clipper, smallest_corner(&clipper));
    }
    free(clipper.corners);
    free(clipper.first_in_cell);
    array_free(&clipper.queue);
}

#include "raster/corners.h"

static CornerList append(Corners *corners, CornerList front, CornerList back) {
    if (!front.first || !back.first)
        return front.first ? front : back;
    corners->all.items[front.last].sibling = back.first;
    return (CornerList){front.first, back.last};
}

int corners_add(Corners *corners, CornerList *list, GridPoint point) {
    int index = corners->spare.first;
    if (index)
        corners->spare.first = corners->all.items[index].sibling;
    else {
        index = corners->all.count;
        array_resize(&corners->all, index + 1);
    }
    corners->all.items[index] = (Corner){.point = point};
    *list = append(corners, *list, (CornerList){index, index});
    return index;
}

CornerList corners_join(Corners *corners, CornerList one, CornerList other) {
    GridPoint mine = corners->all.items[one.first].point;
    GridPoint theirs = corners->all.items[other.first].point;
    bool is_earlier = mine.row != theirs.row ? mine.row < theirs.row : mine.column < theirs.column;
    return is_earlier ? append(corners, one, other) : append(corners, other, one);
}

/* The scan links each corner round its own cell. Where both twins turn out to be in one part, that would make a ring
 * that touches itself, which is not valid. Crossing over there makes two rings that touch each other, which is. */
static void trace_ring(Corners *corners, int first) {
    Corner *all = corners->all.items;
    Shape *shape = &corners->traced;
    for (Corner *corner = &all[first]; !corner->traced;) {
        corner->traced = true;
        array_push(&shape->points, corner->point);
        corner = &all[corner->twin && all[corner->twin].in_hand ? all[corner->twin].next : corner->next];
    }
    array_push(&shape->ring_ends, shape->points.count);
}

/* Returns the first corner of the next part. */
static int trace_part(Corners *corners, int first) {
    Corner *all = corners->all.items;
    int end = first;
    do {
        all[end].in_hand = true;
        end = all[end].sibling;
    } while (end && !all[end].begins_part);
    for (int index = first; index != end; index = all[index].sibling)
        if (!all[index].traced)
            trace_ring(corners, index);
    for (int index = first; index != end; index = all[index].sibling)
        all[all[index].twin].twin = NO_CORNER;
    array_push(&corners->traced.part_ends, corners->traced.ring_ends.count);
    return end;
}

const Shape *corners_trace(Corners *corners, CornerList list, double value) {
    Shape *shape = &corners->traced;
    shape->value = value;
    array_clear(&shape->points);
    array_clear(&shape->ring_ends);
    array_clear(&shape->part_ends);
    for (int first = list.first; first;)
        first = trace_part(corners, first);
    corners->spare = append(corners, list, corners->spare);
    return shape;
}

void corners_free(Corners *corners) {
    array_free(&corners->all);
    array_free(&corners->traced.points);
    array_free(&corners->traced.ring_ends);
    array_free(&corners->traced.part_ends);
}

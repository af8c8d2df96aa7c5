#include "osm/outlines.h"

#include "base/polygon.h"

#define ROW_HEIGHT 8.0 /* m */

/* A hole may touch its outline, so several of its points vote on whether it is inside. */
enum { VOTING_POINTS = 7 };

Outlines outlines_create(void) {
    return (Outlines){.rows = {.cell_size = ROW_HEIGHT}};
}

void outlines_add(Outlines *outlines, const Vec2Array *ring) {
    for (int i = 0; i < ring->count; i++) {
        OutlineEdge edge = {outlines->sizes.count, ring->items[i], ring->items[(i + 1) % ring->count]};
        grid_insert(&outlines->rows, outlines->edges.count, box_between((Vec2){0, edge.from.y}, (Vec2){0, edge.to.y}));
        array_push(&outlines->edges, edge);
    }
    array_push(&outlines->sizes, ring_area(ring->items, ring->count));
}

/* Appends each outline that contains the point, by the even-odd rule. The edges of one outline are found together. */
static void cast_vote(Outlines *outlines, Vec2 point, IntArray *votes) {
    int first = votes->count;
    grid_find(&outlines->rows, box_around((Vec2){0, point.y}, 0), &outlines->near);
    array_each(index, &outlines->near) {
        const OutlineEdge *edge = &outlines->edges.items[*index];
        if (!segment_passes_east_of(edge->from, edge->to, point))
            continue;
        if (votes->count > first && array_last(votes) == edge->outline)
            votes->count--;
        else
            array_push(votes, edge->outline);
    }
}

int outlines_smallest_around(Outlines *outlines, const Vec2Array *hole) {
    IntArray votes = {0};
    for (int i = 0; i < VOTING_POINTS; i++) {
        int index = i * hole->count / VOTING_POINTS;
        cast_vote(outlines, vec2_lerp(hole->items[index], hole->items[(index + 1) % hole->count], 0.5), &votes);
    }
    array_sort(&votes, compare_integers);
    const double *sizes = outlines->sizes.items;
    double hole_size = -ring_area(hole->items, hole->count);
    int smallest = NO_OUTLINE;
    for (int i = VOTING_POINTS / 2; i < votes.count; i++) {
        int outline = votes.items[i];
        bool has_majority = votes.items[i - VOTING_POINTS / 2] == outline;
        if (has_majority && sizes[outline] > hole_size && (smallest == NO_OUTLINE || sizes[outline] < sizes[smallest]))
            smallest = outline;
    }
    array_free(&votes);
    return smallest;
}

void outlines_free(Outlines *outlines) {
    array_free(&outlines->sizes);
    array_free(&outlines->edges);
    grid_free(&outlines->rows);
    array_free(&outlines->near);
}

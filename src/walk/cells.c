#include "walk/cells.h"

enum { BUCKETS_PER_POINT = 4, FEW_POINTS = 8 };

static int cell_of(const Cells *cells, double coordinate) {
    double scaled = coordinate * cells->scale;
    int whole = (int)scaled;
    return whole - (scaled < whole);
}

static int *bucket_of(const Cells *cells, int column, int row) {
    unsigned mixed = ((unsigned)column * 0x9E3779B1U + (unsigned)row * 0x85EBCA77U) >> 12;
    return &cells->buckets.items[mixed & (unsigned)(cells->buckets.count - 1)];
}

void cells_begin(Cells *cells, double size, int count) {
    int buckets = FEW_POINTS;
    while (buckets < BUCKETS_PER_POINT * count)
        buckets *= 2;
    cells->scale = 1 / size;
    array_resize(&cells->buckets, buckets);
    memset(cells->buckets.items, -1, (size_t)buckets * sizeof(int));
    array_clear(&cells->entries);
}

void cells_add(Cells *cells, int item, Vec2 position) {
    CellEntry entry = {position, item, .column = cell_of(cells, position.x), .row = cell_of(cells, position.y)};
    int *bucket = bucket_of(cells, entry.column, entry.row);
    entry.next = *bucket;
    *bucket = cells->entries.count;
    array_push(&cells->entries, entry);
}

void cells_find(const Cells *cells, Box box, IntArray *found) {
    array_clear(found);
    Vec2 span = vec2_scale(vec2_subtract(box.high, box.low), cells->scale);
    if (cells->entries.count <= FEW_POINTS + span.x * span.y) {
        array_each(entry, &cells->entries)
            if (box_contains(box, entry->position))
                array_push(found, entry->item);
        return;
    }
    int last_column = cell_of(cells, box.high.x);
    int last_row = cell_of(cells, box.high.y);
    for (int row = cell_of(cells, box.low.y); row <= last_row; row++)
        for (int column = cell_of(cells, box.low.x); column <= last_column; column++)
            for (int i = *bucket_of(cells, column, row); i >= 0; i = cells->entries.items[i].next) {
                const CellEntry *entry = &cells->entries.items[i];
                if (entry->column == column && entry->row == row && box_contains(box, entry->position))
                    array_push(found, entry->item);
            }
}

void cells_free(Cells *cells) {
    array_free(&cells->buckets);
    array_free(&cells->entries);
}

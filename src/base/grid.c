#include "base/grid.h"

typedef struct {
    int first_column, last_column, first_row, last_row;
} CellRange;

static CellRange cells_under(const Grid *grid, Box box) {
    return (CellRange){.first_column = (int)floor(box.low.x / grid->cell_size),
                       .last_column = (int)floor(box.high.x / grid->cell_size),
                       .first_row = (int)floor(box.low.y / grid->cell_size),
                       .last_row = (int)floor(box.high.y / grid->cell_size)};
}

static uint64_t cell_key(int column, int row) {
    return (uint64_t)(uint32_t)column << 32 | (uint32_t)row;
}

static GridCell *find_cell(const Grid *grid, int column, int row) {
    int index = table_get(&grid->cell_index, cell_key(column, row));
    return index == TABLE_MISSING ? NULL : &grid->cells.items[index];
}

static GridCell *make_cell(Grid *grid, int column, int row) {
    GridCell *cell = find_cell(grid, column, row);
    if (cell)
        return cell;
    table_set(&grid->cell_index, cell_key(column, row), grid->cells.count);
    array_push(&grid->cells, (GridCell){0});
    return &array_last(&grid->cells);
}

void grid_insert(Grid *grid, int item, Box box) {
    CellRange range = cells_under(grid, box);
    for (int row = range.first_row; row <= range.last_row; row++)
        for (int column = range.first_column; column <= range.last_column; column++) {
            GridCell *cell = make_cell(grid, column, row);
            array_push(cell, (GridEntry){item, box});
        }
}

void grid_remove(Grid *grid, int item, Box box) {
    CellRange range = cells_under(grid, box);
    for (int row = range.first_row; row <= range.last_row; row++)
        for (int column = range.first_column; column <= range.last_column; column++) {
            GridCell *cell = find_cell(grid, column, row);
            for (int i = cell ? cell->count - 1 : -1; i >= 0; i--)
                if (cell->items[i].item == item)
                    array_remove(cell, i);
        }
}

static void collect_cell(const GridCell *cell, Box box, IntArray *found) {
    array_each(entry, cell)
        if (box_overlaps(entry->box, box))
            array_push(found, entry->item);
}

void grid_collect(const Grid *grid, Box box, IntArray *found) {
    if (box_is_empty(box))
        return;
    CellRange range = cells_under(grid, box);
    for (int row = range.first_row; row <= range.last_row; row++)
        for (int column = range.first_column; column <= range.last_column; column++) {
            const GridCell *cell = find_cell(grid, column, row);
            if (cell)
                collect_cell(cell, box, found);
        }
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

void grid_distinct(IntArray *found) {
    array_sort(found, ascending);
    int kept = 0;
    for (int i = 0; i < found->count; i++)
        if (kept == 0 || found->items[i] != found->items[kept - 1])
            found->items[kept++] = found->items[i];
    found->count = kept;
}

void grid_find(const Grid *grid, Box box, IntArray *found) {
    array_clear(found);
    grid_collect(grid, box, found);
    grid_distinct(found);
}

void grid_free(Grid *grid) {
    array_each(cell, &grid->cells)
        array_free(cell);
    array_free(&grid->cells);
    table_free(&grid->cell_index);
}

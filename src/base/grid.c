#include "base/grid.h"

#define FURTHEST 1e8 /* m; all beyond it shares the outermost cells */

enum { MOST_CELLS_UNDER_ENTRY = 64, COARSENING = 8, FEW_CELLS = 4096 };

typedef struct {
    int first_column, last_column, first_row, last_row;
} CellRange;

static int cell_at(const Grid *grid, double coordinate) {
    return (int)floor(clamp(coordinate, -FURTHEST, FURTHEST) / grid->cell_size);
}

static CellRange cells_under(const Grid *grid, Box box) {
    return (CellRange){.first_column = cell_at(grid, box.low.x),
                       .last_column = cell_at(grid, box.high.x),
                       .first_row = cell_at(grid, box.low.y),
                       .last_row = cell_at(grid, box.high.y)};
}

static int64_t cell_count(CellRange range) {
    int64_t columns = (int64_t)range.last_column - range.first_column + 1;
    int64_t rows = (int64_t)range.last_row - range.first_row + 1;
    return columns > 0 && rows > 0 ? columns * rows : 0;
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

static Grid *level_for(Grid *grid, Box box) {
    while (cell_count(cells_under(grid, box)) > MOST_CELLS_UNDER_ENTRY) {
        if (!grid->coarser) {
            grid->coarser = NEW(Grid);
            grid->coarser->cell_size = COARSENING * grid->cell_size;
        }
        grid = grid->coarser;
    }
    return grid;
}

static float rounded_up(double value) {
    float rounded = (float)value;
    return rounded >= value ? rounded : nextafterf(rounded, INFINITY);
}

void grid_insert(Grid *grid, int item, Box box) {
    GridEntry entry = {item, -rounded_up(-box.low.x), -rounded_up(-box.low.y), rounded_up(box.high.x),
                       rounded_up(box.high.y)};
    grid = level_for(grid, box);
    CellRange range = cells_under(grid, box);
    for (int row = range.first_row; row <= range.last_row; row++)
        for (int column = range.first_column; column <= range.last_column; column++) {
            GridCell *cell = make_cell(grid, column, row);
            if (cell->count == cell->capacity)
                array_make_room(cell, 1 + cell->count / 4);
            array_push(cell, entry);
        }
}

void grid_remove(Grid *grid, int item, Box box) {
    grid = level_for(grid, box);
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
        if (box_overlaps((Box){{entry->low_x, entry->low_y}, {entry->high_x, entry->high_y}}, box))
            array_push(found, entry->item);
}

static void collect_level(const Grid *grid, Box box, IntArray *found) {
    CellRange range = cells_under(grid, box);
    if (cell_count(range) > FEW_CELLS + grid->cells.count) {
        array_each(cell, &grid->cells)
            collect_cell(cell, box, found);
        return;
    }
    for (int row = range.first_row; row <= range.last_row; row++)
        for (int column = range.first_column; column <= range.last_column; column++) {
            const GridCell *cell = find_cell(grid, column, row);
            if (cell)
                collect_cell(cell, box, found);
        }
}

void grid_collect(const Grid *grid, Box box, IntArray *found) {
    for (; grid && !box_is_empty(box); grid = grid->coarser)
        collect_level(grid, box, found);
}

static void sort_few(int *items, int count) {
    for (int i = 1; i < count; i++) {
        int item = items[i];
        int place = i;
        for (; place > 0 && items[place - 1] > item; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

void grid_distinct(IntArray *found) {
    enum { FEW = 128 };
    if (found->count <= FEW)
        sort_few(found->items, found->count);
    else
        array_sort(found, compare_integers);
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
    if (grid->coarser)
        grid_free(grid->coarser);
    free(grid->coarser);
    grid->coarser = NULL;
    array_each(cell, &grid->cells)
        array_free(cell);
    array_free(&grid->cells);
    table_free(&grid->cell_index);
}

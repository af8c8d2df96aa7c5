/* An endless grid of 32-bit cells that are 0 until they are set. It keeps only the square tiles that are in use. */
#pragma once

#include "base/table.h"
#include "raster/lines.h"

enum { TILE_SIDE = 32, TILE_CELLS = TILE_SIDE * TILE_SIDE };

/* Counted in tiles. */
typedef struct {
    int column, row;
} TileKey;

typedef ARRAY(TileKey) TileKeys;

typedef struct {
    TileKey key;
    uint32_t cells[TILE_CELLS];
} Tile;

/* Zeroed, it is empty and ready. */
typedef struct {
    ARRAY(Tile *) all;
    Table index;
} Tiles;

/* NULL if it is not in use. */
Tile *tiles_find(const Tiles *tiles, TileKey key);
Tile *tiles_find_or_add(Tiles *tiles, TileKey key);
/* Drops those whose cells are all 0. */
void tiles_prune(Tiles *tiles);
/* The same, where only those of `changed` can have become so. */
void tiles_prune_changed(Tiles *tiles, const TileKeys *changed);
/* After `all` has been read from a save. */
void tiles_index(Tiles *tiles);
void tiles_free(Tiles *tiles);

/* Appends the tiles that may be within `reach` cells of a line. False if that would make more than `most`. */
bool tiles_near_line(Vec2 from, Vec2 to, double reach, int most, TileKeys *keys);

static inline Canvas tile_canvas(Tile *tile) {
    return (Canvas){tile->key.column * TILE_SIDE, tile->key.row * TILE_SIDE, TILE_SIDE, TILE_SIDE, tile->cells};
}

/* The tile that a cell is in, along either axis. */
static inline int tile_holding(double cell) {
    return (int)floor(cell / TILE_SIDE);
}

static inline uint64_t tile_key_packed(TileKey key) {
    return (uint64_t)(uint32_t)key.column << 32 | (uint32_t)key.row;
}

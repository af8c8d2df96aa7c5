#include "raster/tiles.h"

Tile *tiles_find(const Tiles *tiles, TileKey key) {
    int index = table_get(&tiles->index, tile_key_packed(key));
    return index == TABLE_MISSING ? NULL : tiles->all.items[index];
}

Tile *tiles_find_or_add(Tiles *tiles, TileKey key) {
    Tile *tile = tiles_find(tiles, key);
    if (tile)
        return tile;
    tile = NEW(Tile);
    tile->key = key;
    table_set(&tiles->index, tile_key_packed(key), tiles->all.count);
    array_push(&tiles->all, tile);
    return tile;
}

static bool is_blank(const Tile *tile) {
    for (int i = 0; i < TILE_CELLS; i++)
        if (tile->cells[i])
            return false;
    return true;
}

void tiles_prune(Tiles *tiles) {
    int kept = 0;
    array_each(tile, &tiles->all) {
        if (is_blank(*tile))
            free(*tile);
        else
            tiles->all.items[kept++] = *tile;
    }
    if (kept == tiles->all.count)
        return;
    tiles->all.count = kept;
    tiles_index(tiles);
}

void tiles_prune_changed(Tiles *tiles, const TileKeys *changed) {
    array_each(key, changed) {
        const Tile *tile = tiles_find(tiles, *key);
        if (tile && is_blank(tile)) {
            tiles_prune(tiles);
            return;
        }
    }
}

void tiles_index(Tiles *tiles) {
    table_free(&tiles->index);
    for (int i = 0; i < tiles->all.count; i++)
        table_set(&tiles->index, tile_key_packed(tiles->all.items[i]->key), i);
}

void tiles_free(Tiles *tiles) {
    array_each(tile, &tiles->all)
        free(*tile);
    array_free(&tiles->all);
    table_free(&tiles->index);
}

bool tiles_near_line(Vec2 from, Vec2 to, double reach, int most, TileKeys *keys) {
    int last_row = tile_holding(greater(from.y, to.y) + reach);
    for (int row = tile_holding(lesser(from.y, to.y) - reach); row <= last_row; row++) {
        Box span = line_reach_between(from, to, reach, row * TILE_SIDE, (row + 1) * TILE_SIDE);
        if (box_is_empty(span))
            continue;
        for (int column = tile_holding(span.low.x); column <= tile_holding(span.high.x); column++) {
            if (keys->count >= most)
                return false;
            array_push(keys, (TileKey){column, row});
        }
    }
    return true;
}

#include "sim/cover.h"

#include "sim/cover_edits.h"
#include "sim/verges.h"

#define LAND_BLUR 4.0 /* m */

const char *const COVER_LAYER_NAMES[SPLAT_LAYERS + 1] = {"grass", "scrub", "earth", "water", NULL};

/* The means of the tiles' cells within each of a region's. */
typedef struct {
    CoverRegion region;
    bool is_wear;
    float (*means)[SPLAT_LAYERS]; /* NULL until a tile is met. Wear has only the first, as a share */
} Means;

void cover_begin(Cover *cover) {
    *cover = (Cover){.verge = USUAL_VERGE, .regrowth = USUAL_REGROWTH, .changes = NEW_MANY(Box, REMEMBERED_CHANGES)};
}

void cover_free(Cover *cover) {
    cover_forget_edits(cover);
    land_cover_free(&cover->land);
    tiles_free(&cover->paint);
    tiles_free(&cover->wear);
    free(cover->changes);
}

void cover_index(Cover *cover) {
    tiles_index(&cover->paint);
    tiles_index(&cover->wear);
    tiles_index(&cover->stroke);
    array_each(edit, &cover->edits)
        tiles_index(&edit->paint);
}

void cover_note_change(Cover *cover, Box box) {
    cover->changes[cover->change_count++ % REMEMBERED_CHANGES] = box;
}

static void add_tile(Means *means, const Tile *tile) {
    CoverRegion region = means->region;
    if (!means->means)
        means->means = memory_zeroed((size_t)region.width * (size_t)region.height, sizeof *means->means);
    float share = ldexpf(1, -2 * region.level);
    for (int y = 0; y < TILE_SIDE; y++) {
        int row = ((tile->key.row * TILE_SIDE + y) >> region.level) - region.row;
        for (int x = 0; x < TILE_SIDE && row >= 0 && row < region.height; x++) {
            int column = ((tile->key.column * TILE_SIDE + x) >> region.level) - region.column;
            uint32_t cell = tile->cells[y * TILE_SIDE + x];
            if (!cell || column < 0 || column >= region.width)
                continue;
            float *mean = means->means[row * region.width + column];
            if (means->is_wear)
                mean[0] += share * (float)cell / WORN_BARE;
            for (int layer = 0; layer < SPLAT_LAYERS && !means->is_wear; layer++)
                mean[layer] += share * (float)splat_weight(cell, layer);
        }
    }
}

/* It looks up the tiles that could be there, or goes through those that exist, whichever are fewer. */
static Means take_means(const Tiles *tiles, CoverRegion region, bool is_wear) {
    Means means = {region, is_wear, NULL};
    double scale = 1 << region.level;
    TileKey low = {tile_holding(region.column * scale), tile_holding(region.row * scale)};
    TileKey high = {tile_holding((region.column + region.width) * scale - 1),
                    tile_holding((region.row + region.height) * scale - 1)};
    if ((high.column - low.column + 1.0) * (high.row - low.row + 1.0) > tiles->all.count) {
        array_each(tile, &tiles->all) {
            TileKey key = (*tile)->key;
            if (key.column >= low.column && key.column <= high.column && key.row >= low.row && key.row <= high.row)
                add_tile(&means, *tile);
        }
        return means;
    }
    for (int row = low.row; row <= high.row; row++)
        for (int column = low.column; column <= high.column; column++) {
            const Tile *tile = tiles_find(tiles, (TileKey){column, row});
            if (tile)
                add_tile(&means, tile);
        }
    return means;
}

static Splat worn(Splat splat, float share) {
    Splat growth = splat & (splat_of(COVER_GRASS, SPLAT_WHOLE) | splat_of(COVER_SCRUB, SPLAT_WHOLE));
    Splat left = splat_thinned(growth, (int)lrint(SPLAT_WHOLE * greater(1 - share, 0)));
    return splat - growth + left + splat_of(COVER_EARTH, splat_total(growth) - splat_total(left));
}

static void lay_land(const LandCover *land, CoverRegion region, Splat *cells) {
    Box bounds = cover_region_bounds(region);
    if (!box_overlaps(bounds, land_cover_bounds(land)))
        return;
    double blur = greater(LAND_BLUR, 3 * cover_cell_size(region.level));
    for (int row = 0; row < region.height; row++)
        for (int column = 0; column < region.width; column++, cells++) {
            Vec2 point = vec2_advance(bounds.low, (Vec2){column + 0.5, row + 0.5}, cover_cell_size(region.level));
            *cells = splat_over(land_cover_at(land, point, blur), *cells);
        }
}

void cover_compose(const Cover *cover, const Map *map, CoverRegion region, Splat *cells) {
    int count = region.width * region.height;
    for (int i = 0; i < count; i++)
        cells[i] = splat_of(COVER_GRASS, SPLAT_WHOLE);
    lay_land(&cover->land, region, cells);
    verges_lay(map, cover->verge, region, cells);
    Means paint = take_means(&cover->paint, region, false);
    for (int i = 0; paint.means && i < count; i++)
        cells[i] = splat_over(splat_from_weights(paint.means[i]), cells[i]);
    free(paint.means);
    Means wear = take_means(&cover->wear, region, true);
    for (int i = 0; wear.means && i < count; i++)
        if (wear.means[i][0] > 0)
            cells[i] = worn(cells[i], wear.means[i][0]);
    free(wear.means);
}

Box cover_bounds(const Cover *cover, const Map *map) {
    Box bounds = box_union(land_cover_bounds(&cover->land), verges_bounds(map, cover->verge));
    array_each(tile, &cover->paint.all)
        bounds = box_union(bounds, cover_tile_bounds((*tile)->key));
    array_each(tile, &cover->wear.all)
        bounds = box_union(bounds, cover_tile_bounds((*tile)->key));
    return bounds;
}

/* The ground's cover in a save. */
#include "sim/schemas.h"

#define A_TILE_PLACE WITHIN(2 * MAP_EXTENT / (COVER_CELL * TILE_SIDE))

static const SchemaField TILE_KEY_FIELDS[] = {FIELD(TileKey, column, A_TILE_PLACE), FIELD(TileKey, row, A_TILE_PLACE)};
DEFINE_SCHEMA(TILE_KEY, TileKey);

static const SchemaField TILE_FIELDS[] = {FIELD_AS(Tile, key, &TILE_KEY_SCHEMA), FIELD(Tile, cells)};
DEFINE_SCHEMA(TILE, Tile);

static bool check_tiles(Checker *checker, const void *value) {
    const Tiles *tiles = value;
    Table seen = {0};
    array_each(tile, &tiles->all)
        if (*tile)
            table_set(&seen, tile_key_packed((*tile)->key), 0);
    bool sound = seen.count == tiles->all.count && seen.count <= MOST_COVER_TILES;
    table_free(&seen);
    return checker_expect(checker, sound, "a tile is missing or repeated, or there are too many");
}

static const SchemaField TILES_FIELDS[] = {LIST(Tiles, all, POINTER_TO(&TILE_SCHEMA)), UNSAVED(Tiles, index)};
DEFINE_SCHEMA(TILES, Tiles, .check = check_tiles);

static bool are_coats(const Splat *splats, int count) {
    for (int i = 0; i < count; i++)
        if (splat_total(splats[i]) > SPLAT_WHOLE)
            return false;
    return true;
}

static bool check_land_cover(Checker *checker, const void *value) {
    const LandCover *land = value;
    return checker_expect(checker,
                          (long)land->columns * land->rows == land->classes.count &&
                              (land->classes.count == 0 || land->cell_size > 1e-3) &&
                              land->cell_size * greater(land->columns, land->rows) < FAR,
                          "its cells do not fit its size") &&
           checker_expect(checker, are_coats(land->legend, MOST_LAND_CLASSES), "its weights sum to more than one");
}

static const SchemaField LAND_COVER_FIELDS[] = {
    FIELD_AS(LandCover, low, &VEC2_SCHEMA),
    FIELD(LandCover, cell_size, AT_MOST(FAR)),
    FIELD(LandCover, columns, AT_MOST(MOST_LAND_CELLS)),
    FIELD(LandCover, rows, AT_MOST(MOST_LAND_CELLS)),
    LIST(LandCover, classes, &UINT8_SCHEMA),
    FIELD(LandCover, legend),
};
DEFINE_SCHEMA(LAND_COVER, LandCover, .check = check_land_cover);

static const SchemaField COVER_EDIT_FIELDS[] = {
    FIELD_AS(CoverEdit, paint, &TILES_SCHEMA),
    FIELD(CoverEdit, is_import),
    FIELD_AS(CoverEdit, land, &LAND_COVER_SCHEMA),
    FIELD(CoverEdit, map_edits),
};
DEFINE_SCHEMA(COVER_EDIT, CoverEdit);

static bool check_cover(Checker *checker, const void *value) {
    const Cover *cover = value;
    array_each(tile, &cover->paint.all)
        if (!are_coats((*tile)->cells, TILE_CELLS))
            return checker_expect(checker, false, "the weights of its paint sum to more than one");
    array_each(tile, &cover->wear.all)
        for (int i = 0; i < TILE_CELLS; i++)
            if ((*tile)->cells[i] > WORN_BARE)
                return checker_expect(checker, false, "it is worn more than bare");
    return true;
}

static const SchemaField COVER_FIELDS[] = {
    FIELD_AS(Cover, land, &LAND_COVER_SCHEMA),
    FIELD(Cover, verge, AT_MOST(WIDEST_VERGE), .usual = USUAL_VERGE),
    FIELD_AS(Cover, paint, &TILES_SCHEMA),
    FIELD_AS(Cover, wear, &TILES_SCHEMA),
    FIELD(Cover, regrowth, BETWEEN(1, INFINITY), .usual = USUAL_REGROWTH),
    LIST(Cover, edits, &COVER_EDIT_SCHEMA, .traits = FLEETING),
    FIELD(Cover, done, .traits = FLEETING),
    FIELD_AS(Cover, stroke, &TILES_SCHEMA, .traits = FLEETING),
    UNSAVED(Cover, forgotten),
    UNSAVED(Cover, change_count),
    UNSAVED(Cover, changes),
};
DEFINE_SCHEMA(COVER, Cover, .check = check_cover);

/* What covers the ground: a splat map with no edges, in cells of half a metre. It is never held whole. Any part is
 * composed when it is asked for, at any power of two of that size, from these, lowest first: grass, imported land
 * cover, the verges of the roads, paint, and wear. */
#pragma once

#include "map/map.h"
#include "raster/land_cover.h"
#include "raster/tiles.h"

#define COVER_CELL 0.5        /* m */
#define USUAL_VERGE 3.0       /* m */
#define USUAL_REGROWTH 3600.0 /* s */
#define WIDEST_VERGE 50.0     /* m */

enum { COVER_GRASS, COVER_SCRUB, COVER_EARTH, COVER_WATER };
enum { MOST_COVER_TILES = 16384, COARSEST_COVER = 16, REMEMBERED_CHANGES = 256 };
enum { WORN_BARE = 1 << 24 };

/* By layer, and then NULL. */
extern const char *const COVER_LAYER_NAMES[SPLAT_LAYERS + 1];

/* A stroke or an import. It holds the other state of what it changed, so to undo it or redo it is to swap. */
typedef struct {
    Tiles paint;
    bool is_import;
    LandCover land;
    int map_edits; /* that could be undone when it was made */
} CoverEdit;

typedef struct {
    LandCover land;
    double verge;    /* m beside a street */
    Tiles paint;     /* of coats */
    Tiles wear;      /* up to WORN_BARE */
    double regrowth; /* s in which bare earth grows over */
    ARRAY(CoverEdit) edits;
    int done;      /* those after these can be redone */
    int forgotten; /* how many there were before them */
    Tiles stroke;  /* the coverage of the last edit, while more may be added to it */
    /* For whoever draws it: how many changes there have been, and where the latest REMEMBERED_CHANGES were, in a ring.
     */
    long change_count;
    Box *changes;
} Cover;

/* Cells of COVER_CELL doubled `level` times, counted from the origin. Rows run north. */
typedef struct {
    int level;
    int column, row, width, height;
} CoverRegion;

void cover_begin(Cover *cover);
void cover_free(Cover *cover);
/* After it has been read from a save. */
void cover_index(Cover *cover);
void cover_note_change(Cover *cover, Box box);

/* Fills in a whole splat for each cell, row by row. The map must be settled. */
void cover_compose(const Cover *cover, const Map *map, CoverRegion region, Splat *cells);
/* Holds all that is not plain grass. */
Box cover_bounds(const Cover *cover, const Map *map);

static inline double cover_cell_size(int level) {
    return COVER_CELL * (1 << level);
}

static inline Box cover_region_bounds(CoverRegion region) {
    double size = cover_cell_size(region.level);
    Vec2 low = {region.column * size, region.row * size};
    return (Box){low, vec2_advance(low, (Vec2){region.width, region.height}, size)};
}

static inline Box cover_tile_bounds(TileKey key) {
    return cover_region_bounds((CoverRegion){0, key.column * TILE_SIDE, key.row * TILE_SIDE, TILE_SIDE, TILE_SIDE});
}
